package dialect

import "github.com/spvir/spvir/spec"

func init() {
	cl := &extendedSet{"CL.", needing(spec.CapabilityKernel)}

	cl.define(componentwise(floatOrVector, 1), "acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "cos", "cosh", "erf", "exp",
		"fabs", "floor", "log", "rint", "round", "rsqrt", "sin", "sinh", "sqrt", "tan", "tanh")
	cl.define(componentwise(floatOrVector, 2), "atan2", "fmax", "fmin", "pow")
	cl.define(componentwise(floatOrVector, 3), "fma", "mix")
	cl.define(componentwise(intOrVector, 1), "s_abs")
	cl.define(componentwise(intOrVector, 2), "s_max", "s_min", "u_max", "u_min")
	define(cl.mlirRow(mlirOp("printf", 0, value("format", pointerType), variadic(value("arguments", spirvType)))).
		returns(value("result", intType)).format("$format{ $arguments} attr-dict : type($format){, type($arguments)} -> type($result)"))

	cl.defineExtra(componentwise(floatOrVector, 1), "acospi", "asinpi", "atanpi", "cbrt", "cospi", "degrees", "erfc", "exp10", "exp2",
		"expm1", "fast_normalize", "lgamma", "log10", "log1p", "log2", "logb", "normalize", "radians", "sign", "sinpi", "tanpi",
		"tgamma", "trunc")
	cl.defineExtra(componentwise(floatOrVector, 2), "atan2pi", "copysign", "fdim", "fmax_common", "fmin_common", "fmod", "hypot",
		"maxmag", "minmag", "nextafter", "powr", "remainder", "step")
	cl.defineExtra(componentwise(floatOrVector, 3), "fclamp", "mad", "smoothstep")
	cl.defineExtra(componentwise(floatOrVector, 1), "half_cos", "half_exp", "half_exp10", "half_exp2", "half_log", "half_log10",
		"half_log2", "half_recip", "half_rsqrt", "half_sin", "half_sqrt", "half_tan", "native_cos", "native_exp", "native_exp10",
		"native_exp2", "native_log", "native_log10", "native_log2", "native_recip", "native_rsqrt", "native_sin", "native_sqrt", "native_tan")
	cl.defineExtra(componentwise(floatOrVector, 2), "half_divide", "half_powr", "native_divide", "native_powr")
	cl.defineExtra(componentwise(intOrVector, 1), "clz", "ctz", "popcount", "u_abs")
	cl.defineExtra(componentwise(intOrVector, 2), "rotate", "s_abs_diff", "s_add_sat", "s_hadd", "s_mul24", "s_mul_hi", "s_rhadd",
		"s_sub_sat", "u_abs_diff", "u_add_sat", "u_hadd", "u_mul24", "u_mul_hi", "u_rhadd", "u_sub_sat")
	cl.defineExtra(componentwise(intOrVector, 3), "s_clamp", "s_mad24", "s_mad_hi", "s_mad_sat", "u_clamp", "u_mad24", "u_mad_hi", "u_mad_sat")
	cl.defineExtra(componentwise(either(intOrVector, floatOrVector), 3), "bitselect")
	cl.defineExtra(crossProduct(4), "cross")
	cl.defineExtra(vectorDistance, "distance", "fast_distance")
	cl.defineExtra(vectorLength, "length", "fast_length")
	cl.defineExtra(scaledByExponent, "ldexp", "pown", "rootn")
}
