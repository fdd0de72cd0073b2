package phrase

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// integerBits returns an integer in two's complement, for a type of at most 64 bits.
// One without a sign in its type may use the range of either.
func integerBits(n scan.Number, t *ir.Type) (pattern uint64, fits bool) {
	width, signed := t.Width(), t.Sign() == ir.Signed
	if isIndex(t) {
		width, signed = 64, true
	}
	digits, base := n.Digits()
	size, err := strconv.ParseUint(digits, base, 64)
	switch {
	case err != nil:
		return 0, false
	case n.Negative:
		return -size & (1<<width - 1), size > 0 && bits.Len64(size-1) < width
	}
	return size, bits.Len64(size) < width || bits.Len64(size) == width && !signed
}

// integerWords is [integerBits] for any width.
func integerWords(n scan.Number, t *ir.Type) (words []uint32, fits bool) {
	digits, base := n.Digits()
	if len(strings.TrimLeft(digits, "0")) > t.Width()/3+1 {
		return nil, false
	}
	value, _ := new(big.Int).SetString(digits, base)
	if n.Negative {
		value.Sub(new(big.Int).Lsh(big.NewInt(1), uint(t.Width())), value)
	}
	topBit := value.BitLen() == t.Width()
	if value.Sign() < 0 || value.BitLen() > t.Width() || n.Negative && !topBit || !n.Negative && topBit && t.Sign() == ir.Signed {
		return nil, false
	}
	for word := range slices.Chunk(value.FillBytes(make([]byte, (value.BitLen()+31)/32*4)), 4) {
		words = append(words, binary.BigEndian.Uint32(word))
	}
	slices.Reverse(words)
	return words, true
}

func floatFormat(t *ir.Type) *spelling.FloatFormat {
	s := t.Spec()
	return spelling.FloatOf(s.Width, s.Encoded, s.Encoding)
}

// floatBits returns a float of type t, whose format is nil if only its bits can be written.
func (p *Reader) floatBits(n scan.Number, t *ir.Type, format *spelling.FloatFormat) uint64 {
	if n.Kind == lexer.Float && format != nil {
		value := spelling.ParseFloat(n.Text)
		if n.Negative {
			value = -value
		}
		pattern := format.Bits(value)
		if mantissa, _, _ := strings.Cut(strings.ToLower(n.Text), "e"); !format.Holds(value) || value == 0 && strings.Trim(mantissa, "0.") != "" {
			p.Warn(n.Start(), "%s is out of the range of '%s', and becomes %s", n.Text, t, describeFloat(format, pattern))
		}
		return pattern
	}
	digits, base := n.Digits()
	pattern, err := strconv.ParseUint(digits, base, 64)
	switch {
	case n.Kind == lexer.Float:
		p.FailAt(n.Start(), "a number of type '%s' is written as its bits, in hexadecimal", t)
	case n.Kind != lexer.Integer:
		p.FailAt(n.Start(), "expected floating point literal")
	case base == 10:
		scan.Fail(p.ErrorAt(n.Start(), "unexpected decimal integer literal for a floating point value").
			Notef(diag.At(n.Start()), "add a trailing dot to make the literal a float"))
	case n.Negative:
		p.FailAt(n.Start(), "hexadecimal float literal should not have a leading minus")
	case err != nil || bits.Len64(pattern) > t.Width():
		p.FailAt(n.Start(), "hexadecimal float constant out of range for type")
	}
	return pattern
}

func describeFloat(format *spelling.FloatFormat, pattern uint64) string {
	text := string(spelling.AppendFloat(nil, format, pattern))
	if math.IsNaN(format.Value(pattern)) {
		return text + ", which is not finite"
	}
	return text
}

// lowerNumber gives a number the type t, or 64 bits if that is nil.
func (p *Reader) lowerNumber(atom scan.Token, t *ir.Type) *ir.Attr {
	n := p.NumberAt(atom)
	p.RefuseSuffix(atom.Pos.Offset, atom.Pos.Offset+len(atom.Value))
	switch {
	case !n.IsNumeric():
		p.FailBefore(n.Start(), "expected constant integer or floating point value")
	case t == nil && n.Kind == lexer.Float:
		t = p.Ctx.Float(64)
	case t == nil:
		t = p.Ctx.Int(64, ir.Signless)
	}
	switch {
	case t.IsFloat():
		return p.Ctx.NumberAttr(t, p.floatBits(n, t, floatFormat(t)))
	case t.Kind() == ir.TypeForeign && isForeignFloat(t.Name()):
		return p.foreignAttr(atom, t)
	case n.Kind == lexer.Float:
		scan.Fail(p.ErrorAt(p.afterLiteral(atom), "floating point value not valid for specified type"))
	case t.Kind() != ir.TypeInt && !isIndex(t):
		p.FailAt(n.Start(), "integer literal not valid for specified type")
	case t.Width() > limit.ConstantBits:
		p.FailAt(n.Start(), "a constant is wider than the limit of %d bits", limit.ConstantBits)
	case n.Negative && t.Sign() == ir.Unsigned:
		p.FailAt(n.Start(), "negative integer literal not valid for unsigned integer type")
	}
	if t.Width() > 64 {
		if words, fits := integerWords(n, t); fits {
			return p.Ctx.WordsAttr(t, words)
		}
	} else if pattern, fits := integerBits(n, t); fits {
		return p.Ctx.NumberAttr(t, pattern)
	}
	p.FailAt(n.Start(), "integer constant out of range for attribute")
	return nil
}

// afterLiteral returns the offset of what follows a literal and its type.
func (p *Reader) afterLiteral(atom scan.Token) int {
	s := lexer.New(p.Text, p.TokenAfter(atom))
	if s.Accept(':') {
		s.Seek(s.Offset() + len(skim(p.Text, s.Offset(), phraseReach)))
	}
	return s.Offset()
}
