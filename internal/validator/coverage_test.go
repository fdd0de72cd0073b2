package validator

import (
	"testing"

	"github.com/spvir/spvir/spec"
)

// TestCoverage fails for an instruction that has neither a rule nor a stated exemption.
func TestCoverage(t *testing.T) {
	check := func(set string, insts []spec.Instruction) {
		var bare []string
		for i := range insts {
			if !table().Covers(&insts[i]) {
				bare = append(bare, insts[i].Name)
			}
		}
		if bare != nil {
			t.Errorf("%s: no rule and no exemption for %v", set, bare)
		}
	}
	check("core", spec.Instructions())
	for _, set := range spec.ExtSets() {
		check(set.Name, set.Instructions)
	}
}
