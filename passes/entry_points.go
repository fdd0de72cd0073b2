package passes

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// becomesEntryPoint reports whether --spirv-lower-abi-attrs will make op one, named by its symbol.
func becomesEntryPoint(op *ir.Op) bool {
	return op.Attr(entryPointABI) != nil || op.Opcode() == spec.OpGraphARM && op.Attr("entry_point").Bits() != 0
}

func declaresEntryPoint(op *ir.Op) bool {
	return op.Opcode() == spec.OpEntryPoint || op.Opcode() == spec.OpGraphEntryPointARM
}

// entryPointName returns the name by which a host picks an entry point.
func entryPointName(op *ir.Op) string {
	return cmp.Or(op.Attr("name"), op.Attr("fn")).Text()
}

// nameEntryPoint leaves the name unsaid where it is the symbol of the function.
func nameEntryPoint(ctx *ir.Context, op *ir.Op, name, symbol string) {
	var attr *ir.Attr
	if name != symbol {
		attr = ctx.StringAttr(name)
	}
	op.SetAttr(ctx, "name", attr)
}

// editInterfaces gives edit a copy of each entry point's interface, and leaves out repeats from what it returns.
func editInterfaces(c *ir.Context, module *ir.Op, edit func(entryPoint *ir.Op, listed []*ir.Attr) []*ir.Attr) {
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint {
			op.SetAttr(c, "interface", c.ArrayAttr(union(edit(op, slices.Clone(op.Attr("interface").Elems())))...))
		}
	}
}

// completeInterfaces lists with each entry point the variables that its calls now reach.
func completeInterfaces(c *ir.Context, module *ir.Op) {
	required, _ := availability.Requires(module)
	interfaces := interfaceFinder{c, module.Symbols(), required.Version, map[*ir.Op][]string{}}
	editInterfaces(c, module, func(entryPoint *ir.Op, listed []*ir.Attr) []*ir.Attr {
		return append(listed, interfaces.of(entryPoint.Attr("fn").Text())...)
	})
}

// An interfaceFinder reads each function of a module once, however many entry points reach it.
type interfaceFinder struct {
	ctx      *ir.Context
	symbols  map[string]*ir.Op
	version  spec.Version // of the binary to come
	mentions map[*ir.Op][]string
}

// of returns the variables that an entry point for a function must list: the inputs and
// outputs that its call tree uses and, from version 1.4 on, all other globals too.
func (f *interfaceFinder) of(function string) []*ir.Attr {
	var variables []*ir.Attr
	reached, seen := []string{function}, map[string]bool{function: true}
	for i := 0; i < len(reached); i++ {
		definition := f.symbols[reached[i]]
		if definition == nil {
			continue
		}
		if isGlobalVariable(definition) && (f.version >= spec.V1_4 || availability.IsStageVariable(definition)) {
			variables = append(variables, f.ctx.SymbolAttr(reached[i]))
		}
		for _, name := range f.mentionedBy(definition) {
			if !seen[name] {
				seen[name] = true
				reached = append(reached, name)
			}
		}
	}
	return variables
}

func (f *interfaceFinder) mentionedBy(definition *ir.Op) []string {
	names, found := f.mentions[definition]
	if !found {
		for op := range definition.Walk() {
			names = slices.AppendSeq(names, op.Attrs().Symbols())
		}
		names = union(names)
		f.mentions[definition] = names
	}
	return names
}
