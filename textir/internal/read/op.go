package read

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/legacy"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/phrase"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A reader builds ops from text, for one goroutine. It fails by unwinding to [scan.Catch].
type reader struct {
	*phrase.Reader
	builder ir.Builder
	draft   draft
	format  formatState

	bindings []binding // of the ops that are being read, the innermost last
	values   nametable.Table[definition]
	forward  map[valueKey]forwardUse
	awaited  nameFilter // of the names in forward
	blocks   nametable.Table[label]
	scope    regionScope

	lines    lineCache
	forms    nametable.Table[opForm]
	enums    nametable.Table[*ir.Attr]
	pointers map[uint64]*ir.Type // by pointee and storage class
	unitAttr *ir.Attr

	divideFrom int       // the offset from which it may hand stretches to workers
	workers    []*reader // nil until it has

	resources []ir.Resource
	compact   compactState
	legacy    *legacy.Copy // nil unless the text is a respelled copy
}

func newReader(book *phrase.Book) *reader {
	return &reader{Reader: book.NewReader(), forward: map[valueKey]forwardUse{},
		pointers: map[uint64]*ir.Type{}, scope: regionScope{start: book.Origin.Start, inModule: true}, divideFrom: math.MaxInt}
}

// A draft gathers the parts of the op that is being read. An op is created before its
// region is read, so that one draft serves for all.
type draft struct {
	row      *opdef.Row
	offset   int  // of the op's name
	bound    bool // the line gives names to results
	uses     []use
	resolved []use // those that addOperand was given
	operands []*ir.Value
	results  []*ir.Type
	attrs    []ir.NamedAttr
	dict     *ir.Attr // written as such
	targets  []ir.Target
}

func (r *reader) begin(row *opdef.Row, offset int) {
	d := &r.draft
	r.Op, d.row, d.offset, d.dict, d.resolved = row.Name, row, offset, nil, d.resolved[:0]
	d.uses, d.operands, d.results, d.attrs, d.targets = d.uses[:0], d.operands[:0], d.results[:0], d.attrs[:0], d.targets[:0]
}

// set gives the draft an attribute, unless that is nil.
func (r *reader) set(name string, value *ir.Attr) {
	if value != nil {
		r.draft.attrs = append(r.draft.attrs, ir.NamedAttr{Name: name, Value: value})
	}
}

func (r *reader) addOperand(u use, t *ir.Type) {
	r.draft.operands, r.draft.resolved = append(r.draft.operands, r.resolve(u, t)), append(r.draft.resolved, u)
}

func (r *reader) addResults(types ...*ir.Type) { r.draft.results = append(r.draft.results, types...) }

// attrs returns all attributes of the draft as one dictionary, or nil.
func (r *reader) attrs() *ir.Attr {
	d := &r.draft
	if len(d.attrs) > 0 {
		d.attrs = append(d.attrs, d.dict.Entries()...)
		d.dict, d.attrs = r.Ctx.DictAttr(d.attrs...), d.attrs[:0]
	}
	return d.dict
}

func (r *reader) create() *ir.Op {
	d := &r.draft
	r.builder.Pos = r.pos(d.offset)
	return r.builder.Create(ir.OpSpec{Info: d.row.Info(), Operands: d.operands, Results: d.results, Attrs: r.attrs(), Targets: d.targets})
}

// failOp fails at offset with a message about the op that is being read.
func (r *reader) failOp(offset int, format string, args ...any) {
	r.FailAt(offset, "%s%s", r.OpPrefix(), fmt.Sprintf(format, args...))
}

// pos returns the position in the source of an offset in the text.
func (r *reader) pos(offset int) diag.Pos { return diag.At(r.legacy.OriginalOffset(offset)) }

// statement reads one op, with the names of its results and its location.
func (r *reader) statement() {
	start, outer := r.Offset(), len(r.bindings)
	r.readBindings()
	r.draft.bound = len(r.bindings) > outer
	op, isCompact := r.compactOp()
	if !isCompact {
		if r.Peek() == '"' {
			op = r.generic()
		} else {
			op = r.ownForm()
		}
		r.trailingLocation(op)
	}
	if len(r.bindings) > outer {
		r.bind(op, r.bindings[outer:], start)
		r.bindings = r.bindings[:outer]
	}
}

func (r *reader) trailingLocation(op *ir.Op) {
	if r.Peek() != 'l' {
		return
	}
	if loc := r.ReadLocation(); loc != nil {
		op.SetLoc(loc)
	}
}

// An opForm is what the name of an op stands for.
type opForm struct {
	row  *opdef.Row
	read func(*reader) *ir.Op
}

// readForm reads an op whose name is at offset.
func (r *reader) readForm(offset int) *ir.Op {
	key := nametable.KeyOf(r.Word())
	form := r.forms.Find(key, 0)
	if form == nil {
		form = r.forms.Add(key, r.lookUpForm(key.Name, offset))
	}
	r.begin(form.row, offset)
	return form.read(r)
}

func (r *reader) lookUpForm(name string, offset int) opForm {
	if name == "" {
		r.FailBefore(offset, "expected operation name in quotes")
	}
	if r.legacy != nil {
		if form, found := legacyForm(name); found {
			return form
		}
		name = legacy.ModernOpName(name)
	}
	for _, prefix := range [...]string{"", conventions.TopDialect, conventions.FunctionDialect} {
		if row := opdef.Lookup(prefix + name); row != nil && name != "func" { // which is old text
			return withLaterForm(formOf(row))
		}
	}
	if row := laterRow(name); row != nil {
		return withLaterForm(formOf(row))
	}
	scan.Fail(r.ErrorAt(offset, "custom op '%s' is unknown%s", name, cmp.Or(r.hostHint(name), opHint(name))))
	return opForm{}
}

// hostHint proposes to skip an op of another dialect, unless it is among SPIR-V's or seems to be a slip for one.
func (r *reader) hostHint(name string) string {
	dialect, _, dotted := strings.Cut(name, ".")
	for op := r.builder.Block.Parent(); op != nil; op = op.Parent() {
		dotted = dotted && op.Opcode() != opdef.OpModule
	}
	if !dotted || strings.HasPrefix(dialect, "sp") && len(dialect) <= len("spirv")+1 {
		return ""
	}
	return "; --spirv-modules-only skips all that is outside a 'spirv.module'"
}

func formOf(row *opdef.Row) opForm {
	switch row.Syntax {
	case opdef.SyntaxFormat:
		return opForm{row, (*reader).formatted}
	case opdef.SyntaxUniform:
		return opForm{row, (*reader).uniform}
	}
	return opForm{row, customReader(row.Opcode)}
}

// opHint proposes an op for a name that is unknown. It compares without the dialect's
// name, which would make any two ops look alike.
func opHint(name string) string {
	const prefix = "spirv."
	hint := suggest.Hint(strings.TrimPrefix(name, prefix), func(yield func(string) bool) {
		for row := range opdef.Rows() {
			if !yield(strings.TrimPrefix(row.Name, prefix)) {
				return
			}
		}
	})
	if before, meant, found := strings.Cut(hint, "'"); found && opdef.Lookup(strings.TrimSuffix(meant, "'?")) == nil {
		return before + "'" + prefix + meant
	}
	return hint
}
