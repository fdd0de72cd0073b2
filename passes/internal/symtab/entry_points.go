package symtab

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/analysis/availability"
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

// CompleteInterfaces lists with each entry point the variables that its calls now reach.
func CompleteInterfaces(c *ir.Context, module *ir.Op) {
	required, _ := availability.Requires(module)
	interfaces := Interfaces{c, module.Symbols(), required.Version, map[*ir.Op][]string{}}
	EditInterfaces(c, module, func(entryPoint *ir.Op, listed []*ir.Attr) []*ir.Attr {
		return append(listed, interfaces.Of(entryPoint.Attr("fn").Text())...)
	})
}

// An Interfaces reads each function of a module once, however many entry points reach it.
type Interfaces struct {
	ctx      *ir.Context
	symbols  map[string]*ir.Op
	version  spec.Version // Of the binary to come
	mentions map[*ir.Op][]string
}

// Of returns the variables that an entry point for a function must list: the inputs and
// outputs that its call tree uses and, from version 1.4 on, all other globals too.
func (f *Interfaces) Of(function string) []*ir.Attr {
	var variables []*ir.Attr
	reached, seen := []string{function}, map[string]bool{function: true}
	for i := 0; i < len(reached); i++ {
		definition := f.symbols[reached[i]]
		if definition == nil {
			continue
		}
		if IsGlobalVariable(definition) && (f.version >= spec.V1_4 || availability.IsStageVariable(definition)) {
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

func (f *Interfaces) mentionedBy(definition *ir.Op) []string {
	names, found := f.mentions[definition]
	if !found {
		for op := range definition.Walk() {
			names = slices.AppendSeq(names, op.Attrs().Symbols())
		}
		names = lists.Union(names)
		f.mentions[definition] = names
	}
	return names
}

func NewInterfaces(ctx *ir.Context, symbols map[string]*ir.Op, version spec.Version) *Interfaces {
	return &Interfaces{ctx, symbols, version, map[*ir.Op][]string{}}
}

func (f *Interfaces) Forget(function *ir.Op) { delete(f.mentions, function) }
