package passes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/textir"
)

// Inlining all of this would give 2^40 additions.
func TestInlineStopsGrowing(t *testing.T) {
	source := "func.func @f0(%a: i32) -> i32 {\n%0 = spirv.IAdd %a, %a : i32\nreturn %0 : i32\n}\n"
	for i := 1; i <= 40; i++ {
		source += fmt.Sprintf("func.func @f%d(%%a: i32) -> i32 {\n%%0 = call @f%d(%%a) : (i32) -> i32\n"+
			"%%1 = call @f%[2]d(%%0) : (i32) -> i32\nreturn %%1 : i32\n}\n", i, i-1)
	}
	text := printed(t, must(textir.Read("doubling.mlir", []byte(source))), "inline")
	if strings.Contains(text, "call @f10(") || !strings.Contains(text, "call @f39(") {
		t.Error("want the small functions inlined, and the large ones called")
	}
}
