package assembly

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/spec"
)

type numberClass uint8

const (
	unspellable numberClass = iota // its literals can only be given as raw words
	unsigned
	signed
	floating
	fixedPoint // MXInt8
)

// A numberType says how a literal is spelled.
type numberType struct {
	class  numberClass
	width  uint32
	format *spelling.FloatFormat
}

var (
	uint32Type  = numberType{class: unsigned, width: 32}
	int32Type   = numberType{class: signed, width: 32}
	float32Type = numberTypeOf(spec.OpTypeFloat, []uint32{32})
)

// numberTypeOf reads the operands of an OpTypeInt or OpTypeFloat.
func numberTypeOf(opcode spec.Opcode, args []uint32) numberType {
	if len(args) == 0 || len(args) > 2 || args[0] > 64 {
		return numberType{}
	}
	t, last := numberType{width: args[0]}, args[len(args)-1]
	switch {
	case opcode == spec.OpTypeInt && len(args) == 2 && last == 0:
		t.class = unsigned
	case opcode == spec.OpTypeInt && len(args) == 2:
		t.class = signed
	case opcode != spec.OpTypeFloat:
	case t.width == 8 && spec.FPEncoding(last) == spec.FPEncodingMXInt8EXT:
		t.class = fixedPoint
	default:
		if t.format = spelling.FloatOf(int(t.width), len(args) == 2, spec.FPEncoding(last)); t.format != nil {
			t.class = floating
		}
	}
	return t
}

// parse returns a literal's words, the first in the low half. An error continues a sentence about the literal.
func (t numberType) parse(text string) (uint64, error) {
	switch t.class {
	case unsigned, signed:
		return t.parseInteger(text)
	case floating:
		return parseFloat(t.format, text)
	case fixedPoint:
		return parseFixedPoint(text)
	}
	return 0, errors.New("is of a type whose literals can only be given as raw words, such as !0x1")
}

func cutSign(text string) (rest string, negative bool) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

func isHex(text string) bool { return len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' }

// parseDigits reads a number as C writes it: in decimal, in hex after 0x, in octal after 0.
func parseDigits(text string) (uint64, error) {
	switch {
	case isHex(text):
		return strconv.ParseUint(text[2:], 16, 64)
	case strings.HasPrefix(text, "0"):
		return strconv.ParseUint(text, 8, 64)
	}
	return strconv.ParseUint(text, 10, 64)
}

func parseMagnitude(text string) (uint64, bool) {
	if text == "" || text[0] > '9' { // spares names the making of an error
		return 0, false
	}
	value, err := parseDigits(text)
	return value, err == nil
}

func (t numberType) parseInteger(text string) (uint64, error) {
	digits, negative := cutSign(text)
	value, err := parseDigits(digits)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("is not an integer")
	}
	spare := 64 - t.width
	fits := err == nil && value<<spare>>spare == value
	switch {
	case t.class == unsigned && negative:
		return 0, errors.New("is negative, but the integer is unsigned")
	case t.class == unsigned && fits:
		return value, nil
	case t.class == unsigned:
		return 0, fmt.Errorf("does not fit in %d bits", t.width)
	case negative:
		value = -value
	}
	extended := int64(value) << spare >> spare
	isPattern := isHex(digits) && !negative // gives the bits, the sign's among them
	if !fits || !isPattern && value != 0 && (uint64(extended) != value || extended < 0 != negative) {
		return 0, fmt.Errorf("does not fit in a signed integer of %d bits", t.width)
	}
	return uint64(extended), nil
}

// append appends the literal whose words are bits, the first in the low half. It reports
// whether the text reads back as those very words.
func (t numberType) append(dst []byte, bits uint64) ([]byte, bool) {
	begin := len(dst)
	switch {
	case t.class == unspellable:
		return dst, false
	case t.class == unsigned:
		dst = strconv.AppendUint(dst, bits, 10)
	case t.class == signed && t.width <= 32:
		dst = strconv.AppendInt(dst, int64(int32(bits)), 10)
	case t.class == signed:
		dst = strconv.AppendInt(dst, int64(bits), 10)
	case t.class == fixedPoint:
		dst = strconv.AppendFloat(dst, float64(int8(bits))/fixedPointOne, 'g', -1, 64)
	default:
		dst = appendFloat(dst, t.format, bits)
	}
	if t.width == 32 || t.width == 64 {
		return dst, true
	}
	back, err := t.parse(string(dst[begin:]))
	if t.width < 32 {
		back = uint64(uint32(back))
	}
	return dst, err == nil && back == bits
}
