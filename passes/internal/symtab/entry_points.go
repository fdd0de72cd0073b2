package symtab

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/spec"
)

// EntryPointABI names the attribute of a function that is to become an entry point.
const EntryPointABI = "spirv.entry_point_abi"

// BecomesEntryPoint reports whether --spirv-lower-abi-attrs will make op one, named by its symbol.
func BecomesEntryPoint(op *ir.Op) bool {
	return op.Attr(EntryPointABI) != nil || op.Opcode() == spec.OpGraphARM && op.Attr("entry_point").Bits() != 0
}

// DeclaresEntryPoint reports whether op is the entry point of a function or a graph.
func DeclaresEntryPoint(op *ir.Op) bool {
	return op.Opcode() == spec.OpEntryPoint || op.Opcode() == spec.OpGraphEntryPointARM
}

// EntryPointName returns the name by which a host picks an entry point.
func EntryPointName(op *ir.Op) string {
	return cmp.Or(op.Attr("name"), op.Attr("fn")).Text()
}

// NameEntryPoint leaves the name unsaid where it is the symbol of the function.
func NameEntryPoint(ctx *ir.Context, op *ir.Op, name, symbol string) {
	var attr *ir.Attr
	if name != symbol {
		attr = ctx.StringAttr(name)
	}
	op.SetAttr(ctx, "name", attr)
}

// EditInterfaces gives edit a copy of each entry point's interface, and leaves out repeats from what it returns.
func EditInterfaces(c *ir.Context, module *ir.Op, edit func(entryPoint *ir.Op, listed []*ir.Attr) []*ir.Attr) {
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint {
			op.SetAttr(c, "interface", c.ArrayAttr(lists.Union(edit(op, slices.Clone(op.Attr("interface").Elems())))...))
		}
	}
}
