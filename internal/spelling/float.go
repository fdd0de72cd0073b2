package spelling

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// shortDigits is the precision that MLIR tries first.
const shortDigits = 6

// AppendFloat appends a number as MLIR does: in six digits if they read back as the same
// number, else in as many as the format can need, else as its bits. f may be nil.
func AppendFloat(dst []byte, f *FloatFormat, pattern uint64) []byte {
	if f == nil {
		return appendBits(dst, pattern)
	}
	value := f.Value(pattern)
	if math.IsNaN(value) {
		return appendBits(dst, pattern)
	}
	signed := dst
	if math.Signbit(value) {
		signed = append(dst, '-')
	}
	size := math.Abs(value)
	if short := toDecimal(size, shortDigits); f.Bits(math.Copysign(short.value(), value)) == pattern {
		return short.appendShort(signed)
	}
	if text, ok := toDecimal(size, f.digits()).appendLong(signed, f.digits()); ok {
		return text
	}
	return appendBits(dst, pattern)
}

func appendBits(dst []byte, pattern uint64) []byte {
	dst = append(dst, "0x"...)
	for shift := max(bits.Len64(pattern)-1, 0) &^ 3; shift >= 0; shift -= 4 {
		dst = append(dst, hexDigits[pattern>>shift&15])
	}
	return dst
}

// decimalDigits is how many decimal digits fit in so many bits, by LLVM's estimate.
func decimalDigits(bitCount int) int { return bitCount * 59 / 196 }

func (f *FloatFormat) digits() int { return 2 + decimalDigits(f.fraction+1) }

// toDecimal gives the digits that LLVM prints, which are not always the nearest: it cuts the
// exact digits short by an estimate from their bit length, and rounds only if too many remain.
// They do not end in a zero.
func toDecimal(value float64, precision int) decimal {
	if value == 0 {
		return decimal{}
	}
	fraction, power := math.Frexp(value)
	odd := uint64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(odd)
	odd, power = odd>>zeros, power-53+zeros
	kept := (precision*196 + 58) / 59
	d, ok := cutQuickly(value, odd, -power, kept)
	if !ok {
		d = cutExactly(odd, power, kept)
	}
	dropped, most := uint64(0), uint64(math.Pow10(precision))
	for d.digits >= most {
		d, dropped = decimal{d.digits / 10, d.exponent + 1}, d.digits%10
	}
	if dropped >= 5 {
		d.digits++
	}
	for d.digits%10 == 0 {
		d = decimal{d.digits / 10, d.exponent + 1}
	}
	return d
}

// cutExactly returns odd times two to the power, less the last digits that do not fit in kept bits.
func cutExactly(odd uint64, power, kept int) decimal {
	raised := func(base, exponent int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
	}
	exact := new(big.Int).SetUint64(odd)
	exact.Lsh(exact, uint(max(power, 0))).Mul(exact, raised(5, max(-power, 0)))
	cut := decimalDigits(max(exact.BitLen()-kept, 0))
	return decimal{exact.Quo(exact, raised(10, cut)).Uint64(), min(power, 0) + cut}
}

var powersOfFive = func() (powers [28]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()

// cutQuickly is [cutExactly] in 128 bits, for a value of common size with so many decimal places.
func cutQuickly(value float64, odd uint64, places, kept int) (d decimal, ok bool) {
	const doubt = 1e-12
	if places <= 0 {
		return decimal{uint64(value), 0}, value < float64(uint64(1)<<kept)
	}
	fraction, bitLength := math.Frexp(value * math.Pow10(places))
	cut := decimalDigits(max(bitLength-kept, 0))
	if fraction < 0.5+doubt || fraction > 1-doubt || cut > places || places-cut >= len(powersOfFive) || cut >= 64 {
		return d, false
	}
	high, low := bits.Mul64(odd, powersOfFive[places-cut])
	return decimal{high<<(64-cut) | low>>cut, cut - places}, true
}

// value returns the nearest float64 to a decimal of few digits.
func (d decimal) value() float64 {
	if value, ok := d.exactly(); ok {
		return value
	}
	return ParseFloat(string(d.appendShort(nil)))
}

// appendShort appends the form 1.250000e+02.
func (d decimal) appendShort(dst []byte) []byte {
	var buffer [20]byte
	digits := strconv.AppendUint(buffer[:0], d.digits, 10)
	dst = append(append(dst, digits[0], '.'), digits[1:]...)
	dst = append(dst, "000000"[len(digits)-1:]...)
	return appendExponent(append(dst, 'e'), d.exponent+len(digits)-1, true)
}

// appendLong appends the form 12.5000019 or 1.25000019E-5. A whole number has neither.
func (d decimal) appendLong(dst []byte, precision int) (text []byte, ok bool) {
	const mostZeros = 3
	var buffer [20]byte
	digits := strconv.AppendUint(buffer[:0], d.digits, 10)
	point := len(digits) + d.exponent
	switch {
	case d.exponent > mostZeros || point > precision || point <= -mostZeros:
		dst = append(append(dst, digits[0], '.'), digits[1:]...)
		if bytes.HasSuffix(dst, []byte(".")) {
			dst = append(dst, '0')
		}
		return appendExponent(append(dst, 'E'), point-1, false), true
	case d.exponent >= 0:
		return nil, false
	case point > 0:
		return append(append(append(dst, digits[:point]...), '.'), digits[point:]...), true
	}
	return append(append(dst, "0.00"[:2-point]...), digits...), true
}

func appendExponent(dst []byte, exponent int, twoDigits bool) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	dst = append(dst, sign)
	if twoDigits && exponent < 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(exponent), 10)
}
