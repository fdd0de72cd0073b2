package textir_test

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/textir"
)

// Far into a struct, members are parsed one by one. That must not change what is refused, or where.
func TestAFaultInALongStructIsAsInAShortOne(t *testing.T) {
	fault := func(before int, member string) string {
		text := "!S = !spirv.struct<(" + strings.Repeat("f32, ", before) + "\ni1, " + member + ", i8, i16)>"
		_, err := textir.Read("f.mlir", []byte(text))
		if err == nil {
			t.Fatalf("%s is accepted after %d members", member, before)
		}
		return err.Error()
	}
	for _, member := range []string{
		"f33", "f32 [4]", "f32 [Flatt]", "f32 f32", "f32 = 3", "f32 {a.b}", "a: b: f32", "a:", "i8,", "i8 * 2", "!Missing",
		"vector<4>", "!spirv.array<0 x f32>", "!spirv.ptr<f32>", "!spirv.ptr<!spirv.struct<Other>, Generic>",
	} {
		short := fault(1, member)
		if long := fault(200, member); long != short {
			t.Errorf("%s: got %s, want %s", member, long, short)
		}
	}
}
