// Package print writes ops, blocks and regions as text. Each of its files on a kind of syntax
// has a namesake in package read.
package print

import (
	"io"
	"strconv"

	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/abbreviate"
	"github.com/spvir/spvir/textir/internal/compact/condense"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/names"
)

// Options are those of textir.PrintOptions, which explains them.
type Options struct {
	Generic    bool
	DebugInfo  bool
	LocalScope bool
	NoAliases  bool
	Sequential bool
	ElideFrom  int
	HexFrom    int
	Compact    bool
}

// Print writes the text of a module.
func (o Options) Print(w io.Writer, m *ir.Module) error {
	room, aliased := roomFor(m), !o.NoAliases && !o.LocalScope
	o.Compact = o.Compact && !o.Generic
	types, err := abbreviate.FindTypes(m, aliased, o.Compact, room)
	if err != nil {
		return err
	}
	d := &document{Options: o, module: m, room: room, typeAliases: types}
	if o.Compact {
		d.renamed = condense.NameBuiltIns(m.Context, m.Root)
	}
	if aliased {
		d.files = abbreviate.FindFiles(m)
	}
	if o.DebugInfo && !o.LocalScope {
		d.locationAliases = abbreviate.FindLocations(m)
	}
	p := d.newPrinter(&boundedWriter{document: d, out: w}, bufferSize)
	p.dialect = conventions.TopDialect
	p.buf = append(p.buf, d.files.Definitions...)
	p.locationDefinitions(abbreviate.BeforeOps)
	p.buf = append(p.buf, types.Definitions...)
	p.op(m.Root)
	p.locationDefinitions(abbreviate.AfterOps)
	p.metadata(m.Metadata())
	p.flush()
	return p.err
}

// bufferSize is how much text gathers before it is written, unless one line is longer.
const bufferSize = 64 << 10

// A document holds what the goroutines that print one module share.
type document struct {
	Options
	module          *ir.Module
	room            int // for all of the text
	typeAliases     abbreviate.Types
	files           abbreviate.Files
	locationAliases abbreviate.Locations
	renamed         map[string]string // the symbols of built-ins, in compact text
}

// A printer appends text to a buffer, for one goroutine.
type printer struct {
	*document
	printContext
	speller, locationSpeller ir.Speller
	names                    *names.Namer

	buf     []byte
	out     io.Writer
	flushAt int
	written int
	err     error

	isWorker bool // one of several goroutines, which starts no more

	isDeclaration bool             // the op being printed is one of compact text, without its prefix
	unprinted     []ir.NamedAttr   // what is left of the attributes of the op being printed
	printed       []printedOperand // the first of the op being printed
	stencils      opdef.Memo[stencil]
	condenser     *condense.Printer // nil until a function needs it
}

// printContext is what the ops around an op decide about its text.
type printContext struct {
	depth        int
	dialect      string // the prefix that names go without
	keepNames    bool
	named        bool             // the values have their names already
	declarations int              // the depth of those of a spirv.module in compact text, or 0
	condensed    bool             // the function is printed as compact text
	table        *condense.Module // of the nearest symbol table, in compact text
}

func (d *document) newPrinter(out io.Writer, flushAt int) *printer {
	p := &printer{document: d, out: out, flushAt: flushAt, names: names.New(d.Generic)}
	if len(d.typeAliases.Names) > 0 {
		p.speller.TypeAlias = d.typeAliases.Name
	}
	style := private.Of(&p.speller)
	style.ElideFrom, style.HexFrom = d.ElideFrom, d.HexFrom
	style.ShortFloats, style.Renamed = d.Compact, d.renamed
	p.locationSpeller.LocationAlias = d.locationAlias
	style.Limit, private.Of(&p.locationSpeller).Limit = d.room, d.room
	return p
}

func (p *printer) flush() {
	if p.err == nil && len(p.buf) > 0 {
		_, p.err = p.out.Write(p.buf)
	}
	p.written += len(p.buf)
	p.buf = p.buf[:0]
}

func (p *printer) endLine() {
	p.char('\n')
	if len(p.buf) >= p.flushAt {
		p.flush()
	}
}

func (p *printer) indent(depth int) {
	const blanks = "                                "
	for width := 2 * depth; width > 0; width -= len(blanks) {
		p.text(blanks[:min(width, len(blanks))])
	}
}

func (p *printer) char(c byte)          { p.buf = append(p.buf, c) }
func (p *printer) text(s string)        { p.buf = append(p.buf, s...) }
func (p *printer) number(n int)         { p.buf = strconv.AppendInt(p.buf, int64(n), 10) }
func (p *printer) quoted(s string)      { p.buf = spelling.AppendString(p.buf, s) }
func (p *printer) symbol(name string)   { p.buf = spelling.AppendSymbol(p.buf, name) }
func (p *printer) typ(t *ir.Type)       { p.spelled(p.speller.AppendType(p.buf, t)) }
func (p *printer) attr(a *ir.Attr)      { p.spelled(p.speller.AppendAttr(p.buf, a)) }
func (p *printer) attrValue(a *ir.Attr) { p.spelled(p.speller.AppendValue(p.buf, a)) }
func (p *printer) enumName(a *ir.Attr)  { p.buf = a.EnumKind().Append(p.buf, a.Enum()) }
func (p *printer) value(v *ir.Value)    { p.spelled(p.names.AppendUse(p.buf, v)) }
func (p *printer) label(b *ir.Block)    { p.spelled(p.names.AppendLabel(p.buf, b)) }

// comma goes before item i of a list.
func (p *printer) comma(i int) {
	if i > 0 {
		p.text(", ")
	}
}

func (p *printer) quotedEnum(a *ir.Attr) {
	p.char('"')
	p.enumName(a)
	p.char('"')
}

func (p *printer) colonType(t *ir.Type) {
	p.text(" : ")
	p.typ(t)
}

func (p *printer) operands(op *ir.Op, start, end int) {
	for i := start; i < end; i++ {
		p.comma(i - start)
		at := len(p.buf)
		p.value(op.Operand(i))
		if len(p.printed) < opdef.FormOperands {
			p.printed = append(p.printed, printedOperand{i, at, len(p.buf)})
		}
	}
}

func (p *printer) operandTypes(op *ir.Op, start, end int) {
	for i := start; i < end; i++ {
		p.comma(i - start)
		p.typ(op.Operand(i).Type())
	}
}

func (p *printer) resultTypes(op *ir.Op) {
	for i, result := range op.Results() {
		p.comma(i)
		p.typ(result.Type())
	}
}

// dict prints a blank and a dictionary, unless that is empty.
func (p *printer) dict(entries []ir.NamedAttr) {
	if len(entries) > 0 {
		p.spelled(p.speller.AppendDict(append(p.buf, ' '), entries))
	}
}

// take returns an attribute of the op being printed, or nil, and keeps it from attrDict.
func (p *printer) take(name string) *ir.Attr {
	for i, entry := range p.unprinted {
		if entry.Name == name {
			p.unprinted = append(p.unprinted[:i], p.unprinted[i+1:]...)
			return entry.Value
		}
	}
	return nil
}

// attrDict prints the attributes that have not been taken.
func (p *printer) attrDict() {
	p.dict(p.unprinted)
	p.unprinted = p.unprinted[:0]
}

func (p *printer) keywordAttrDict() {
	if len(p.unprinted) > 0 {
		p.text(" attributes")
		p.attrDict()
	}
}

// op prints the lines of one op.
func (p *printer) op(op *ir.Op) {
	if op.Region() == nil && p.named {
		p.statement(op)
		return
	}
	outer := p.printContext
	p.keepNames = names.AreKept(op, p.keepNames)
	if p.Compact {
		op = p.beginCompact(op)
	}
	p.named = p.named || p.names.NameAll(op, p.keepNames)
	p.names.Enter(op)
	p.statement(op)
	p.names.Leave(op)
	p.printContext = outer
}

func (p *printer) statement(op *ir.Op) {
	p.indent(p.depth)
	if op.NumResults() > 0 {
		p.buf = p.names.AppendBinding(p.buf, op)
	}
	if start := len(p.buf); p.Generic || !p.ownForm(op) {
		p.buf = p.buf[:start]
		p.generic(op)
	}
	if loc := p.shownLocation(op.Loc(), op.Pos()); loc != nil {
		p.spelled(p.locationSpeller.AppendAttr(append(p.buf, ' '), loc))
	}
	p.endLine()
}

// formOfRow prints op in the syntax of its row. If that cannot say all there is to say, it
// returns false before it has printed any region, and what it has printed is rubbish.
func (p *printer) formOfRow(op *ir.Op) bool {
	row := opdef.Of(op)
	if row.Syntax == opdef.SyntaxGeneric || !hasShapeOf(row, op) {
		return false
	}
	if p.unprinted = p.unprinted[:0]; op.Attrs() != nil {
		p.unprinted = append(p.unprinted, op.Attrs().Entries()...)
	}
	if p.isDeclaration = p.Compact && p.declarationName(op); !p.isDeclaration {
		p.opName(row.Name)
	}
	var fits bool
	switch row.Syntax {
	case opdef.SyntaxFormat:
		fits = p.formatted(op, row.Layout())
	case opdef.SyntaxUniform:
		fits = p.uniform(op, row)
	default:
		form := customPrinter(row.Opcode)
		fits = form != nil && form(p, op)
	}
	return fits && len(p.unprinted) == 0
}

func (p *printer) opName(name string) {
	if prefix := len(p.dialect); prefix > 0 && len(name) > prefix && name[:prefix] == p.dialect {
		name = name[prefix:]
	}
	p.text(name)
}

// defaultDialect returns the prefix that the names of the ops directly inside a kind of op go without.
func defaultDialect(info *ir.OpInfo) string {
	switch info.Opcode {
	case opdef.OpBuiltinModule:
		return conventions.TopDialect
	case opdef.OpFuncFunc:
		return conventions.FunctionDialect
	}
	return ""
}
