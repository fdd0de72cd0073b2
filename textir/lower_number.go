package textir

import (
	"encoding/binary"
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
)

// A number is a token with the sign before it.
type number struct {
	lexer.Token
	negative bool
}

func scanNumber(s *lexer.Scanner) number {
	negative := s.Accept('-')
	return number{s.Scan(), negative}
}

func (p *phrases) numberAt(atom token) number {
	scanner := lexer.New(p.text, atom.Pos.Offset)
	return scanNumber(&scanner)
}

// isNumber and isInteger tell atoms apart.
func isNumber(text string) bool {
	return text != "" && (text[0] == '-' || text[0] == '0' || isDigit(text[0]) && !strings.Contains(text, "x"))
}

func isInteger(text string) bool {
	return isNumber(text) && text != "-" && !strings.Contains(text, ".")
}

func (n number) isNumeric() bool { return n.Kind == lexer.Integer || n.Kind == lexer.Float }

func (n number) offset() int { return int(n.Offset) }

func (n number) digits() (digits string, base int) {
	if digits, isHex := strings.CutPrefix(n.Text, "0x"); isHex {
		return digits, 16
	}
	return n.Text, 10
}

// integerBits returns an integer in two's complement, for a type of at most 64 bits.
// One without a sign in its type may use the range of either.
func (n number) integerBits(t *ir.Type) (pattern uint64, fits bool) {
	width, signed := t.Width(), t.Sign() == ir.Signed
	if isIndex(t) {
		width, signed = 64, true
	}
	digits, base := n.digits()
	size, err := strconv.ParseUint(digits, base, 64)
	switch {
	case err != nil:
		return 0, false
	case n.negative:
		return -size & (1<<width - 1), size > 0 && bits.Len64(size-1) < width
	}
	return size, bits.Len64(size) < width || bits.Len64(size) == width && !signed
}

// integerWords is [number.integerBits] for any width.
func (n number) integerWords(t *ir.Type) (words []uint32, fits bool) {
	digits, base := n.digits()
	if len(strings.TrimLeft(digits, "0")) > t.Width()/3+1 {
		return nil, false
	}
	value, _ := new(big.Int).SetString(digits, base)
	if n.negative {
		value.Sub(new(big.Int).Lsh(big.NewInt(1), uint(t.Width())), value)
	}
	topBit := value.BitLen() == t.Width()
	if value.Sign() < 0 || value.BitLen() > t.Width() || n.negative && !topBit || !n.negative && topBit && t.Sign() == ir.Signed {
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
func (p *phrases) floatBits(n number, t *ir.Type, format *spelling.FloatFormat) uint64 {
	if n.Kind == lexer.Float && format != nil {
		value := spelling.ParseFloat(n.Text)
		if n.negative {
			value = -value
		}
		return format.Bits(value)
	}
	digits, base := n.digits()
	pattern, err := strconv.ParseUint(digits, base, 64)
	switch {
	case n.Kind == lexer.Float:
		p.failAt(n.offset(), "a number of type '%s' is written as its bits, in hexadecimal", t)
	case n.Kind != lexer.Integer:
		p.failAt(n.offset(), "expected floating point literal")
	case base == 10:
		fail(p.errorAt(n.offset(), "unexpected decimal integer literal for a floating point value").
			Notef(diag.At(n.offset()), "add a trailing dot to make the literal a float"))
	case n.negative:
		p.failAt(n.offset(), "hexadecimal float literal should not have a leading minus")
	case err != nil || bits.Len64(pattern) > t.Width():
		p.failAt(n.offset(), "hexadecimal float constant out of range for type")
	}
	return pattern
}

// lowerNumber gives a number the type t, or 64 bits if that is nil.
func (p *phrases) lowerNumber(atom token, t *ir.Type) *ir.Attr {
	n := p.numberAt(atom)
	switch {
	case !n.isNumeric():
		p.failBefore(n.offset(), "expected constant integer or floating point value")
	case t == nil && n.Kind == lexer.Float:
		t = p.ctx.Float(64)
	case t == nil:
		t = p.ctx.Int(64, ir.Signless)
	}
	switch {
	case t.IsFloat():
		return p.ctx.NumberAttr(t, p.floatBits(n, t, floatFormat(t)))
	case t.Kind() == ir.TypeForeign && isForeignFloat(t.Name()):
		return p.foreignAttr(atom, t)
	case n.Kind == lexer.Float:
		fail(p.errorAt(p.afterLiteral(atom), "floating point value not valid for specified type"))
	case t.Kind() != ir.TypeInt && !isIndex(t):
		p.failAt(n.offset(), "integer literal not valid for specified type")
	case t.Width() > limit.ConstantBits:
		p.failAt(n.offset(), "a constant is wider than the limit of %d bits", limit.ConstantBits)
	case n.negative && t.Sign() == ir.Unsigned:
		p.failAt(n.offset(), "negative integer literal not valid for unsigned integer type")
	}
	if t.Width() > 64 {
		if words, fits := n.integerWords(t); fits {
			return p.ctx.WordsAttr(t, words)
		}
	} else if pattern, fits := n.integerBits(t); fits {
		return p.ctx.NumberAttr(t, pattern)
	}
	p.failAt(n.offset(), "integer constant out of range for attribute")
	return nil
}

// afterLiteral returns the offset of what follows a literal and its type.
func (p *phrases) afterLiteral(atom token) int {
	s := lexer.New(p.text, p.tokenAfter(atom))
	if s.Accept(':') {
		s.Seek(s.Offset() + len(skim(p.text, s.Offset(), phraseReach)))
	}
	return s.Offset()
}
