package spelling

import (
	"math"
	"strconv"
)

// A decimal is digits times ten to the exponent.
type decimal struct {
	digits   uint64
	exponent int
}

// exactly returns the nearest float64, if both factors are exact so that one rounding gives it.
func (d decimal) exactly() (value float64, ok bool) {
	const exactPowers = 22
	switch {
	case d.digits > 1<<53 || d.exponent > exactPowers || d.exponent < -exactPowers:
		return 0, false
	case d.exponent < 0:
		return float64(d.digits) / math.Pow10(-d.exponent), true
	}
	return float64(d.digits) * math.Pow10(d.exponent), true
}

// ParseFloat returns the value of a float token; one that is too large is an infinity.
func ParseFloat(token string) float64 {
	value, length := FloatPrefix(token)
	if length == 0 { // it has no dot
		value, _ = strconv.ParseFloat(token, 64)
	}
	return value
}

// FloatPrefix reads the float with a dot that text begins with; its length is 0 if there is none.
// It is several times as quick as strconv for the short ones that a large literal is made of.
func FloatPrefix(text string) (value float64, length int) {
	const safeLength = 19 // no count of digits can overflow
	whole, point := addDigits(0, text, 0)
	if point == 0 || point == len(text) || text[point] != '.' {
		return 0, 0
	}
	digits, end := addDigits(whole, text, point+1)
	d := decimal{digits, point + 1 - end}
	if end+1 < len(text) && text[end]|0x20 == 'e' {
		first, sign := end+1, 1
		if c := text[first]; c == '+' || c == '-' {
			first, sign = first+1, ','-int(c) // the comma lies between the signs
		}
		if exponent, last := addDigits(0, text, first); last > first {
			d.exponent, end = d.exponent+sign*int(exponent), last
		}
	}
	value, exact := d.exactly()
	if !exact || end > safeLength {
		value, _ = strconv.ParseFloat(text[:end], 64)
	}
	return value, end
}

// addDigits appends the digits at offset i to a number, and returns where they end.
func addDigits(number uint64, text string, i int) (uint64, int) {
	for ; i < len(text) && text[i]-'0' <= 9; i++ {
		number = number*10 + uint64(text[i]-'0')
	}
	return number, i
}
