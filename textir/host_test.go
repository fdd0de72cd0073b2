package textir_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/textir"
)

func reprintHost(text string) (string, error) {
	host, err := textir.ReadOptions{}.ReadHost(diag.TextSource("in", text), 0, len(text), "")
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = textir.PrintOptions{}.PrintHost(&out, host)
	return out.String(), err
}

// The longer modules are read in parallel.
func TestHostOfAnySizeComesBackAsItWas(t *testing.T) {
	for _, count := range []int{0, 1, 6000} {
		var text strings.Builder
		for _, name := range []string{"a", "b"} {
			fmt.Fprintf(&text, "acme.before  %s {\r\n\tspirv.module @%[1]s Logical GLSL450 {\r\n", name)
			for i := range count {
				fmt.Fprintf(&text, "\t  spirv.SpecConstant @%s%d = %[2]d : i32\r\n", name, i)
			}
			text.WriteString("\t}\r\n\t%0 = acme.after }\r\n")
		}
		if got, err := reprintHost(text.String()); err != nil || got != text.String() {
			t.Errorf("%d constants: %v, and the text begins %.200q", count, err, got)
		}
	}
}

func TestTextThatIsCutShortIsReadOrHasAPosition(t *testing.T) {
	for _, name := range []string{"host/splice", "text/later", "text/metadata"} {
		data, err := os.ReadFile("../test/" + name + ".mlir")
		if err != nil {
			t.Fatal(err)
		}
		for part := range strings.SplitSeq(string(data), "// -----") {
			for end := 0; end < len(part); end += 23 {
				_, asHost := reprintHost(part[:end])
				_, whole := textir.Read("in", []byte(part[:end]))
				for _, err := range []error{asHost, whole} {
					if faults := diag.ListOf(err); err != nil && (faults == nil || faults[0].Position().Line == 0) {
						t.Errorf("%s up to %d: %v", name, end, err)
					}
				}
			}
		}
	}
}
