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

// ParseFloat returns the value of a float token; one that is too large is an infinity. It is
// several times as quick as strconv for the short ones that a large literal is made of.
func ParseFloat(token string) float64 {
	const safeLength = 19 // no count of digits can overflow
	if len(token) <= safeLength {
		if value, ok := parseDecimal(token).exactly(); ok {
			return value
		}
	}
	value, _ := strconv.ParseFloat(token, 64)
	return value
}

func parseDecimal(token string) (d decimal) {
	i, point := 0, 0
	for ; i < len(token) && token[i] <= '9'; i++ {
		if token[i] == '.' {
			point = i + 1
		} else {
			d.digits = d.digits*10 + uint64(token[i]-'0')
		}
	}
	if d.exponent = point - i; i < len(token) {
		written, _ := strconv.Atoi(token[i+1:])
		d.exponent += written
	}
	return d
}
