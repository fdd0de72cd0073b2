package compute

import (
	"strings"

	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/spec"
)

func clRow(name string) Row {
	short, found := strings.CutPrefix(name, "CL.")
	if !found {
		return Row{}
	}
	switch short {
	case "acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "cos", "cosh", "erf", "exp",
		"fabs", "floor", "log", "rint", "round", "rsqrt", "sin", "sinh", "sqrt", "tan", "tanh":
		return clOp(componentwise(name, FloatOrVector, 1))
	case "atan2", "fmax", "fmin", "pow":
		return clOp(componentwise(name, FloatOrVector, 2))
	case "fma", "mix":
		return clOp(componentwise(name, FloatOrVector, 3))
	case "s_abs":
		return clOp(componentwise(name, IntOrVector, 1))
	case "s_max", "s_min", "u_max", "u_min":
		return clOp(componentwise(name, IntOrVector, 2))
	case "printf":
		return clOp(MlirOp(name, 0, Value("format", PointerType), Variadic(Value("arguments", SpirvType)))).
			Returns(Value("result", IntType)).Format("$format{ $arguments} attr-dict : type($format){, type($arguments)} -> type($result)")

	case "acospi", "asinpi", "atanpi", "cbrt", "cospi", "degrees", "erfc", "exp10", "exp2",
		"expm1", "fast_normalize", "lgamma", "log10", "log1p", "log2", "logb", "normalize", "radians", "sign", "sinpi", "tanpi",
		"tgamma", "trunc":
		return componentwise(name, FloatOrVector, 1).Extra()
	case "atan2pi", "copysign", "fdim", "fmax_common", "fmin_common", "fmod", "hypot",
		"maxmag", "minmag", "nextafter", "powr", "remainder", "step":
		return componentwise(name, FloatOrVector, 2).Extra()
	case "fclamp", "mad", "smoothstep":
		return componentwise(name, FloatOrVector, 3).Extra()
	case "half_cos", "half_exp", "half_exp10", "half_exp2", "half_log", "half_log10",
		"half_log2", "half_recip", "half_rsqrt", "half_sin", "half_sqrt", "half_tan", "native_cos", "native_exp", "native_exp10",
		"native_exp2", "native_log", "native_log10", "native_log2", "native_recip", "native_rsqrt", "native_sin", "native_sqrt", "native_tan":
		return componentwise(name, FloatOrVector, 1).Extra()
	case "half_divide", "half_powr", "native_divide", "native_powr":
		return componentwise(name, FloatOrVector, 2).Extra()
	case "clz", "ctz", "popcount", "u_abs":
		return componentwise(name, IntOrVector, 1).Extra()
	case "rotate", "s_abs_diff", "s_add_sat", "s_hadd", "s_mul24", "s_mul_hi", "s_rhadd",
		"s_sub_sat", "u_abs_diff", "u_add_sat", "u_hadd", "u_mul24", "u_mul_hi", "u_rhadd", "u_sub_sat":
		return componentwise(name, IntOrVector, 2).Extra()
	case "s_clamp", "s_mad24", "s_mad_hi", "s_mad_sat", "u_clamp", "u_mad24", "u_mad_hi", "u_mad_sat":
		return componentwise(name, IntOrVector, 3).Extra()
	case "bitselect":
		return componentwise(name, Either(IntOrVector, FloatOrVector), 3).Extra()
	case "cross":
		return crossProduct(name, 4).Extra()
	case "distance", "fast_distance":
		return vectorDistance(name).Extra()
	case "length", "fast_length":
		return vectorLength(name).Extra()
	case "ldexp", "pown", "rootn":
		return scaledByExponent(name).Extra()
	}
	return Row{}
}

func clOp(r Row) Row { return extended(r, spec.CapabilityKernel) }
