package dialect

import (
	"strings"

	"github.com/spvir/spvir/spec"
)

func clRow(name string) row {
	short, found := strings.CutPrefix(name, "CL.")
	if !found {
		return row{}
	}
	switch short {
	case "acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "cos", "cosh", "erf", "exp",
		"fabs", "floor", "log", "rint", "round", "rsqrt", "sin", "sinh", "sqrt", "tan", "tanh":
		return clOp(componentwise(name, floatOrVector, 1))
	case "atan2", "fmax", "fmin", "pow":
		return clOp(componentwise(name, floatOrVector, 2))
	case "fma", "mix":
		return clOp(componentwise(name, floatOrVector, 3))
	case "s_abs":
		return clOp(componentwise(name, intOrVector, 1))
	case "s_max", "s_min", "u_max", "u_min":
		return clOp(componentwise(name, intOrVector, 2))
	case "printf":
		return clOp(mlirOp(name, 0, value("format", pointerType), variadic(value("arguments", spirvType)))).
			returns(value("result", intType)).format("$format{ $arguments} attr-dict : type($format){, type($arguments)} -> type($result)")

	case "acospi", "asinpi", "atanpi", "cbrt", "cospi", "degrees", "erfc", "exp10", "exp2",
		"expm1", "fast_normalize", "lgamma", "log10", "log1p", "log2", "logb", "normalize", "radians", "sign", "sinpi", "tanpi",
		"tgamma", "trunc":
		return componentwise(name, floatOrVector, 1).extra()
	case "atan2pi", "copysign", "fdim", "fmax_common", "fmin_common", "fmod", "hypot",
		"maxmag", "minmag", "nextafter", "powr", "remainder", "step":
		return componentwise(name, floatOrVector, 2).extra()
	case "fclamp", "mad", "smoothstep":
		return componentwise(name, floatOrVector, 3).extra()
	case "half_cos", "half_exp", "half_exp10", "half_exp2", "half_log", "half_log10",
		"half_log2", "half_recip", "half_rsqrt", "half_sin", "half_sqrt", "half_tan", "native_cos", "native_exp", "native_exp10",
		"native_exp2", "native_log", "native_log10", "native_log2", "native_recip", "native_rsqrt", "native_sin", "native_sqrt", "native_tan":
		return componentwise(name, floatOrVector, 1).extra()
	case "half_divide", "half_powr", "native_divide", "native_powr":
		return componentwise(name, floatOrVector, 2).extra()
	case "clz", "ctz", "popcount", "u_abs":
		return componentwise(name, intOrVector, 1).extra()
	case "rotate", "s_abs_diff", "s_add_sat", "s_hadd", "s_mul24", "s_mul_hi", "s_rhadd",
		"s_sub_sat", "u_abs_diff", "u_add_sat", "u_hadd", "u_mul24", "u_mul_hi", "u_rhadd", "u_sub_sat":
		return componentwise(name, intOrVector, 2).extra()
	case "s_clamp", "s_mad24", "s_mad_hi", "s_mad_sat", "u_clamp", "u_mad24", "u_mad_hi", "u_mad_sat":
		return componentwise(name, intOrVector, 3).extra()
	case "bitselect":
		return componentwise(name, either(intOrVector, floatOrVector), 3).extra()
	case "cross":
		return crossProduct(name, 4).extra()
	case "distance", "fast_distance":
		return vectorDistance(name).extra()
	case "length", "fast_length":
		return vectorLength(name).extra()
	case "ldexp", "pown", "rootn":
		return scaledByExponent(name).extra()
	}
	return row{}
}

func clOp(r row) row { return extended(r, spec.CapabilityKernel) }
