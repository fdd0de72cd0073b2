package expand

import (
	"cmp"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// An operand is a value, or a leaf: a literal or a symbol. The op of a leaf is made directly
// before its user, when the other operands have told its type.
type operand struct {
	at       *token
	value    *ir.Value
	typ      *ir.Type // nil for a literal without one written
	constant *ir.Attr // of a literal, once it is lowered
}

func (o *operand) isLiteral() bool { return o.value == nil && o.at.symbol == nil }

func made(at *token, v *ir.Value) operand { return operand{at: at, value: v, typ: v.Type()} }

// A suffix is what may follow an expression. Both tokens may be nil.
type suffix struct{ dict, typ *token }

func (e *Expander) suffixOf(n node) suffix {
	return suffix{e.token(n.level, n.Dict), e.token(n.level, n.Type)}
}

func (e *Expander) expression(n node) operand {
	if len(n.Steps) == 0 {
		return e.primary(n, e.suffixOf(n), true)
	}
	return e.path(e.primary(n, suffix{}, true), n)
}

// primary lowers an expression without its steps. used says that it must have a value.
func (e *Expander) primary(n node, after suffix, used bool) operand {
	head := e.head(n)
	if head.piece == grammar.PieceName || n.Call.Type != 0 {
		op := e.call(head, e.inside(e.token(n.level, n.Call)), after, used)
		if !used {
			return operand{}
		}
		return made(head, op.Result())
	}
	o := operand{at: head}
	switch head.piece {
	case grammar.PieceValue:
		o = made(head, e.named(head, after.typ))
	case grammar.PieceSymbol:
		if head.symbol == nil {
			e.failUndeclared(head)
		}
		o.typ = opdef.SymbolType(head.symbol.declaration)
	case grammar.PieceParentheses:
		o = e.expression(e.only(e.inside(head), head))
	case grammar.PieceString, grammar.PieceEnum, grammar.PieceType:
		e.failAt(head, "expected a value here")
	}
	switch written := after.typ; {
	case after.dict != nil:
		e.failAt(after.dict, "only an op or a path can have attributes")
	case written == nil:
	case written.typ == nil:
		e.failAt(written, "only an op or a path can have a stride for its type")
	case o.typ == nil:
		o.typ = written.typ
	case o.typ != written.typ:
		e.failAt(head, "this has type '%s', not '%s'", o.typ, written.typ)
	}
	return o
}

func (e *Expander) named(t, written *token) *ir.Value {
	switch {
	case t.value != nil:
		return t.value
	case written == nil || written.typ == nil:
		e.failAt(t, "'%.200s' is not defined above; if it is defined below, write ': type' after it", t.text)
	}
	return e.host.Typed(t.text, int32(t.number), int(t.offset), written.typ)
}

func (e *Expander) valueOf(o operand, siblings compact.Siblings) *ir.Value {
	switch {
	case o.value != nil:
		return o.value
	case o.at.symbol != nil:
		return e.refer(o.at)
	}
	if e.lower(&o, siblings); o.constant == nil {
		return e.at(o.at).Simple(ops.Info(spec.OpUndef), o.typ, nil).Result()
	}
	return e.at(o.at).Simple(ops.Info(spec.OpConstant), o.typ, e.dict(ir.NamedAttr{Name: "value", Value: o.constant})).Result()
}

// lower gives a literal its type and its constant, which stays nil for undef.
func (e *Expander) lower(o *operand, siblings compact.Siblings) {
	if o.typ == nil {
		o.typ = e.typeOfLiteral(o.at, siblings)
	}
	if o.constant == nil && o.at.text != "undef" {
		o.constant = e.constant(o.at, o.typ)
	}
}

func (e *Expander) typeOfLiteral(t *token, siblings compact.Siblings) *ir.Type {
	switch text := t.text; {
	case t.piece == grammar.PieceBrackets:
		if parts := e.inside(t); len(parts.Items) > 1 {
			if first := e.part(parts, 0); first.piece == grammar.PieceLiteral {
				return e.Ctx.Vector(e.typeOfLiteral(first, siblings), int64(len(parts.Items)))
			}
		}
	case text == "true", text == "false":
		return e.Ctx.Bool()
	case !scan.IsNumber(text):
	case strings.HasSuffix(text, "u"):
		return e.i32
	case scan.IsInteger(text):
		return cmp.Or(siblings.Integer, e.module.Defaults.Integer)
	default:
		return cmp.Or(siblings.Float, e.f32)
	}
	e.failAt(t, "the type of this constant cannot be inferred; write ': type' after it")
	return nil
}

// bare returns the token of an expression that is nothing more, and otherwise nil.
func (e *Expander) bare(n node) *token {
	if n.Call.Type != 0 || len(n.Steps) > 0 || n.Dict.Type != 0 || n.Type.Type != 0 {
		return nil
	}
	return e.head(n)
}

// part returns an element of a list of literals.
func (e *Expander) part(list level, i int) *token {
	n := e.item(list, i)
	t := e.bare(n)
	if t == nil || t.piece != grammar.PieceLiteral && t.piece != grammar.PieceBrackets {
		e.failAt(e.head(n), "a list holds only literals, without types; CompositeConstruct takes other values")
	}
	return t
}

func (e *Expander) constant(t *token, typ *ir.Type) *ir.Attr {
	switch {
	case t.piece == grammar.PieceBrackets:
		return e.composite(t, typ)
	case t.text == "null":
		return e.Ctx.NullAttr(typ)
	case t.text == "undef":
		return e.Ctx.UndefAttr(typ)
	case typ.IsScalar() && typ.IsBool() != scan.IsNumber(t.text):
		return e.Literal(t.text, int(t.offset), typ)
	}
	e.failAt(t, "expected a constant of type '%s'", typ)
	return nil
}

func (e *Expander) composite(t *token, typ *ir.Type) *ir.Attr {
	list := e.inside(t)
	if compact.Part(typ, 0) == nil || typ.Len() != int64(len(list.Items)) {
		e.failAt(t, "a list of %d is no constant of type '%s'", len(list.Items), typ)
	}
	parts, bits := make([]*ir.Attr, len(list.Items)), make([]uint64, 0, 4)
	for i := range parts {
		parts[i] = e.constant(e.part(list, i), compact.Part(typ, int64(i)))
		if kind := parts[i].Kind(); (kind == ir.AttrInt || kind == ir.AttrFloat) && parts[i].Type().Width() <= 64 {
			bits = append(bits, parts[i].Bits())
		}
	}
	if typ.Kind() == ir.TypeVector && len(bits) == len(parts) {
		return e.Ctx.DenseOf(typ, bits...)
	}
	return e.Ctx.ArrayAttr(parts...)
}
