package encode

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An encodedConstant remembers the id of an attribute at the type that it last had.
type encodedConstant struct {
	typ *ir.Type
	id  uint32
}

// constantID returns the id of value as a constant of type t.
func (e *encoder) constantID(t *ir.Type, value *ir.Attr) uint32 {
	if value.Kind() == ir.AttrSymbol {
		return e.symbolID(value.Text(), definedFirst)
	}
	if known := entryAt(&e.constants, value.ID()); known.id != 0 && known.typ == t {
		return known.id
	}
	id := e.intern(e.beginConstant(t, value))
	e.constants[value.ID()] = encodedConstant{t, id}
	return id
}

// typeOfConstant returns the type of a constant that stands alone. A tensor means arrays.
func (e *encoder) typeOfConstant(value *ir.Attr) *ir.Type {
	t := value.Type()
	if t.Kind() != ir.TypeTensor {
		return t
	}
	array := t.Elem()
	for i := len(t.Shape()) - 1; i >= 0; i-- {
		array = e.ctx.Array(array, t.Shape()[i], 0)
	}
	return array
}

func (e *encoder) wordID(word uint32) uint32 { return e.scalarID(e.ctx.I32(), uint64(word)) }

func (e *encoder) scalarID(t *ir.Type, bits uint64) uint32 {
	return e.intern(e.beginScalar(t, bits))
}

// beginConstant returns the whole instruction for a constant, with 0 for its result id.
func (e *encoder) beginConstant(t *ir.Type, value *ir.Attr) unfinished {
	switch kind := value.Kind(); {
	case kind == ir.AttrNull:
		return e.begin(spec.OpConstantNull, e.typeID(t), 0)
	case kind == ir.AttrUndef:
		return e.begin(spec.OpUndef, e.typeID(t), 0)
	case kind == ir.AttrDense && t.At(0) != nil:
		return e.beginDense(t, value)
	case kind == ir.AttrArray && t.Kind() == ir.TypeArray && t.Len() == value.Len() && value.NumberType() == t.Elem() && isWordNumber(t.Elem()):
		start := e.begin(spec.OpConstantComposite, e.typeID(t), 0)
		e.pushWordNumbers(t.Elem(), value, 0, value.Len())
		return start
	case kind == ir.AttrArray && t != nil && !t.IsScalar():
		return e.beginComposite(spec.OpConstantComposite, t, value.Elems())
	case (kind == ir.AttrInt || kind == ir.AttrFloat) && t.IsScalar():
		if t.Width() <= 64 {
			return e.beginScalar(t, value.Bits())
		}
		start := e.begin(spec.OpConstant, e.typeID(t), 0)
		e.stack = append(e.stack, value.Words()...)
		return start
	}
	e.failf("cannot serialize attribute: %v", value)
	return e.begin(spec.OpUndef, 0, 0)
}

func (e *encoder) beginScalar(t *ir.Type, bits uint64) unfinished {
	typeID := e.typeID(t)
	switch {
	case !t.IsBool():
		start := e.begin(spec.OpConstant, typeID, 0)
		e.pushNumber(t, bits)
		return start
	case bits != 0:
		return e.begin(spec.OpConstantTrue, typeID, 0)
	}
	return e.begin(spec.OpConstantFalse, typeID, 0)
}

// padNumber fills the bits above a number: with its sign if its type is signed, else with zeros.
func padNumber(t *ir.Type, bits uint64) uint64 {
	unused := max(64-t.Width(), 0)
	if t.Sign() == ir.Signed {
		return uint64(int64(bits<<unused) >> unused)
	}
	return bits << unused >> unused
}

func (e *encoder) pushNumber(t *ir.Type, bits uint64) {
	bits = padNumber(t, bits)
	for left := t.Width(); left > 0; left -= 32 {
		e.push(uint32(bits))
		bits >>= 32
	}
}

func (e *encoder) beginComposite(opcode spec.Opcode, t *ir.Type, parts []*ir.Attr) unfinished {
	if t.Kind() == ir.TypeArray && t.Len() >= 0 && t.Len() != int64(len(parts)) && opcode == spec.OpConstantComposite {
		e.failf("the constant has %d elements, but its type '%v' has %d", len(parts), t, t.Len())
	}
	start := e.begin(opcode, e.typeID(t), 0)
	for i, part := range parts {
		partType := e.partType(t, int64(i))
		if partType == nil {
			partType = e.typeOfConstant(part)
		}
		e.push(e.constantID(partType, part))
	}
	return start
}

// partType is [ir.Type.At] as constants see it: a tensor is made of tensors of a lower rank.
func (e *encoder) partType(t *ir.Type, index int64) *ir.Type {
	if t.Kind() == ir.TypeTensorARM && len(t.Shape()) > 1 {
		return e.ctx.Type(ir.TypeSpec{Kind: ir.TypeTensorARM, Elem: t.Elem(), Shape: t.Shape()[1:]})
	}
	return t.At(index)
}

// A denseReader hands out the elements of a dense literal in order.
type denseReader struct {
	value *ir.Attr
	next  int64
}

func (e *encoder) beginDense(t *ir.Type, value *ir.Attr) unfinished {
	// MLIR writes a tensor of zeros so; for the others nothing else would fit.
	preferNull := t.Kind() == ir.TypeTensorARM || value.Len() > limit.ConstantElements || t.Kind() == ir.TypeArray && t.Len() < 0
	if preferNull && value.IsSplat() && value.BitsAt(0) == 0 {
		return e.begin(spec.OpConstantNull, e.typeID(t), 0)
	}
	if value.Len() > limit.ConstantElements {
		e.failf("the constant has %d elements, past the limit of %d", value.Len(), limit.ConstantElements)
	}
	return e.beginDensePart(t, &denseReader{value: value}, 0)
}

func (e *encoder) beginDensePart(t *ir.Type, reader *denseReader, depth int) unfinished {
	if t.IsScalar() {
		if reader.next++; reader.next > reader.value.Len() && !reader.value.IsSplat() {
			e.failf("the constant has fewer elements than its type")
			return e.beginScalar(t, 0)
		}
		return e.beginScalar(t, reader.value.BitsAt(reader.next-1))
	}
	start, part := e.begin(spec.OpConstantComposite, e.typeID(t), 0), e.partType(t, 0)
	count := densePartCount(t, reader.value, depth)
	if count < 0 || part == nil || t.Kind() == ir.TypeStruct {
		e.failf("cannot serialize a dense constant of type '%v'", t)
	} else if count > limit.InputBytes/4-int64(e.sections[outGlobals].size) {
		e.failf("the constants pass the limit of %d bytes for a module", limit.InputBytes)
	}
	if e.err == nil && isWordNumber(part) && !reader.value.IsSplat() && reader.next+count <= reader.value.Len() {
		e.pushWordNumbers(part, reader.value, reader.next, count)
		reader.next += count
		return start
	}
	var id uint32
	for i := int64(0); i < count && e.err == nil; i++ {
		if i == 0 || !reader.value.IsSplat() {
			id = e.intern(e.beginDensePart(part, reader, depth+1))
		}
		e.push(id)
	}
	return start
}

func isWordNumber(t *ir.Type) bool { return t.IsScalar() && !t.IsBool() && t.Width() <= 32 }

// pushWordNumbers pushes the ids of some elements of a dense literal or a list of numbers.
func (e *encoder) pushWordNumbers(t *ir.Type, list *ir.Attr, first, count int64) {
	const batch = 64
	table, start := e.numbersOf(e.typeID(t)), len(e.stack)
	for i := range count {
		e.push(uint32(padNumber(t, list.BitsAt(first+i))))
	}
	for words := range slices.Chunk(e.stack[start:], batch) {
		table.warm(words)
		for i, word := range words {
			words[i] = e.numberID(table, word)
		}
	}
}

func densePartCount(t *ir.Type, value *ir.Attr, depth int) int64 {
	switch shape := value.Type().Shape(); {
	case t.Kind() == ir.TypeCoopMatrix && value.IsSplat():
		return 1
	case t.Kind() == ir.TypeTensorARM && len(t.Shape()) > 0:
		return t.Shape()[0]
	case t.Len() < 0 && depth < len(shape):
		return shape[depth]
	}
	return t.Len()
}

// beginReplicate repeats value through as many levels of t as lie above it.
func (e *encoder) beginReplicate(t *ir.Type, value *ir.Attr) unfinished {
	isZero := value.Type().IsScalar() && value.Bits() == 0
	if t.Kind() == ir.TypeTensorARM && isZero {
		return e.begin(spec.OpConstantNull, e.typeID(t), 0)
	}
	start, part := e.begin(spec.OpConstantCompositeReplicateEXT, e.typeID(t), 0), t.At(0)
	switch {
	case part == nil:
		e.push(e.constantID(e.typeOfConstant(value), value))
	case part.At(0) == nil || e.hasType(value, part):
		e.push(e.constantID(part, value))
	default:
		e.push(e.intern(e.beginReplicate(part, value)))
	}
	return start
}

// hasType reports whether a constant is nested as deeply as t.
func (e *encoder) hasType(value *ir.Attr, t *ir.Type) bool {
	switch {
	case t == nil:
		return false
	case value.Kind() == ir.AttrArray:
		return len(value.Elems()) == 0 || e.hasType(value.Elems()[0], t.At(0))
	case value.Kind() == ir.AttrSymbol:
		symbol := e.symbols[value.Text()]
		return symbol == nil || dialect.SymbolType(symbol.op) == t
	case value.Type().Kind() == ir.TypeTensor:
		count := int64(1)
		for ; t.Kind() == ir.TypeArray; t = t.Elem() {
			count *= t.Len()
		}
		return count*t.Len() == value.Len()
	}
	return value.Type() == t
}
