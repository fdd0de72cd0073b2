package spelling

import (
	"math"

	"github.com/spvir/spvir/spec"
)

// A FloatFormat is a floating-point type that both SPIR-V and MLIR have.
type FloatFormat struct {
	Name     string
	Width    int
	Encoded  bool
	Encoding spec.FPEncoding

	fraction int // bits
	top      topValues
}

// topValues says what a format has in its highest exponent.
type topValues uint8

const (
	infinities topValues = iota // and NaNs, as in IEEE 754
	oneNaN                      // all ones; the rest are numbers
	numbersOnly
)

var floatFormats = [...]FloatFormat{
	{"f32", 32, false, 0, 23, infinities},
	{"f64", 64, false, 0, 52, infinities},
	{"f16", 16, false, 0, 10, infinities},
	{"bf16", 16, true, spec.FPEncodingBFloat16KHR, 7, infinities},
	{"f8E4M3FN", 8, true, spec.FPEncodingFloat8E4M3EXT, 3, oneNaN},
	{"f8E5M2", 8, true, spec.FPEncodingFloat8E5M2EXT, 2, infinities},
	{"f6E2M3FN", 6, true, spec.FPEncodingFloat6E2M3EXT, 3, numbersOnly},
	{"f6E3M2FN", 6, true, spec.FPEncodingFloat6E3M2EXT, 2, numbersOnly},
	{"f4E2M1FN", 4, true, spec.FPEncodingFloat4E2M1EXT, 1, numbersOnly},
	{"f8E8M0FNU", 8, true, spec.FPEncodingFloat8UnsignedE8M0EXT, 0, oneNaN},
}

// FloatNamed returns the format that MLIR spells name, or nil.
func FloatNamed(name string) *FloatFormat {
	for i := range floatFormats {
		if floatFormats[i].Name == name {
			return &floatFormats[i]
		}
	}
	return nil
}

// FloatOf returns the format of an OpTypeFloat, or nil if MLIR has none for it.
func FloatOf(width int, encoded bool, encoding spec.FPEncoding) *FloatFormat {
	for i := range floatFormats {
		if f := &floatFormats[i]; f.Width == width && f.Encoded == encoded && (!encoded || f.Encoding == encoding) {
			return f
		}
	}
	return nil
}

// isScale reports whether the format holds powers of two alone, with no sign and no zero.
func (f *FloatFormat) isScale() bool { return f.fraction == 0 }

const scaleBias = 127

func (f *FloatFormat) signBit() uint64 { return 1 << (f.Width - 1) }

// leastExponent returns the power of two that is the smallest positive number.
func (f *FloatFormat) leastExponent() int { return 2 - 1<<(f.Width-f.fraction-2) - f.fraction }

// largest returns the bits of the largest finite number.
func (f *FloatFormat) largest() uint64 {
	switch f.top {
	case infinities:
		return f.signBit() - 1<<f.fraction - 1
	case oneNaN:
		return f.signBit() - 2
	}
	return f.signBit() - 1
}

// Value returns the number that bits stand for, or NaN if that is not finite.
func (f *FloatFormat) Value(bits uint64) float64 {
	magnitude := bits &^ f.signBit()
	switch {
	case f.isScale() && bits < math.MaxUint8:
		return math.Ldexp(1, int(bits)-scaleBias)
	case f.isScale() || magnitude > f.largest():
		return math.NaN()
	case f.Width == 32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	steps := max(magnitude>>f.fraction, 1) - 1
	value := math.Ldexp(float64(magnitude-steps<<f.fraction), f.leastExponent()+int(steps))
	if magnitude != bits {
		return -value
	}
	return value
}

// Bits returns the number nearest to value, which is not NaN. What is too large becomes
// an infinity or, failing that, a NaN or the largest number.
func (f *FloatFormat) Bits(value float64) uint64 {
	switch {
	case f.Width == 64:
		return math.Float64bits(value)
	case f.Width == 32 && math.Abs(value) <= math.MaxFloat32:
		return uint64(math.Float32bits(float32(value)))
	case f.isScale():
		return uint64(min(max(math.Ilogb(value*4/3), -scaleBias), scaleBias+1) + scaleBias)
	}
	size := min(math.Abs(value), math.MaxFloat64)
	steps := max(math.Ilogb(size), f.leastExponent()+f.fraction) - f.leastExponent() - f.fraction
	bits := uint64(steps)<<f.fraction + uint64(math.RoundToEven(math.Ldexp(size, -f.leastExponent()-steps)))
	bits = min(bits, f.largest()+1, f.signBit()-1)
	if math.Signbit(value) {
		bits |= f.signBit()
	}
	return bits
}

// IsSigned reports whether the format has negative numbers and a zero.
func (f *FloatFormat) IsSigned() bool { return !f.isScale() }

// Range returns the least and the greatest positive number of the format.
func (f *FloatFormat) Range() (least, greatest float64) {
	if f.isScale() {
		return f.Value(0), f.Value(math.MaxUint8 - 1)
	}
	return f.Value(1), f.Value(f.largest())
}

// Holds reports whether [FloatFormat.Bits] does no more to value than round it.
func (f *FloatFormat) Holds(value float64) bool {
	least, greatest := f.Range()
	size, nearest := math.Abs(value), math.Abs(f.Value(f.Bits(value)))
	switch {
	case f.isScale():
		return value > least/2 && !math.IsNaN(nearest)
	case size > greatest && f.top == numbersOnly:
		return size-greatest < (greatest-f.Value(f.largest()-1))/2
	}
	return nearest > 0 || size == 0
}
