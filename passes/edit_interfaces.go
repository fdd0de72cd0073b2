package passes

import (
	"slices"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// editInterfaces gives edit a copy of each entry point's interface, and leaves out repeats from what it returns.
func editInterfaces(c *ir.Context, module *ir.Op, edit func(entryPoint *ir.Op, listed []*ir.Attr) []*ir.Attr) {
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint {
			op.SetAttr(c, "interface", c.ArrayAttr(union(nil, edit(op, slices.Clone(op.Attr("interface").Elems()))...)...))
		}
	}
}

// completeInterfaces lists with each entry point the variables that its calls now reach.
func completeInterfaces(c *ir.Context, module *ir.Op) {
	required, _ := module.Attr("vce_triple").VCE()
	symbols := module.Symbols()
	editInterfaces(c, module, func(entryPoint *ir.Op, listed []*ir.Attr) []*ir.Attr {
		return append(listed, entryInterface(c, symbols, entryPoint.Attr("fn").Text(), required.Version)...)
	})
}
