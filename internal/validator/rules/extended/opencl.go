package extended

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// The lengths of OpenCL C's vectors.
var kernelLanes = []uint32{2, 3, 4, 8, 16}

var (
	kernelFloats  = shape.Float.OrVector(kernelLanes...)
	kernelInts    = shape.Int.OrVector(kernelLanes...)
	kernelNumbers = shape.Number.OrVector(kernelLanes...)
	writable      = []spec.StorageClass{spec.StorageClassGeneric, spec.StorageClassCrossWorkgroup, spec.StorageClassWorkgroup, spec.StorageClassFunction}
)

func registerOpenCL(s set) {
	s.on(alike(kernelFloats), `acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi
		erfc erf exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod hypot lgamma log log2 log10 log1p logb mad maxmag minmag
		nextafter pow powr remainder rint round rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma trunc
		half_cos half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr half_recip half_rsqrt half_sin
		half_sqrt half_tan native_cos native_divide native_exp native_exp2 native_exp10 native_log native_log2 native_log10
		native_powr native_recip native_rsqrt native_sin native_sqrt native_tan
		fclamp degrees fmax_common fmin_common mix radians step smoothstep sign`)
	exponents := shape.I32.OrVector().Like(result, shape.Lanes)
	s.on(shape.Signature(kernelFloats, likeResult, shape.PointerTo(likeResult).In(writable...)), "fract modf sincos")
	s.on(shape.Signature(kernelFloats, likeResult, shape.PointerTo(exponents).In(writable...)), "frexp lgamma_r")
	s.on(shape.Signature(kernelFloats, likeResult, likeResult, shape.PointerTo(exponents).In(writable...)), "remquo")
	s.on(shape.Signature(shape.I32.OrVector(kernelLanes...), floats.Like(result, shape.Lanes)), "ilogb")
	s.on(shape.Signature(kernelFloats, likeResult, exponents), "ldexp pown rootn")
	s.on(shape.Signature(kernelFloats, ints.Like(result, shape.Lanes|shape.Width)), "nan")

	s.on(alike(kernelInts), `s_abs u_abs s_abs_diff u_abs_diff s_add_sat u_add_sat s_hadd u_hadd s_rhadd u_rhadd s_clamp u_clamp clz ctz
		s_mad_hi u_mad_hi s_mad_sat u_mad_sat s_max u_max s_min u_min s_mul_hi u_mul_hi rotate s_sub_sat u_sub_sat popcount`)
	s.on(alike(kernelInts.Bits(32)), "s_mad24 u_mad24 s_mul24 u_mul24")
	s.on(shape.Signature(kernelInts.Bits(16, 32, 64), ints.Like(result, shape.Lanes), shape.Same(0)), "s_upsample u_upsample")
	s.on(checkUpsample, "s_upsample u_upsample")

	points := shape.Float.OrVector(2, 3, 4)
	s.on(alike(shape.Float.Vector(3, 4)), "cross")
	s.on(shape.Signature(shape.Float, points.Like(result, shape.Component), shape.Same(0)), "distance fast_distance length fast_length")
	s.on(alike(points), "normalize fast_normalize")

	s.on(alike(kernelNumbers), "bitselect")
	s.on(shape.Signature(kernelNumbers, likeResult, likeResult, ints.Like(result, shape.Lanes|shape.Width)), "select")
	shuffled := shape.Number.Vector(2, 4, 8, 16)
	mask := shape.Int.Vector().Like(result, shape.Lanes|shape.Width)
	s.on(shape.Signature(shuffled, shuffled.Like(result, shape.Component), mask), "shuffle")
	s.on(shape.Signature(shuffled, shuffled.Like(result, shape.Component), shape.Same(0), mask), "shuffle2")
}

func checkUpsample(c *check.Context, in *stream.Inst) {
	if whole, half := c.Type(in.Type), operandType(c, in, 0); whole.Width() != 2*half.Width() {
		c.Errorf(in, "the operands of %s must be half as wide as its result, %v, not %v", c.InstructionName(in), whole, half)
	}
}
