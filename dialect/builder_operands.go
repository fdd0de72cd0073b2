package dialect

import (
	"math"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A specified is one of an instruction's operands, as a caller of [Builder.Op] gives it.
type specified struct {
	kind  spec.Kind
	value *ir.Value
	word  uint32
	known bool // it is a constant, and word is its value
}

func (s specified) isID() bool { return s.kind.Category() == spec.CategoryID }

// asSpecified reads values as the operands of a row's instruction. It returns nil if they are not,
// or if they are just what the op takes anyway.
func asSpecified(row *opdef.Row, values []*ir.Value) (operands []specified) {
	isOnWire := func(field opdef.Field) bool {
		return field.Wire == opdef.WireLiteral || field.Wire == opdef.WireConstant
	}
	if row.Inst == nil || row.Syntax != opdef.SyntaxUniform && !slices.ContainsFunc(row.Fields, isOnWire) {
		return nil
	}
	var cursor stream.Cursor
	cursor.Reset(row.Inst.Operands)
	for _, v := range values {
		s := specified{kind: cursor.Next(), value: v}
		if v.Op().Opcode() == spec.OpConstant && v.Type().IsScalar() {
			bits, known := constant.Uniform(v.Op().Attr("value"))
			s.word, s.known = uint32(bits), known && bits <= math.MaxUint32 && v.Type().IsFloat() == (s.kind == spec.KindLiteralFloat)
		}
		if s.kind == spec.KindNone || s.kind == spec.KindLiteralString || !s.isID() && !s.known ||
			stream.IsEnum(s.kind) && !cursor.Enum(s.kind, s.word) {
			return nil
		}
		// Without its mask, an image instruction's level 0 would look like a mask without a bit.
		if s.kind == spec.KindImageOperands && s.word == 0 {
			return nil
		}
		operands = append(operands, s)
	}
	if cursor.Missing() != nil {
		return nil
	}
	return operands
}

func (b *Builder) literal(s specified) *ir.Attr {
	switch c := b.module.Context; {
	case stream.IsEnum(s.kind):
		return c.EnumAttr(s.kind, s.word)
	case s.kind == spec.KindLiteralFloat:
		return c.NumberAttr(c.Float(32), uint64(s.word))
	default:
		return c.I32Attr(int64(s.word))
	}
}

// shareOut gives operands to the fields of a row, and reports whether the row can say all of them.
func (b *Builder) shareOut(row *opdef.Row, operands []specified) (values []*ir.Value, attrs *ir.Attr, fits bool) {
	c, fits := b.module.Context, true
	for _, field := range row.Fields {
		var attr *ir.Attr
		switch {
		case field.Type != nil:
			for first := true; len(operands) > 0 && operands[0].isID() && (first || field.Quantifier == spec.Variadic); first = false {
				values, operands = append(values, operands[0].value), operands[1:]
			}
			continue
		case field.Wire == opdef.WireNone || len(operands) == 0:
			continue
		case field.Attr.Kind == ir.AttrArray:
			var words []*ir.Attr
			for ; len(operands) > 0 && operands[0].kind == spec.KindLiteralInteger; operands = operands[1:] {
				words = append(words, b.literal(operands[0]))
			}
			attrs = c.With(attrs, field.Name, c.ArrayAttr(words...))
			continue
		case field.Wire == opdef.WireLiteral && (operands[0].isID() || field.Attr.Enum != b.literal(operands[0]).EnumKind()):
			continue // it is left out
		case field.Wire == opdef.WireLiteral:
			attr = b.literal(operands[0])
		case field.Wire == opdef.WireConstant && operands[0].known && field.Attr.Enum.Known(operands[0].word):
			attr = c.EnumAttr(field.Attr.Enum, operands[0].word)
		}
		attrs, operands, fits = c.With(attrs, field.Name, attr), operands[1:], fits && attr != nil
	}
	return values, attrs, fits && len(operands) == 0
}

// listOut is shareOut for a row that was made from the grammar.
func (b *Builder) listOut(operands []specified) (values []*ir.Value, attrs *ir.Attr) {
	arguments := make([]*ir.Attr, len(operands))
	for i, s := range operands {
		if s.isID() {
			values, arguments[i] = append(values, s.value), b.module.Context.UnitAttr()
		} else {
			arguments[i] = b.literal(s)
		}
	}
	if len(values) < len(operands) {
		attrs = b.dict(opdef.Arguments, b.module.Context.ArrayAttr(arguments...))
	}
	return values, attrs
}

// buildSpecified creates an instruction as the deserializer would: by its usual row if that fits.
func (b *Builder) buildSpecified(row *opdef.Row, result *ir.Type, operands []specified) *ir.Value {
	if row.Syntax != opdef.SyntaxUniform {
		values, attrs, fits := b.shareOut(row, operands)
		usual := b.create(row.Info(), result, attrs, values)
		if fits || b.err != nil || opdef.FromGrammar(row.Inst) == nil {
			return usual.Result()
		}
		row, result = opdef.FromGrammar(row.Inst), usual.Type()
		usual.Erase()
	}
	values, attrs := b.listOut(operands)
	return b.create(row.Info(), result, attrs, values).Result()
}
