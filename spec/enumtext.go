package spec

import (
	"strconv"
	"strings"
)

// noBits spells an empty mask of a bit enum that has no enumerant for it.
const noBits = "None"

// Append appends the value's text to dst: "Uniform", "Volatile|Aligned", "None".
// Bits come in MLIR's order. An unknown value, or the sum of the unknown bits,
// is a decimal number.
func (k Kind) Append(dst []byte, value uint32) []byte {
	if e := k.Lookup(value); e != nil {
		return append(dst, e.Name...)
	}
	info := k.info()
	if info.category == CategoryBitEnum && value == 0 {
		return append(dst, noBits...)
	}
	for _, bit := range info.bits {
		if value&bit == 0 {
			continue
		}
		dst = append(dst, k.Lookup(bit).Name...)
		if value &^= bit; value == 0 {
			return dst
		}
		dst = append(dst, '|')
	}
	return strconv.AppendUint(dst, uint64(value), 10)
}

func (k Kind) format(value uint32) string {
	if e := k.Lookup(value); e != nil {
		return e.Name
	}
	return string(k.Append(nil, value))
}

// Parse is the reverse of Append. It also takes aliases, and blanks around "|".
func (k Kind) Parse(text string) (uint32, bool) {
	if k.Category() != CategoryBitEnum {
		return k.parseOne(text)
	}
	if text == noBits {
		return 0, true
	}
	var value uint32
	for part := range strings.SplitSeq(text, "|") {
		bits, ok := k.parseOne(strings.TrimSpace(part))
		if !ok {
			return 0, false
		}
		value |= bits
	}
	return value, true
}

func (k Kind) parseOne(text string) (uint32, bool) {
	if e := k.Find(text); e != nil {
		return e.Value, true
	}
	value, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return 0, false
	}
	return uint32(value), true
}
