package symtab

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/spec"
)

// A symbolNamer gives out the symbols of one module afresh, numbering them in the order asked.
type symbolNamer struct {
	ctx     *ir.Context
	taken   map[string]bool
	counts  map[string]int // by prefix
	renamed map[string]string
}

// Rename spells each symbol of a module by the debug name that nameOf gives its op, or
// makes one up, and applies rules along with that. Entry points keep their names.
func Rename(job *frame.Job, module *ir.Op, nameOf func(*ir.Op) string, rules substitute.Rules) {
	n := symbolNamer{ctx: job.Module.Context, taken: map[string]bool{}, counts: map[string]int{}, renamed: map[string]string{}}
	var unspelled []*ir.Op
	for op := range module.Body().Ops() {
		if BecomesEntryPoint(op) {
			n.claim(op, op.SymbolName(), nameOf(op))
		}
	}
	for op := range module.Body().Ops() {
		switch name := nameOf(op); {
		case op.SymbolName() == "" || BecomesEntryPoint(op):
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
	job.Substitute.Apply(module, rules)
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
	prefix, first := opdef.MadeUpPrefix(instructionOf(op)), 0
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

func (n *symbolNamer) keepEntryPointNames(module *ir.Op) {
	for op := range module.Body().Ops() {
		if DeclaresEntryPoint(op) {
			NameEntryPoint(n.ctx, op, EntryPointName(op), n.newSymbol(op.Attr("fn").Text()))
		}
	}
}

// instructionOf returns the opcode that declares a symbol in a binary.
func instructionOf(op *ir.Op) spec.Opcode {
	switch op.Opcode() {
	case dialect.OpGlobalVariable:
		return spec.OpVariable
	case dialect.OpGlobalConstant:
		return spec.OpConstant
	}
	return op.Opcode()
}
