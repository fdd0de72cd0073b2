package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// entryInterface returns the variables that an entry point for a function must list: the
// inputs and outputs that its call tree uses and, from version 1.4 on, all other globals too.
func entryInterface(ctx *ir.Context, symbols map[string]*ir.Op, function string, version spec.Version) []*ir.Attr {
	var variables []*ir.Attr
	reached, seen := []string{function}, map[string]bool{function: true}
	for i := 0; i < len(reached); i++ {
		definition := symbols[reached[i]]
		if definition == nil {
			continue
		}
		isVariable := definition.Opcode() == dialect.OpGlobalVariable || definition.Opcode() == spec.OpUntypedVariableKHR
		if isVariable && (version >= spec.V1_4 || availability.IsStageVariable(definition)) {
			variables = append(variables, ctx.SymbolAttr(reached[i]))
		}
		for op := range definition.Walk() {
			for name := range op.Attrs().Symbols() {
				if !seen[name] {
					seen[name] = true
					reached = append(reached, name)
				}
			}
		}
	}
	return variables
}
