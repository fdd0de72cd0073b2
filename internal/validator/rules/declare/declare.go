// Package declare checks what a module declares: its types, constants, functions, names and imports.
package declare

import (
	"github.com/spvir/spvir/internal/validator/check"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	registerTypes(t)
	registerConstants(t)
	registerFunctions(t)
	registerNames(t)
	t.OnModule(checkLinkage)
	t.OnModule(checkVariableCounts)
	t.OnModule(checkReferences)
}

func checkVariableCounts(c *check.Context) {
	if uint64(len(c.Globals)) > uint64(c.MaxGlobalVariables) {
		c.Lackf(c.Globals[c.MaxGlobalVariables], "the module has %d global variables, and the limit is %d; --max-global-variables raises it",
			len(c.Globals), c.MaxGlobalVariables)
	}
	if uint64(len(c.Insts)) <= uint64(c.MaxLocalVariables) {
		return
	}
	var locals uint32
	for i := range c.Insts {
		if in := &c.Insts[i]; in.IsVariable() && c.BlockOf(in) != nil {
			if locals++; locals > c.MaxLocalVariables {
				c.Lackf(in, "the module has more local variables than the limit of %d; --max-local-variables raises it", c.MaxLocalVariables)
				return
			}
		}
	}
}
