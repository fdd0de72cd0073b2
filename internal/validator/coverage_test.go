package validator

import (
	"testing"

	"github.com/spvir/spvir/spec"
)

// TestCoverage lists the instructions that have neither a rule nor a stated exemption.
func TestCoverage(t *testing.T) {
	report := t.Logf
	check := func(set string, insts []spec.Instruction) {
		var bare []string
		for i := range insts {
			if !table().Covers(&insts[i]) {
				bare = append(bare, insts[i].Name)
			}
		}
		if bare != nil {
			report("%s: no rule and no exemption for %v", set, bare)
		}
	}
	check("core", spec.Instructions())
	for _, set := range spec.ExtSets() {
		check(set.Name, set.Instructions)
	}
}
