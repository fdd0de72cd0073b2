package spelling

import (
	"bytes"
	"math"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// AppendShortestFloat is [AppendFloat] with the fewest digits that read back as the same number: 0.9, 1e-4.
func AppendShortestFloat(dst []byte, f *FloatFormat, pattern uint64) []byte {
	if f == nil || math.IsNaN(f.Value(pattern)) {
		return appendBits(dst, pattern)
	}
	var buffer [32]byte
	value := f.Value(pattern)
	text := strconv.AppendFloat(buffer[:0], value, 'e', -1, max(f.Width, 32))
	// strconv knows no narrower format, and the reader rounds twice, by way of 64 bits.
	for places := 0; (f.Width < 32 && places == 0) || f.Bits(ParseFloat(string(text))) != pattern; places++ {
		if places > 16 {
			return appendBits(dst, pattern)
		}
		text = strconv.AppendFloat(buffer[:0], value, 'e', places, 64)
	}
	mantissa, power, _ := bytes.Cut(text, []byte("e"))
	exponent, _ := strconv.Atoi(string(power))
	if exponent < -3 || exponent > 6 {
		return strconv.AppendInt(append(append(dst, mantissa...), 'e'), int64(exponent), 10)
	}
	start := len(dst)
	if dst = strconv.AppendFloat(dst, ParseFloat(string(text)), 'f', -1, 64); bytes.IndexByte(dst[start:], '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

// AppendReadableString is [AppendString] with \n, \t and \", and with all that is printable left as it is.
func AppendReadableString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\\' || r == '"':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case r == '\t':
			dst = append(dst, `\t`...)
		case r != utf8.RuneError && unicode.IsPrint(r):
			dst = append(dst, text[:size]...)
		default:
			dst, size = append(dst, '\\', hexDigits[text[0]>>4], hexDigits[text[0]&15]), 1
		}
		text = text[size:]
	}
	return append(dst, '"')
}
