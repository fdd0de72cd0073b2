package print

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/compact/condense"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// This file prints the declarations of compact text, and is host to package condense for the bodies.

// beginCompact readies the context for op, and returns it or what is printed in its place.
func (p *printer) beginCompact(op *ir.Op) *ir.Op {
	ctx := p.module.Context
	switch {
	case p.named:
	case op.Has(ir.SymbolTable) && conventions.HasPlainBody(op):
		p.table = condense.Survey(ctx, op, p.renamed)
	case op.Body() != nil && !p.DebugInfo: // which gives each op a location of its own
		if p.condenser == nil {
			p.condenser = condense.New(ctx, condenseHost{p}, p.names, &p.speller, p.room)
		}
		if p.table == nil {
			p.table = condense.Survey(ctx, nil, nil)
		}
		p.condensed = p.condenser.Plan(op, p.table, p.keepNames)
		p.named = p.condensed
	}
	if name := p.renamed[op.SymbolName()]; name != "" && op.Region() == nil && op.Parent().Opcode() == opdef.OpModule {
		b := ir.Builder{Pos: op.Pos(), Loc: op.Loc()}
		return b.Simple(op.Info(), nil, ctx.With(ctx.With(op.Attrs(), "sym_name", ctx.StringAttr(name)), opdef.Name, ctx.StringAttr("")))
	}
	return op
}

// compactPreamble prints what comes first in a spirv.module.
func (p *printer) compactPreamble(module *ir.Op) {
	if p.named || module.Opcode() != opdef.OpModule || !conventions.HasPlainBody(module) {
		return
	}
	p.declarations = p.depth
	for _, changed := range p.table.ChangedDefaults(p.module.Context) {
		p.indent(p.depth)
		p.text(compact.DefaultsKeyword)
		p.dict(changed)
		p.endLine()
	}
	for op := range module.Body().Ops() {
		if compact.IsEntry(op) {
			p.op(op)
		}
	}
}

// declarationName prints the name of op without its prefix if it is a declaration, and
// takes the attribute that the reader then implies.
func (p *printer) declarationName(op *ir.Op) bool {
	name := compact.ShortName(opdef.Of(op))
	if name == "" || name[0] > 'Z' || p.depth != p.declarations || p.depth == 0 {
		return false
	}
	if compact.IsCalledAfterBuiltIn(op) {
		if debugName := op.Attr(opdef.Name); debugName.Kind() != ir.AttrString || debugName.Text() != "" {
			return false
		}
		p.take(opdef.Name)
	}
	p.text(name)
	return true
}

// sourceLines prints a string, with a line of text for each of its own.
func (p *printer) sourceLines(text string) {
	if !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		p.spelled(spelling.AppendReadableString(p.buf, text))
		return
	}
	if last := len(p.buf) - 1; p.buf[last] == ' ' {
		p.buf = p.buf[:last]
	}
	for line := range strings.Lines(text) {
		p.char('\n')
		p.indent(p.depth + 1)
		p.spelled(spelling.AppendReadableString(p.buf, line))
	}
}

type condenseHost struct{ p *printer }

func (h condenseHost) HasShape(op *ir.Op) bool { return hasShapeOf(opdef.Of(op), op) }

func (h condenseHost) IsWrapper(op *ir.Op) bool { return h.p.isWrapper(op) }

func (h condenseHost) Long(depth int, op *ir.Op) {
	outer := h.p.depth
	h.p.depth = depth
	h.p.op(op)
	h.p.depth = outer
}

func (h condenseHost) Header(depth int, block *ir.Block) {
	outer := h.p.depth
	h.p.depth = depth
	h.p.blockHeader(block, true)
	h.p.depth = outer
}

func (h condenseHost) Line(depth int, text []byte, location *ir.Attr) bool {
	p := h.p
	p.indent(depth)
	if p.spelled(append(p.buf, text...)); location != nil {
		p.spelled(p.locationSpeller.AppendAttr(append(p.buf, ' '), location))
	}
	p.endLine()
	return p.err == nil
}
