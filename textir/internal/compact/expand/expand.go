// Package expand reads a statement of compact text, and makes the ops that it stands for.
package expand

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/phrase"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A Host knows the names in the function that is being read.
type Host interface {
	// Value returns nil unless the value is defined above.
	Value(name string, index int32) *ir.Value
	// Typed returns a value that must have a type, and may be defined below.
	Typed(name string, index int32, offset int, t *ir.Type) *ir.Value
	// Block reads a label.
	Block() *ir.Block
}

// A Module is what the symbol table around a statement decides.
type Module struct {
	Body     *ir.Region
	Defaults compact.Defaults // zero for the standard ones
}

// An Expander is for one goroutine. It fails by unwinding to [scan.Catch].
type Expander struct {
	*phrase.Reader
	host    Host
	builder *ir.Builder
	module  Module
	scope   opdef.Scope

	standard            compact.Defaults
	f32, i32, undecided *ir.Type
	forms               map[string]*compact.Form
	symbols             map[*ir.Region]*symbolIndex
	dicts               map[[2]ir.NamedAttr]*ir.Attr // those with few entries
	lists               map[string]*ir.Attr          // of integers, by their bytes
	members             compact.Members

	// Of the statement:
	tokens   []token
	open     []int32 // the brackets that are not closed yet
	indices  []int32 // into tokens, for each of its levels
	pieces   []byte
	operands []operand // of the ops that are being made, the innermost last
	values   []*ir.Value
}

// New returns an expander that reads from text and creates with builder.
func New(text *phrase.Reader, builder *ir.Builder, host Host) *Expander {
	ctx := text.Ctx
	return &Expander{Reader: text, host: host, builder: builder, scope: opdef.Scope{Context: ctx},
		standard: compact.StandardDefaults(ctx), f32: ctx.Float(32), i32: ctx.I32(), undecided: ctx.None(),
		forms: map[string]*compact.Form{}, symbols: map[*ir.Region]*symbolIndex{},
		dicts: map[[2]ir.NamedAttr]*ir.Attr{}, lists: map[string]*ir.Attr{}}
}

// Form returns that of the op with a short name, or nil.
func (e *Expander) Form(name string) *compact.Form {
	form := e.forms[name]
	if form == nil {
		if row := compact.Lookup(name); row != nil {
			form = compact.FormOf(row)
			e.forms[name] = form
		}
	}
	return form
}

// Statement reads one with its location, which all its ops get, and returns the last of them.
// bound says that its result is given a name.
func (e *Expander) Statement(module Module, bound bool) *ir.Op {
	if e.module = module; module.Defaults.Integer == nil {
		e.module.Defaults = e.standard
	}
	e.Op = ""
	e.readTokens()
	e.builder.Loc = e.ReadLocation()
	e.Accept(';')
	after, last := e.Scanner, e.builder.Block.Last()
	e.statement(e.parse(0, len(e.tokens)-1), bound)
	if e.builder.Block.Last() == last {
		e.FailAt(int(e.tokens[0].offset), "expected an op or a path: a value cannot be given a second name")
	}
	if op := e.builder.Block.Last(); op.Has(ir.Terminator) && (last.Opcode() == spec.OpSelectionMerge || last.Opcode() == spec.OpLoopMerge) {
		e.builder.Block.Insert(last, op) // nothing may part a merge marker from its branch
	}
	e.Scanner, e.builder.Loc = after, nil
	return e.builder.Block.Last()
}

func (e *Expander) statement(all level, bound bool) {
	if all.Command.Type != 0 {
		e.call(e.token(all, all.Command), all, suffix{}, bound)
		return
	}
	n := e.only(all, &e.tokens[0])
	if !bound && n.Callee.Type != 0 && len(n.Steps) == 0 && n.Type.Type == 0 {
		e.primary(n, e.suffixOf(n), false)
		return
	}
	e.valueOf(e.expression(n), compact.Siblings{})
}

// A level is a statement or the inside of a pair of brackets, as the grammar sees it.
type level struct {
	*grammar.Operands
	indices []int32
}

// A node is an expression with the level that it stands in.
type node struct {
	*grammar.Expression
	level level
}

var noOperands = level{Operands: &grammar.Operands{}}

// parse has the grammar read the tokens from start to end.
func (e *Expander) parse(start, end int) level {
	first := len(e.indices)
	e.pieces = e.pieces[:0]
	for i := start; i < end; i = int(e.tokens[i].last) + 1 {
		e.indices, e.pieces = append(e.indices, int32(i)), append(e.pieces, byte(e.tokens[i].piece))
	}
	e.indices = append(e.indices, int32(end))
	tree, fault := grammar.ParseOperands(e.pieces)
	if tree == nil {
		at := int(e.tokens[e.indices[first+fault]].offset)
		if fault == 0 || grammar.Piece(e.pieces[fault-1]) == grammar.PieceComma {
			e.FailAt(at, "expected an operand")
		}
		if fault < len(e.pieces) && grammar.Piece(e.pieces[fault]) == grammar.PieceParentheses && grammar.Piece(e.pieces[fault-1]) == grammar.PieceName {
			e.FailAt(at, "no blank may stand between an op and its '('")
		}
		e.FailAt(at, "expected ',' or the end of the operands")
	}
	return level{tree, e.indices[first:]}
}

// token returns nil for one that the level lacks.
func (e *Expander) token(in level, t scan.Token) *token {
	if t.Type == 0 {
		return nil
	}
	return &e.tokens[in.indices[t.Pos.Offset]]
}

// inside parses what a pair of brackets holds. It may be nil.
func (e *Expander) inside(brackets *token) level {
	if brackets == nil {
		return noOperands
	}
	return e.parse(int(brackets.index)+1, int(brackets.last))
}

// head returns the first token of an expression.
func (e *Expander) head(n node) *token {
	if n.Callee.Type != 0 {
		return e.token(n.level, n.Callee)
	}
	return e.token(n.level, n.Atom)
}

// item returns one that must be no edge.
func (e *Expander) item(in level, i int) node {
	item := in.Items[i]
	for _, edge := range [...]*grammar.Edge{item.Case, item.Edge} {
		if edge != nil {
			e.failAt(e.token(in, edge.Label), "expected an operand, not a label")
		}
	}
	return node{item.Value, in}
}

func (e *Expander) only(in level, at *token) node {
	if len(in.Items) != 1 {
		e.failAt(at, "expected one expression, but found %d", len(in.Items))
	}
	return e.item(in, 0)
}

func (e *Expander) failAt(t *token, format string, args ...any) {
	scan.Fail(e.ErrorAt(int(t.offset), format, args...))
}

func (e *Expander) at(t *token) *ir.Builder {
	e.builder.Pos = diag.At(int(t.offset))
	return e.builder
}

// dict spares the context's lock.
func (e *Expander) dict(entries ...ir.NamedAttr) *ir.Attr {
	switch len(entries) {
	case 0:
		return nil
	case 1, 2:
		key := [2]ir.NamedAttr{entries[0], entries[len(entries)-1]}
		dict := e.dicts[key]
		if dict == nil {
			dict = e.Ctx.DictAttr(entries...)
			e.dicts[key] = dict
		}
		return dict
	}
	return e.Ctx.DictAttr(entries...)
}
