package stage

import (
	"slices"
	"testing"

	"github.com/spvir/spvir/spec"
)

func TestEveryModeHasOneHome(t *testing.T) {
	for _, mode := range spec.KindExecutionMode.Enumerants() {
		count := 0
		for _, h := range homes {
			if slices.Contains(h.modes, spec.ExecutionMode(mode.Value)) {
				count++
			}
		}
		if count != 1 {
			t.Errorf("%s is in %d rows of homes", mode.Name, count)
		}
	}
}
