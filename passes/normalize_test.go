package passes_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func printed(t *testing.T, m *ir.Module, flags ...string) string {
	t.Helper()
	for _, flag := range flags {
		if err := passes.Run(m, passes.Lookup(flag)); err != nil {
			t.Fatal(err)
		}
	}
	var text strings.Builder
	if err := textir.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestNormalizeForgetsOrderAndIDs(t *testing.T) {
	source := must(os.ReadFile("testdata/twins.mlir"))
	original := must(spvbin.Encode(must(textir.Read("twins.mlir", source))))
	plain := printed(t, must(spvbin.Decode("twins.spv", original)))
	want := printed(t, must(spvbin.Decode("twins.spv", original)), "spirv-normalize")
	if again := printed(t, must(textir.Read("normal.mlir", []byte(want))), "spirv-normalize"); again != want {
		t.Fatalf("a second run gives\n%s\nafter\n%s", again, want)
	}
	for seed := range uint64(50) {
		reordered := shuffled(rand.New(rand.NewPCG(seed, 0)), original)
		renumbered := must(spvbin.Encode(must(spvbin.Decode("reordered.spv", reordered))))
		for _, data := range [][]byte{reordered, renumbered} {
			m := must(spvbin.Decode("shuffled.spv", data))
			if printed(t, m) == plain {
				t.Fatalf("seed %d shuffles nothing", seed)
			}
			if got := printed(t, m, "spirv-normalize"); got != want {
				t.Fatalf("seed %d gives\n%s\nwant\n%s", seed, got, want)
			}
		}
	}
}
