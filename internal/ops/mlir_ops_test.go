package ops

import (
	"maps"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
)

// The counts are those of the op definitions that MLIR 22 installs.
func TestEveryOpOfMLIRHasARow(t *testing.T) {
	want := map[string]int{"core": 189, "GL": 53, "CL": 34, "KHR": 8, "INTEL": 7, "mlir": 6, "EXT": 5, "ARM": 4}
	got, total := map[string]int{}, 0
	for _, row := range opdef.HandWritten() {
		name, ours := strings.CutPrefix(row.Name, "spirv.")
		if !ours || !row.InMLIR {
			continue
		}
		family, _, prefixed := strings.Cut(name, ".")
		if !prefixed {
			family = "core"
		}
		got[family]++
		total++
	}
	if total != 306 || !maps.Equal(got, want) {
		t.Errorf("%d rows are marked InMLIR: %v; want 306: %v", total, got, want)
	}
}
