package passes

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/rewrite"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// isPrivate reports whether op is a symbol that nothing outside the text can name.
func isPrivate(op *ir.Op) bool {
	visibility := op.Attr("sym_visibility").Text()
	return (visibility == "private" || visibility == "nested") && !op.Has(ir.Unregistered) && !isExported(op)
}

func isExported(op *ir.Op) bool {
	linkage := op.Attr("linkage_attributes").Get("linkage_type")
	return linkage != nil && spec.LinkageType(linkage.Enum()) != spec.LinkageTypeImport
}

// becomesEntryPoint reports whether --spirv-lower-abi-attrs will make op one, named by its symbol.
func becomesEntryPoint(op *ir.Op) bool {
	return op.Attr("spirv.entry_point_abi") != nil || op.Opcode() == spec.OpGraphARM && op.Attr("entry_point").Bits() != 0
}

func declaresEntryPoint(op *ir.Op) bool {
	return op.Opcode() == spec.OpEntryPoint || op.Opcode() == spec.OpGraphEntryPointARM
}

// A symbolNamer gives out the symbols of one module afresh, numbering them in the order asked.
type symbolNamer struct {
	ctx     *ir.Context
	taken   map[string]bool
	counts  map[string]int // by prefix
	renamed map[string]string
}

// renameSymbols spells each symbol of a module by the debug name that nameOf gives its op, or
// makes one up, and applies rules along with that. Entry points keep their names.
func renameSymbols(m *ir.Module, module *ir.Op, nameOf func(*ir.Op) string, rules rewrite.Rules) {
	n := symbolNamer{ctx: m.Context, taken: map[string]bool{}, counts: map[string]int{}, renamed: map[string]string{}}
	var unspelled []*ir.Op
	for op := range module.Body().Ops() {
		if becomesEntryPoint(op) {
			n.claim(op, op.SymbolName(), nameOf(op))
		}
	}
	for op := range module.Body().Ops() {
		switch name := nameOf(op); {
		case op.SymbolName() == "" || becomesEntryPoint(op):
		case name == "" || n.taken[name] || opdef.IsMadeUp(name) || strings.Contains(name, "\x00"):
			unspelled = append(unspelled, op)
		default:
			n.claim(op, name, name)
		}
	}
	for _, op := range unspelled {
		n.number(op, nameOf(op))
	}
	n.keepEntryPointNames(module)
	rules.Symbol = n.newSymbol
	rules.Apply(m, module)
}

func (n *symbolNamer) newSymbol(old string) string {
	if symbol, found := n.renamed[old]; found {
		return symbol
	}
	return old
}

func (n *symbolNamer) claim(op *ir.Op, symbol, name string) {
	n.taken[symbol], n.renamed[op.SymbolName()] = true, symbol
	var attr *ir.Attr
	if madeUp := opdef.IsMadeUp(symbol); madeUp && name != "" || !madeUp && name != symbol {
		attr = n.ctx.StringAttr(name)
	}
	op.SetAttr(n.ctx, opdef.Name, attr)
}

func (n *symbolNamer) number(op *ir.Op, name string) {
	prefix, first := madeUpPrefix(op), 0
	if name != "" {
		stem, _, _ := strings.Cut(name, "\x00")
		prefix, first = stem+"_", 1
	}
	for {
		symbol := prefix + strconv.Itoa(first+n.counts[prefix])
		if n.counts[prefix]++; !n.taken[symbol] {
			n.claim(op, symbol, name)
			return
		}
	}
}

func madeUpPrefix(op *ir.Op) string {
	switch op.Opcode() {
	case dialect.OpGlobalVariable, spec.OpUntypedVariableKHR:
		return opdef.MadeUpVariable
	case spec.OpFunction:
		return opdef.MadeUpFunction
	case spec.OpGraphARM:
		return opdef.MadeUpGraph
	case spec.OpSpecConstant, spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT, spec.OpSpecConstantOp:
		return opdef.MadeUpSpecConstant
	case dialect.OpGlobalConstant:
		return opdef.MadeUpConstant
	}
	return opdef.MadeUpOther
}

func (n *symbolNamer) keepEntryPointNames(module *ir.Op) {
	for op := range module.Body().Ops() {
		if !declaresEntryPoint(op) {
			continue
		}
		var attr *ir.Attr
		if name := entryPointName(op); name != n.newSymbol(op.Attr("fn").Text()) {
			attr = n.ctx.StringAttr(name)
		}
		op.SetAttr(n.ctx, "name", attr)
	}
}

func entryPointName(op *ir.Op) string {
	if name := op.Attr("name"); name != nil {
		return name.Text()
	}
	return op.Attr("fn").Text()
}
