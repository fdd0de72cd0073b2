package condense

import (
	"cmp"
	"math"
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
)

const (
	mostInline = 16   // the scalars of a constant that is written at each of its uses: a 4x4 matrix is
	mostListed = 1024 // those of one on a line of its own
	mostParts  = 64   // in one list; the long form reads longer ones much faster
)

// isLiteralOf reports whether op is a constant or undef that a literal of at most so many scalars stands for.
func (p *Printer) isLiteralOf(op *ir.Op, most int) bool {
	if !isBare(op) {
		return false
	}
	entries := op.Attrs().Entries()
	return op.Opcode() == spec.OpUndef && len(entries) == 0 ||
		op.Opcode() == spec.OpConstant && len(entries) == 1 && entries[0].Name == "value" && p.scalarsIn(entries[0].Value, op.Type(), 0) <= most
}

func isBare(op *ir.Op) bool {
	return op.NumResults() == 1 && op.NumOperands() == 0 && op.Region() == nil && len(op.Edges()) == 0
}

// literalLine prints a literal that is too long for its uses, or that one of them needs a name for.
func (p *Printer) literalLine(op *ir.Op) {
	p.flush()
	p.leaf(op, compact.Siblings{}, p.width()*3/4)
	p.bind(op)
	p.line, p.text = append(p.line, p.text...), p.text[:0]
	p.emit(p.depth, p.location(op))
}

// isLeaf reports whether an op that is like a constant can be written where it is used.
func (p *Printer) isLeaf(op *ir.Op) bool {
	entries := op.Attrs().Entries()
	switch code := op.Opcode(); {
	case !op.Result().IsUsed():
		return false
	case code == spec.OpUndef || code == spec.OpConstant:
		return p.isLiteralOf(op, mostInline)
	case !isBare(op) || len(entries) != 1:
		return false
	}
	symbol := entries[0].Value
	declared := p.module.declared[symbol.Text()]
	if symbol.Kind() != ir.AttrSymbol || len(symbol.Elems()) > 0 || declared.op == nil || declared.place >= p.place {
		return false
	}
	code, attr := compact.Reference(declared.op)
	return code == op.Opcode() && attr == entries[0].Name && opdef.SymbolType(declared.op) == op.Type()
}

// scalarsIn counts the literals of a constant, or gives too many if they would be read as another.
func (p *Printer) scalarsIn(value *ir.Attr, t *ir.Type, depth int) int {
	const refused, deepest = mostListed + 1, 4
	switch kind := value.Kind(); {
	case kind == ir.AttrArray:
	case value.Type() != t:
		return refused
	case kind == ir.AttrNull, (kind == ir.AttrInt || kind == ir.AttrFloat) && isWritable(t):
		return 1
	case kind == ir.AttrDense && t.Kind() == ir.TypeVector && t.Len() > 1 && t.Len() <= mostParts && isWritable(t.Elem()) && t == p.scope.Context.Vector(t.Elem(), t.Len()):
		return int(t.Len())
	default:
		return refused
	}
	if t.Kind() == ir.TypeVector || compact.Part(t, 0) == nil || value.Len() != t.Len() || t.Len() < 1 || t.Len() > mostParts || depth == deepest {
		return refused
	}
	count := 0
	for i, part := range value.Elems() {
		if count += p.scalarsIn(part, compact.Part(t, int64(i)), depth+1); count >= refused {
			break
		}
	}
	return count
}

func isWritable(t *ir.Type) bool {
	return t.IsBool() || t.IsInt() && t.Width() > 1 && t.Width() <= 64 || t.IsFloat() && floatFormat(t) != nil
}

func floatFormat(t *ir.Type) *spelling.FloatFormat {
	s := t.Spec()
	return spelling.FloatOf(s.Width, s.Encoded, s.Encoding)
}

// isLiteral reports whether v is written as one.
func (p *Printer) isLiteral(v *ir.Value) bool {
	code := v.Op().Opcode()
	return (code == spec.OpConstant || code == spec.OpUndef) && p.values.Get(v).inline
}

func symbolOf(reference *ir.Op) string { return reference.Attrs().Entries()[0].Value.Text() }

func (p *Printer) symbol(name string) {
	p.text = spelling.AppendSymbol(p.text, cmp.Or(p.module.renamed[name], name))
}

func (p *Printer) leaf(op *ir.Op, siblings compact.Siblings, breakAt int) {
	switch op.Opcode() {
	case spec.OpUndef:
		p.put("undef")
		p.colonType(op.Type())
	case spec.OpConstant:
		p.literal(op.Attr("value"), op.Type(), siblings, breakAt)
	default:
		p.symbol(symbolOf(op))
	}
}

func (p *Printer) literal(value *ir.Attr, t *ir.Type, siblings compact.Siblings, breakAt int) {
	scalar, suffix, inferred := t.Scalar(), "", false
	switch {
	case value.Kind() == ir.AttrArray || value.Kind() == ir.AttrNull:
	case scalar.IsFloat():
		inferred = scalar == cmp.Or(siblings.Float, p.f32) && !math.IsNaN(floatFormat(scalar).Value(firstBits(value)))
	case scalar.IsBool(), scalar == cmp.Or(siblings.Integer, p.module.Defaults.Integer):
		inferred = true
	case scalar == p.i32:
		inferred, suffix = true, "u"
	}
	if p.constant(value, suffix, breakAt); !inferred {
		p.colonType(t)
	}
}

func firstBits(value *ir.Attr) uint64 {
	if value.Kind() == ir.AttrDense {
		return value.BitsAt(0)
	}
	return value.Bits()
}

func (p *Printer) constant(value *ir.Attr, suffix string, breakAt int) {
	switch value.Kind() {
	case ir.AttrNull:
		p.put("null")
	case ir.AttrArray, ir.AttrDense:
		parts := list{Printer: p, lineStart: len(p.text), width: breakAt}
		p.put("[")
		for i := range value.Len() {
			if parts.next(); value.Kind() == ir.AttrArray {
				p.constant(value.Elems()[i], suffix, 0)
			} else {
				p.scalar(value.Type().Elem(), value.BitsAt(i), suffix)
			}
		}
		p.put("]")
	default:
		p.scalar(value.Type(), value.Bits(), suffix)
	}
}

func (p *Printer) scalar(t *ir.Type, bits uint64, suffix string) {
	switch unused := 64 - t.Width(); {
	case t.IsFloat():
		p.text = spelling.AppendShortestFloat(p.text, floatFormat(t), bits)
	case t.IsBool():
		p.text = strconv.AppendBool(p.text, bits != 0)
	case t.Sign() == ir.Signed:
		p.text = strconv.AppendInt(p.text, int64(bits)<<unused>>unused, 10)
	default:
		p.text = strconv.AppendUint(p.text, bits, 10)
	}
	p.put(suffix)
}
