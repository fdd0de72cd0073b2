// Package entrypoint works out which variables the entry points of a module must list.
package entrypoint

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// UpdateInterfaces rebuilds the interface of each entry point of a spirv.module for the module's
// version. Inputs and outputs that are listed stay even if unused, since the next stage may count
// on them. In a module that states no version, all that is listed stays.
func UpdateInterfaces(ctx *ir.Context, module *ir.Op) { update(ctx, module, true) }

// CompleteInterfaces is [UpdateInterfaces], but takes nothing off a list.
func CompleteInterfaces(ctx *ir.Context, module *ir.Op) { update(ctx, module, false) }

func update(ctx *ir.Context, module *ir.Op, prune bool) {
	required, stated := availability.Requires(module)
	if !stated {
		required, stated = availability.TargetOf(module)
	}
	var entryPoints []*ir.Op
	var functions []string
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint {
			entryPoints, functions = append(entryPoints, op), append(functions, op.Attr("fn").Text())
		}
	}
	defined := module.Symbols()
	for i, needed := range Interfaces(ctx, module, required.Version, functions) {
		missing := map[*ir.Attr]bool{}
		for _, symbol := range needed {
			missing[symbol] = true
		}
		listed := entryPoints[i].Attr("interface").Elems()
		for _, symbol := range listed {
			if variable := defined[symbol.Text()]; !prune || !stated || variable != nil && availability.IsStageVariable(variable) {
				missing[symbol] = true
			}
		}
		var list []*ir.Attr
		for _, symbol := range slices.Concat(listed, needed) {
			if missing[symbol] {
				list, missing[symbol] = append(list, symbol), false
			}
		}
		entryPoints[i].SetAttr(ctx, "interface", ctx.ArrayAttr(list...))
	}
}

// Interfaces returns, for each of some functions of a module, the variables that an entry point
// must list: the inputs and outputs that its call tree uses and, from version 1.4 on, all other
// globals too. Those that the function itself names come first, in that order.
func Interfaces(ctx *ir.Context, module *ir.Op, version spec.Version, functions []string) [][]*ir.Attr {
	m := mentionsFrom(symbols.Find(ctx, module), functions)
	variables := make([]*ir.Attr, len(m.definitions)) // nil for one that does not count
	for node, op := range m.definitions {
		isVariable := op.Opcode() == opdef.OpGlobalVariable || op.Opcode() == spec.OpUntypedVariableKHR
		if isVariable && (version >= spec.V1_4 || availability.IsStageVariable(op)) {
			variables[node] = ctx.SymbolAttr(op.SymbolName())
		}
	}
	lists := make([][]*ir.Attr, len(functions))
	listedBy := make([]int, len(variables)) // one more than the index of the latest function
	for i, reached := range m.reached(func(node int) bool { return variables[node] != nil }) {
		for _, node := range slices.Concat(m.graph.Edges(m.roots[i]), reached) {
			if variables[node] != nil && listedBy[node] != i+1 {
				lists[i], listedBy[node] = append(lists[i], variables[node]), i+1
			}
		}
	}
	return lists
}
