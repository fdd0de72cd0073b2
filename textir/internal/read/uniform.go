package read

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// uniform reads an op that lists the operands of its instruction in order.
func (r *reader) uniform() *ir.Op {
	if !r.atSymbolDefinition() {
		r.arguments(r.moreOnLine())
		r.attrDict()
		r.uniformTypes()
		return r.create()
	}
	r.symbolName()
	r.Expect('(', "")
	r.arguments(r.Peek() != ')')
	r.Expect(')', "")
	r.attrDict()
	if r.Accept(':') {
		r.set("type", r.Ctx.TypeAttr(r.ReadType()))
	}
	if uses := r.draft.uses; len(uses) > 0 {
		r.failOp(int(uses[0].offset), "defines a symbol, and so cannot use a value")
	}
	return r.create()
}

func (r *reader) atSymbolDefinition() bool {
	if r.Peek() != '@' || !r.scope.inModule && !r.moreOnLine() { // a call in compact text looks the same
		return false
	}
	ahead := r.Scanner
	ahead.Scan()
	return ahead.Peek() == '('
}

// moreOnLine reports whether an operand follows the name of the op. Where all operands are
// optional, only the end of the line tells the first one from the next op.
func (r *reader) moreOnLine() bool {
	ahead := r.Scanner
	return !strings.Contains(r.Text[r.draft.offset:r.Offset()], "\n") &&
		strings.IndexByte("\x00{}:^", r.Peek()) < 0 && !ahead.AcceptText("loc") && !ahead.AcceptText("->")
}

func (r *reader) arguments(present bool) {
	var cursor stream.Cursor
	cursor.Reset(r.draft.row.Inst.Operands)
	unit, arguments := r.unit(), make([]*ir.Attr, 0, 16)
	for more := cursor.Missing() != nil || present && cursor.More(); more; more = r.Accept(',') {
		if !cursor.More() {
			r.failOp(r.Offset(), "has more operands than the %d that it takes", len(arguments))
		}
		arguments = append(arguments, r.argument(&cursor))
	}
	if missing := cursor.Missing(); missing != nil {
		r.FailBefore(r.Offset(), "expected ',' and a further operand of kind %s", missing.Kind)
	}
	if slices.ContainsFunc(arguments, func(a *ir.Attr) bool { return a != unit }) {
		r.set(opdef.Arguments, r.Ctx.ArrayAttr(arguments...))
	}
}

// unit stands for a value among the arguments.
func (r *reader) unit() *ir.Attr {
	if r.unitAttr == nil {
		r.unitAttr = r.Ctx.UnitAttr()
	}
	return r.unitAttr
}

func (r *reader) argument(cursor *stream.Cursor) *ir.Attr {
	switch kind, offset := cursor.Next(), r.Offset(); {
	case stream.IsEnum(kind):
		enum := r.ReadEnum(kind)
		cursor.Enum(kind, enum.Enum())
		return enum
	case kind == spec.KindLiteralString, kind.Category() == spec.CategoryID && r.Peek() == '"':
		return r.stringAttr()
	case kind == spec.KindLiteralFloat:
		return r.ReadAttr(r.Ctx.Float(32))
	case kind.Category() != spec.CategoryID:
		return r.attrOfKind(ir.AttrInt)
	case r.Peek() == '%':
		r.draft.uses = append(r.draft.uses, r.use())
		return r.unit()
	default:
		id := r.ReadAttr(nil)
		if !conventions.FitsOperand(kind, id) {
			r.failOp(offset, "expected a value, a symbol, a type, a constant or a string")
		}
		return id
	}
}

// uniformTypes reads the types of the values and of the result. One type can stand for all.
func (r *reader) uniformTypes() {
	d := &r.draft
	if len(d.uses) == 0 && !d.bound && r.Peek() != ':' {
		return
	}
	r.Expect(':', "")
	offset, types := r.Offset(), make([]*ir.Type, 0, 8)
	if r.Peek() != '-' {
		types = r.typeList(types)
	}
	switch {
	case r.AcceptText("->"):
		r.addResults(r.ReadType())
	case len(types) == 1 && (d.bound || len(d.uses) != 1):
		if d.bound || len(d.uses) == 0 {
			r.addResults(types[0])
		}
		for _, u := range d.uses {
			r.addOperand(u, types[0])
		}
		return
	}
	d.operands = r.resolveAll(d.operands, d.uses, types, offset)
}
