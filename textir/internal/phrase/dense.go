package phrase

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A packer reads the numbers of a literal straight into a buffer.
type packer struct {
	*Reader
	element *ir.Type // nil to check the syntax alone
	format  *spelling.FloatFormat
	size    int // of a packed element
	packed  []byte

	least, greatest float64 // the sizes that are sure to need no warning
}

func isPackable(t *ir.Type) bool { return t.IsScalar() && t.Width() <= 64 || isIndex(t) }

func (p *Reader) newPacker(element *ir.Type) *packer {
	k := &packer{Reader: p, element: element}
	if element != nil {
		k.size = element.PackedSize()
	}
	if element.IsFloat() {
		k.format = floatFormat(element)
	}
	if k.format != nil && k.format.IsSigned() {
		k.least, k.greatest = k.format.Range()
	}
	return k
}

// bits reads one element.
func (k *packer) bits() uint64 {
	n := scan.NextNumber(&k.Scanner)
	if n.IsNumeric() {
		k.RefuseSuffix(n.Start(), k.End())
	}
	isBool := n.Kind == lexer.Word && !n.Negative && (n.Text == "true" || n.Text == "false")
	switch numeric := n.IsNumeric(); {
	case !numeric && n.Negative:
		k.FailAt(n.Start(), "expected integer or floating point literal")
	case !numeric && !isBool:
		k.FailAt(k.lastStart(n), "expected element literal of primitive type")
	case k.element == nil:
		return 0
	case k.element.IsFloat():
		return k.floatBits(n, k.element, k.format)
	case isBool && k.element.Width() != 1:
		k.FailAt(n.Start(), "expected i1 type for 'true' or 'false' values")
	case n.Text == "true":
		return 1
	case isBool:
		return 0
	case n.Negative && k.element.Sign() == ir.Unsigned:
		k.FailAt(n.Start(), "expected unsigned integer elements, but parsed negative value")
	case n.Kind == lexer.Float:
		k.FailAt(n.Start(), "expected integer elements, but parsed floating-point")
	}
	pattern, fits := integerBits(n, k.element)
	if !fits {
		k.FailAt(n.Start(), "integer constant out of range for type")
	}
	return pattern
}

// plainFloat is a short cut through [packer.bits] for a float as it is usually written.
func (k *packer) plainFloat(offset int) (pattern uint64, end int, ok bool) {
	if k.greatest == 0 || offset >= len(k.Text) {
		return 0, 0, false
	}
	var signs uint64 // counted without a branch, which would be mispredicted half of the time
	if k.Text[offset] == '-' {
		signs = 1
	}
	offset += int(signs)
	size, length := spelling.FloatPrefix(k.Text[offset:])
	if (size < k.least || size > k.greatest) && !strings.HasPrefix(k.Text[offset:], "0.000000e+00") {
		return 0, 0, false
	}
	return k.format.Bits(math.Float64frombits(math.Float64bits(size) | signs<<63)), offset + length, length > 0
}

// plainFloats adds the floats that come next, each with a comma and a blank after it.
func (k *packer) plainFloats() (count int64) {
	for offset := k.Offset(); ; count++ {
		pattern, end, ok := k.plainFloat(offset)
		if !ok || !strings.HasPrefix(k.Text[end:], ", ") {
			k.Seek(offset)
			return count
		}
		k.add(pattern)
		offset = end + len(", ")
	}
}

// lastStart returns where the token just scanned begins; an invalid one has not been passed.
func (k *packer) lastStart(n scan.Number) int { return min(n.Start(), k.End()) }

func (k *packer) add(pattern uint64) {
	if k.element != nil {
		k.packed = binary.LittleEndian.AppendUint64(k.packed, pattern)[:len(k.packed)+k.size]
	}
}

// rows reads an element or nested lists of them, and returns their shape.
func (k *packer) rows(depth int) []int64 {
	if !k.Accept('[') {
		k.add(k.bits())
		return nil
	}
	if depth >= limit.AttrNesting {
		k.FailTooDeep(k.End() - 1)
	}
	var inner []int64
	count := int64(0)
	for more := k.Peek() != ']'; more; more = k.Accept(',') {
		if inner == nil {
			count += k.plainFloats()
		}
		shape := k.rows(depth + 1)
		if count > 0 && !slices.Equal(shape, inner) {
			k.FailAt(k.Offset(), "tensor literal is invalid; ranks are not consistent between elements")
		}
		inner, count = shape, count+1
	}
	k.Expect(']', "")
	return append([]int64{count}, inner...)
}

// literalShape returns the dimensions that a dense literal of type t has.
func (p *Reader) literalShape(t *ir.Type, offset int) []int64 {
	switch t.Kind() {
	case ir.TypeCoopMatrix:
		return []int64{t.Coop().Rows.N, t.Coop().Columns.N}
	case ir.TypeVector, ir.TypeTensor, ir.TypeTensorARM:
		if t.Len() < 0 {
			p.FailAt(offset, "elements literal type must have static shape")
		}
	default:
		p.FailAt(offset, "elements literal must be a shaped type")
	}
	return t.Shape()
}

func (p *Reader) lowerDense(atom scan.Token, t *ir.Type) *ir.Attr {
	start := atom.Pos.Offset
	defer p.Seek(p.End())
	p.Seek(start + len("dense"))
	p.Expect('<', " after 'dense'")
	if t == nil {
		if p.Peek() == '"' {
			p.Scan()
		} else if p.Peek() != '>' {
			p.newPacker(nil).rows(0)
		}
		p.Expect('>', "")
		p.FailBefore(p.Offset(), "expected ':'")
	}
	if t.Kind() == ir.TypeForeign && strings.Contains(t.Name(), "<") {
		return p.foreignAttr(atom, t)
	}
	shape := p.literalShape(t, start)
	if !isPackable(t.Elem()) {
		return p.foreignAttr(atom, t)
	}
	k := p.newPacker(t.Elem())
	switch p.Peek() {
	case '>':
		if t.Len() != 0 {
			p.FailAt(start, "parsed zero elements, but type ('%s') expected at least 1", t)
		}
	case '"':
		if !k.unpack(k.hexString(), t.Len()) {
			p.FailAt(start, "elements hex data size is invalid for provided type: '%s'", t)
		}
	default:
		k.packed = make([]byte, 0, min(max(t.Len(), 1), int64(len(atom.Value)/2))*int64(k.size)+8)
		if found := k.rows(0); found != nil && !slices.Equal(found, shape) {
			p.FailAt(start, "inferred shape of elements literal ([%s]) does not match type ([%s])", joinShape(found), joinShape(shape))
		}
	}
	p.Expect('>', "")
	return p.Ctx.DenseAttr(t, string(k.packed))
}

func (k *packer) hexString() []byte {
	start := k.Offset()
	digits, prefixed := strings.CutPrefix(lexer.Unquote(k.Scan().Text), "0x")
	raw, err := hex.DecodeString(digits)
	if !prefixed || err != nil {
		k.FailAt(start, "expected string containing hex digits starting with `0x`")
	}
	return raw
}

// unpack takes count elements, or one for all, as MLIR stores them: a bit for a bool, else whole bytes.
func (k *packer) unpack(raw []byte, count int64) (fits bool) {
	width := k.element.Width()
	if width == 0 {
		width = 64
	}
	if width == 1 {
		return k.unpackBools(raw, count)
	}
	size := (width + 7) / 8
	if len(raw) != size && (len(raw)%size != 0 || int64(len(raw)/size) != count) {
		return false
	}
	if width == 8*k.size {
		k.packed = raw
		return true
	}
	for element := range slices.Chunk(raw, size) {
		var word [8]byte
		copy(word[:], element)
		k.add(binary.LittleEndian.Uint64(word[:]) & (1<<width - 1))
	}
	return true
}

func (k *packer) unpackBools(raw []byte, count int64) (fits bool) {
	if len(raw) == 1 && (raw[0] == 0 || raw[0] == 0xFF) {
		count = 1
	}
	if count < 0 || int64(len(raw)) != (count+7)/8 {
		return false
	}
	for i := range count {
		k.add(uint64(raw[i/8] >> (i % 8) & 1))
	}
	return true
}

func (p *Reader) lowerDenseArray(atom scan.Token) *ir.Attr {
	defer p.Seek(p.End())
	p.Seek(atom.Pos.Offset + len("array"))
	p.Expect('<', " after 'array'")
	offset := p.Offset()
	ahead := p.Scanner
	if word := ahead.Word(); !isTypeName(word) || scan.TakesParameters(word) {
		p.FailAt(offset, "expected integer or float type")
	}
	element := p.ReadType()
	switch {
	case !element.IsScalar() || !isPackable(element):
		p.FailAt(offset, "expected integer or float type of at most 64 bits, got: '%s'", element)
	case element.Width() != 1 && element.Width()%8 != 0:
		p.FailAt(offset, "element type bitwidth must be a multiple of 8")
	}
	var elements []uint64
	if k := p.newPacker(element); p.Peek() != '>' {
		p.Expect(':', " after dense array type")
		for more := true; more; more = p.Accept(',') {
			elements = append(elements, k.bits())
		}
	}
	p.Expect('>', " to close an array attribute")
	return p.Ctx.DenseArrayAttr(element, elements...)
}
