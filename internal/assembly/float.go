package assembly

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/spelling"
)

var (
	errNoFloat    = errors.New("is not a floating-point number; infinity and NaN are written in hex, such as 0x1p+128 and 0x1.8p+128")
	errFloatRange = errors.New("is beyond the range of its type")
	errInexact    = errors.New("is not a number that its type can hold")
)

// A floatLayout places the fields of a format.
type floatLayout struct {
	fraction, bias int
	sign           uint64 // 0 if it has none
	top            uint64 // the highest value of the exponent's field
}

func layoutOf(f *spelling.FloatFormat) floatLayout {
	one := f.Bits(1) // the bias, which is odd, above an empty fraction
	l := floatLayout{fraction: bits.TrailingZeros64(one)}
	l.bias = int(one >> l.fraction)
	l.top = uint64(2*l.bias + 1)
	if l.fraction > 0 {
		l.sign = 1 << (f.Width - 1)
	}
	return l
}

// A binaryFloat is mantissa times two to the power.
type binaryFloat struct {
	mantissa uint64
	power    int
}

// truncate rounds toward zero, as Khronos's assembler does. The top exponent counts as any
// other, which is how infinities and NaNs are written.
func (l floatLayout) truncate(x binaryFloat) (pattern uint64, fits bool) {
	if x.mantissa == 0 {
		return 0, true
	}
	zeros := bits.LeadingZeros64(x.mantissa)
	field := x.power + 63 - zeros + l.bias
	if field > int(l.top) {
		return l.top << l.fraction, false
	}
	kept := x.mantissa << zeros >> (63 - l.fraction)
	if field < 1 {
		return kept >> (1 - field), true
	}
	return uint64(field-1)<<l.fraction + kept, true
}

// parseHexFloat reads the form 1.8p-3, and drops the digits that no format has room for.
func parseHexFloat(text string) (x binaryFloat, ok bool) {
	digits, exponent, _ := strings.Cut(strings.ToLower(text), "p")
	power, err := strconv.ParseInt(exponent, 10, 32) // too large a one comes back clamped
	whole, fraction, _ := strings.Cut(digits, ".")
	if err != nil && !errors.Is(err, strconv.ErrRange) || whole+fraction == "" {
		return x, false
	}
	x.power = int(power) - 4*len(fraction)
	for _, c := range []byte(whole + fraction) {
		digit := strings.IndexByte("0123456789abcdef", c)
		switch {
		case digit < 0:
			return x, false
		case x.mantissa>>60 == 0:
			x.mantissa = x.mantissa<<4 | uint64(digit)
		default:
			x.power += 4
		}
	}
	return x, true
}

// parseSize reads a float that has no sign, to the nearest of 32 or 64 bits.
func parseSize(text string, width int) (float64, error) {
	if text == "" || text[0] != '.' && (text[0] < '0' || text[0] > '9') || strings.Contains(text, "_") {
		return 0, errNoFloat
	}
	value, err := strconv.ParseFloat(text, width)
	if errors.Is(err, strconv.ErrRange) {
		return 0, errFloatRange
	} else if err != nil {
		return 0, errNoFloat
	}
	return value, nil
}

func parseFloat(f *spelling.FloatFormat, text string) (uint64, error) {
	text, negative := cutSign(text)
	l := layoutOf(f)
	hasInfinity := math.IsNaN(f.Value(l.top << l.fraction))
	var pattern uint64
	if isHex(text) && l.sign != 0 {
		x, ok := parseHexFloat(text[2:])
		if !ok {
			return 0, errNoFloat
		}
		if pattern, ok = l.truncate(x); !ok && !hasInfinity {
			return 0, errFloatRange
		}
	} else {
		size, err := parseSize(text, max(f.Width, 32))
		if err != nil {
			return 0, err
		}
		if l.sign == 0 {
			if pattern = f.Bits(size); negative || f.Value(pattern) != size {
				return 0, errInexact
			}
			return pattern, nil
		}
		fraction, power := math.Frexp(size)
		var fits bool
		pattern, fits = l.truncate(binaryFloat{uint64(fraction * (1 << 53)), power - 53})
		isLargest := pattern+1 == l.sign || math.IsNaN(f.Value(pattern+1))
		if value := f.Value(pattern); !fits || math.IsNaN(value) || !hasInfinity && isLargest && size > value {
			return 0, errFloatRange
		}
	}
	if negative {
		pattern |= l.sign
	}
	return pattern, nil
}

const fixedPointOne = 64

func parseFixedPoint(text string) (uint64, error) {
	text, negative := cutSign(text)
	size, err := parseSize(text, 64)
	steps := size * fixedPointOne
	switch {
	case err != nil:
		return 0, err
	case steps > math.MaxInt8:
		return 0, errFloatRange
	case steps != math.Trunc(steps):
		return 0, errInexact
	case negative:
		return uint64(-uint8(steps)), nil
	}
	return uint64(steps), nil
}

// appendFloat writes a number in the fewest decimal digits, or in hex where spirv-as needs
// that: in the top exponent, for a scale, and for a subnormal number of more than 8 bits.
func appendFloat(dst []byte, f *spelling.FloatFormat, pattern uint64) []byte {
	l, value := layoutOf(f), f.Value(pattern)
	field, fraction := pattern>>l.fraction&l.top, pattern&(1<<l.fraction-1)
	switch {
	case field == l.top || math.IsNaN(value):
		if pattern&l.sign != 0 {
			dst = append(dst, '-')
		}
		digits := (l.fraction + 3) / 4
		mantissa := fmt.Sprintf("1.%0*x", digits, fraction<<(4*digits-l.fraction))
		return fmt.Appendf(dst, "0x%sp%+d", strings.TrimSuffix(strings.TrimRight(mantissa, "0"), "."), int(field)-l.bias)
	case l.sign == 0 || field == 0 && value != 0 && f.Width > 8:
		return strconv.AppendFloat(dst, value, 'x', -1, 64)
	case value == math.Trunc(value) && math.Abs(value) < 1e9:
		return strconv.AppendFloat(dst, value, 'f', 0, 64)
	}
	return strconv.AppendFloat(dst, value, 'g', -1, max(f.Width, 32))
}
