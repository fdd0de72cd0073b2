package group

import (
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// registerVendors adds the subgroup instructions of extensions, which take no scope.
func registerVendors(t *check.Table) {
	sign, none := shape.Signature, shape.Any
	t.On(sign(shape.I32.Vector(4), shape.Bool), spec.OpSubgroupBallotKHR)
	t.On(sign(shape.Bool, shape.Bool), spec.OpSubgroupAllKHR, spec.OpSubgroupAnyKHR)
	t.On(sign(shape.Bool, values), spec.OpSubgroupAllEqualKHR)
	t.On(sign(values, same, shape.Int), spec.OpSubgroupFirstInvocationKHR, spec.OpSubgroupReadInvocationKHR)

	t.On(sign(values, same, shape.I32), spec.OpSubgroupShuffleINTEL, spec.OpSubgroupShuffleXorINTEL)
	t.On(sign(values, same, same, shape.I32), spec.OpSubgroupShuffleDownINTEL, spec.OpSubgroupShuffleUpINTEL)

	image, point := shape.Of(spec.OpTypeImage), shape.Int.Vector(2)
	t.On(sign(numbers, shape.Pointer, numbers), spec.OpSubgroupBlockReadINTEL, spec.OpSubgroupBlockWriteINTEL)
	t.On(sign(numbers, image, ints, numbers), spec.OpSubgroupImageBlockReadINTEL, spec.OpSubgroupImageBlockWriteINTEL)
	t.On(sign(numbers, image, ints, shape.Int, shape.Int, numbers), spec.OpSubgroupImageMediaBlockReadINTEL, spec.OpSubgroupImageMediaBlockWriteINTEL)
	t.On(sign(none, shape.Pointer, shape.Int), spec.OpSubgroupBlockPrefetchINTEL)

	fixed := shape.I32.Constant()
	t.On(sign(none, fixed, fixed, fixed, fixed, shape.Pointer, shape.Int, shape.Int, shape.Int, point, shape.Pointer),
		spec.OpSubgroup2DBlockLoadINTEL, spec.OpSubgroup2DBlockLoadTransformINTEL, spec.OpSubgroup2DBlockLoadTransposeINTEL, spec.OpSubgroup2DBlockPrefetchINTEL)
	t.On(sign(none, fixed, fixed, fixed, fixed, shape.Pointer, shape.Pointer, shape.Int, shape.Int, shape.Int, point), spec.OpSubgroup2DBlockStoreINTEL)
	t.On(sign(numbers, fixed, numbers, numbers, numbers), spec.OpSubgroupMatrixMultiplyAccumulateINTEL)
}
