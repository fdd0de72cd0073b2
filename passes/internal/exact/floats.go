package exact

import (
	"math"
	"math/bits"
	"strings"

	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A calculator does IEEE 754 arithmetic in one format. It works in float64, which is so much
// wider than the narrower formats that rounding twice gives what rounding once would.
// A result that must not be folded is a NaN, and so is all that is computed from it.
type calculator struct {
	format      *spelling.FloatFormat
	leastNormal float64
	directed    bool
}

func newCalculator(format *spelling.FloatFormat, directed bool) calculator {
	if format == nil || !format.IsSigned() {
		return calculator{}
	}
	// One of 1 and 2 has an odd exponent, and neither has a fraction.
	fraction := min(bits.TrailingZeros64(format.Bits(1)), bits.TrailingZeros64(format.Bits(2)))
	return calculator{format, format.Value(1 << fraction), directed}
}

var refused = math.NaN()

func refusedUnless(holds bool, x float64) float64 {
	if holds {
		return x
	}
	return refused
}

func (e *Evaluator) calculatorFor(t *ir.Type) calculator {
	if t = componentOf(t); !t.IsFloat() {
		return calculator{}
	}
	return newCalculator(spelling.FloatOf(t.Width(), t.IsEncoded(), t.Spec().Encoding), e.Directed || t.IsEncoded())
}

// Float returns the number in every lane of a constant, or NaN if they differ or it is not normal.
func (e *Evaluator) Float(a *ir.Attr) float64 {
	if bits, known := constant.Uniform(a); known {
		return e.calculatorFor(a.Type()).read(bits)
	}
	return refused
}

// read returns a finite number that is not subnormal.
func (c calculator) read(bits uint64) float64 {
	if c.format == nil {
		return refused
	}
	x := c.format.Value(bits)
	return refusedUnless(x == 0 || math.Abs(x) >= c.leastNormal, x)
}

// nearest refuses what overflows or underflows.
func (c calculator) nearest(x float64) float64 {
	if math.IsNaN(x) || c.format == nil {
		return refused
	}
	rounded := c.read(c.format.Bits(x))
	return refusedUnless(x == 0 || math.Abs(x) >= c.leastNormal, rounded)
}

// round finishes an operation that may have lost digits in float64 already.
func (c calculator) round(x float64) float64 { return refusedUnless(!c.directed, c.nearest(x)) }

// convert finishes one that has not.
func (c calculator) convert(x float64) float64 {
	rounded := c.nearest(x)
	return refusedUnless(!c.directed || rounded == x, rounded)
}

func (c calculator) write(x float64) (uint64, bool) {
	if math.IsNaN(c.nearest(x)) {
		return 0, false
	}
	return c.format.Bits(x), true
}

func (c calculator) add(x, y float64) float64 { return c.round(x + y) }
func (c calculator) sub(x, y float64) float64 { return c.round(x - y) }
func (c calculator) mul(x, y float64) float64 { return c.round(x * y) }
func (c calculator) div(x, y float64) float64 { return c.round(x / y) }

func (e *Evaluator) withFloats(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	name, from := shortName(op), op.Operand(0).Type()
	in, out := e.calculatorFor(from), e.calculatorFor(op.Type())
	if value := out.geometry(name, op, constants); value != nil {
		return value
	}
	if strings.HasPrefix(name, "GL.Pack") || strings.HasPrefix(name, "GL.Unpack") {
		return e.repacked(name, op, constants[0])
	}
	if constant.Width(from) == 0 {
		return nil
	}
	width := constant.Width(op.Type())
	return lanewise(op, constants, func(lanes operands) (uint64, bool) {
		const mostExact = 1 << 53
		x := in.read(lanes[0])
		switch op.Opcode() {
		case spec.OpConvertUToF:
			return out.write(refusedUnless(lanes[0] <= mostExact, out.convert(float64(lanes[0]))))
		case spec.OpConvertSToF:
			n := constant.Signed(lanes[0], constant.Width(from))
			return out.write(refusedUnless(-mostExact <= n && n <= mostExact, out.convert(float64(n))))
		case spec.OpConvertFToU:
			return uint64(x), -1 < x && x < math.Ldexp(1, width)
		case spec.OpConvertFToS:
			return uint64(int64(x)), math.Abs(x) < math.Ldexp(1, width-1)
		case spec.OpFConvert:
			return out.write(out.convert(x))
		case spec.OpQuantizeToF16:
			return out.write(half().convert(x))
		}
		if op.Type().Scalar().IsBool() {
			return in.predicate(name, lanes[0], lanes[1])
		}
		if name == "GL.Ldexp" || name == "CL.ldexp" {
			const mostExponent = 126
			by := constant.Signed(lanes[1], constant.Width(op.Operand(1).Type()))
			return out.write(refusedUnless(max(by, -by) <= mostExponent, out.round(math.Ldexp(x, int(by)))))
		}
		return out.write(out.function(name, x, in.read(lanes[1]), in.read(lanes[2])))
	})
}

// half converts only what is exact, for instructions that leave the rounding to the device.
func half() calculator { return newCalculator(spelling.FloatNamed("f16"), true) }

// predicate computes a comparison or a test, which may see infinities and NaNs.
func (c calculator) predicate(name string, first, second uint64) (uint64, bool) {
	if c.format == nil || c.format.Encoded {
		return 0, false
	}
	var values [2]float64
	for i, bits := range [...]uint64{first, second} {
		switch values[i] = c.format.Value(bits); {
		case bits == c.format.Bits(math.Inf(1)):
			values[i] = math.Inf(1)
		case bits == c.format.Bits(math.Inf(-1)):
			values[i] = math.Inf(-1)
		case !math.IsNaN(values[i]) && math.IsNaN(c.read(bits)):
			return 0, false
		}
	}
	x, y := values[0], values[1]
	unordered := math.IsNaN(x) || math.IsNaN(y)
	relation, orUnordered := strings.CutPrefix(name, "FUnord")
	var holds bool
	switch strings.TrimPrefix(relation, "FOrd") {
	case "Equal":
		holds = x == y
	case "NotEqual", "LessOrGreater":
		holds = x < y || x > y
	case "LessThan":
		holds = x < y
	case "LessThanEqual":
		holds = x <= y
	case "GreaterThan":
		holds = x > y
	case "GreaterThanEqual":
		holds = x >= y
	case "IsNan", "Unordered":
		holds = unordered
	case "Ordered":
		holds = !unordered
	case "IsInf":
		holds = math.IsInf(x, 0)
	case "IsFinite":
		holds = !unordered && !math.IsInf(x, 0)
	default:
		return 0, false
	}
	return truth(holds || orUnordered && unordered), true
}
