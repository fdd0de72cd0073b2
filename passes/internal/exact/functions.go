package exact

import (
	"math"
	"strings"
)

// function computes one lane of a componentwise op on floats. Where the specification gives a
// formula, each of its steps is rounded.
func (c calculator) function(name string, x, y, z float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) || math.IsNaN(z) {
		return refused
	}
	switch name {
	case "FNegate":
		return -x
	case "FAdd":
		return c.add(x, y)
	case "FSub":
		return c.sub(x, y)
	case "FMul", "VectorTimesScalar":
		return c.mul(x, y)
	case "FDiv":
		return c.div(x, y)

	// A device may compute these at once or by their formulas, so both must agree.
	case "FRem":
		return agreed(math.Mod(x, y), c.sub(x, c.mul(y, math.Trunc(c.div(x, y)))))
	case "FMod":
		rest := math.Mod(x, y)
		if rest != 0 && rest < 0 != (y < 0) {
			rest += y
		}
		return agreed(math.Copysign(rest, y), c.sub(x, c.mul(y, math.Floor(c.div(x, y)))))
	case "GL.Fma", "CL.fma", "CL.mad":
		return agreed(c.round(math.FMA(x, y, z)), c.add(c.mul(x, y), z))
	case "GL.Round":
		return agreed(math.Round(x), math.RoundToEven(x))

	case "GL.FAbs", "CL.fabs":
		return math.Abs(x)
	case "GL.FSign":
		return float64(truth(x > 0)) - float64(truth(x < 0))
	case "GL.Floor", "CL.floor":
		return math.Floor(x)
	case "GL.Ceil", "CL.ceil":
		return math.Ceil(x)
	case "GL.Trunc", "CL.trunc":
		return math.Trunc(x)
	case "GL.RoundEven", "CL.rint":
		return math.RoundToEven(x)
	case "CL.round":
		return math.Round(x)
	case "CL.copysign":
		return math.Copysign(x, y)
	case "GL.Fract":
		return c.sub(x, math.Floor(x))
	case "GL.FMin", "GL.NMin", "CL.fmin":
		return min(x, y)
	case "GL.FMax", "GL.NMax", "CL.fmax":
		return max(x, y)
	case "GL.FClamp", "GL.NClamp", "CL.fclamp":
		return refusedUnless(y <= z, min(max(x, y), z))
	case "GL.Step", "CL.step":
		return float64(truth(y >= x))
	case "GL.FMix":
		return c.add(c.mul(x, c.sub(1, z)), c.mul(y, z))
	case "GL.SmoothStep":
		t := min(max(c.div(c.sub(z, x), c.sub(y, x)), 0), 1)
		return refusedUnless(x < y, c.mul(c.mul(t, t), c.sub(3, c.mul(2, t))))
	case "GL.Sqrt", "CL.sqrt":
		return c.round(math.Sqrt(x))
	}
	// The library's last digit is in doubt, which only a narrower format hides.
	if _, short, extended := strings.Cut(name, "."); extended && c.format != nil && c.format.Width < 64 {
		return c.round(elementary(strings.ToLower(short), x, y))
	}
	return refused
}

func agreed(x, y float64) float64 {
	return refusedUnless(math.Float64bits(x) == math.Float64bits(y), x)
}

// elementary takes the names that GLSL.std.450 and OpenCL.std share but for their case.
func elementary(name string, x, y float64) float64 {
	switch name {
	case "inversesqrt", "rsqrt":
		return 1 / math.Sqrt(x)
	case "radians":
		return x * (math.Pi / 180)
	case "degrees":
		return x * (180 / math.Pi)
	case "sin":
		return math.Sin(x)
	case "cos":
		return math.Cos(x)
	case "tan":
		return math.Tan(x)
	case "asin":
		return math.Asin(x)
	case "acos":
		return math.Acos(x)
	case "atan":
		return math.Atan(x)
	case "atan2":
		return refusedUnless(x != 0 || y != 0, math.Atan2(x, y))
	case "sinh":
		return math.Sinh(x)
	case "cosh":
		return math.Cosh(x)
	case "tanh":
		return math.Tanh(x)
	case "exp":
		return math.Exp(x)
	case "exp2":
		return math.Exp2(x)
	case "log":
		return math.Log(x)
	case "log2":
		return math.Log2(x)
	case "pow":
		return refusedUnless(x > 0 || x == 0 && y > 0, math.Pow(x, y))
	}
	return refused
}
