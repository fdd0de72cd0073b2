package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerVectors(t *check.Table) {
	vector := shape.Of(spec.OpTypeVectorIdEXT)
	pointer := shape.Pointer.In(buffers...)
	offset, known, stride := shape.Int.Bits(32, 64), shape.I32.Constant(), shape.Int
	transpose := shape.Bool.Constant()
	t.On(shape.Signature(vector, pointer, offset), spec.OpCooperativeVectorLoadNV)
	t.On(shape.Signature(shape.Any, pointer, offset, vector), spec.OpCooperativeVectorStoreNV)
	t.On(shape.Signature(shape.Any, pointer, offset, vector), spec.OpCooperativeVectorReduceSumAccumulateNV)
	t.On(shape.Signature(shape.Any, pointer, offset, vector, vector.Like(2, shape.Component), shape.I32, shape.I32, shape.I32), spec.OpCooperativeVectorOuterProductAccumulateNV)
	t.On(pointsToArray(0), spec.OpCooperativeVectorLoadNV, spec.OpCooperativeVectorStoreNV, spec.OpCooperativeVectorReduceSumAccumulateNV,
		spec.OpCooperativeVectorOuterProductAccumulateNV)
	t.On(accesses(2), spec.OpCooperativeVectorLoadNV)
	t.On(accesses(3), spec.OpCooperativeVectorStoreNV)

	t.On(shape.Signature(vector, shape.Number.Vector(), known, pointer, offset, known, known, known, known, transpose, stride), spec.OpCooperativeVectorMatrixMulNV)
	t.On(shape.Signature(vector, shape.Number.Vector(), known, pointer, offset, known, pointer, offset, known, known, known, known, transpose, stride),
		spec.OpCooperativeVectorMatrixMulAddNV)
	t.On(shape.Signature(shape.Either(shape.I32.Vector(), shape.Float.Bits(16, 32).Vector())), spec.OpCooperativeVectorMatrixMulNV, spec.OpCooperativeVectorMatrixMulAddNV)
	t.On(pointsToArray(2), spec.OpCooperativeVectorMatrixMulNV, spec.OpCooperativeVectorMatrixMulAddNV)
	t.On(pointsToArray(5), spec.OpCooperativeVectorMatrixMulAddNV)
	t.On(checkProductSizes(5), spec.OpCooperativeVectorMatrixMulNV)
	t.On(checkProductSizes(8), spec.OpCooperativeVectorMatrixMulAddNV)
}

var vectorData = shape.Number.OrVector()

func pointsToArray(slot shape.Slot) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		t := c.TypeOf(in.ID(int(slot)))
		if array := t.Pointee(); expectPointer(c, in, slot) && (!array.IsArray() || !vectorData.Holds(array.Element())) {
			c.Errorf(in, "%v needs a pointer to an array of numbers or of vectors of them, not %v", in.Opcode, t)
		}
	}
}

// The values of ComponentType by which one component of a vector holds four.
const signedBytesPacked, unsignedBytesPacked = 1000491000, 1000491001

// checkProductSizes takes the place of M, the matrix's rows; K, its columns, follows.
func checkProductSizes(m int) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		product, input := c.Type(in.Type), c.TypeOf(in.ID(0))
		interpretation, known := c.Integer(in.ID(1))
		packed := !known || interpretation == signedBytesPacked || interpretation == unsignedBytesPacked
		if height, _ := c.Integer(in.ID(m)); shape.Differ(c, product.ID(1), in.ID(m)) {
			c.Errorf(in, "M of %v is %d, but its result is %v", in.Opcode, height, product)
		}
		if width, known := c.Integer(in.ID(m + 1)); known && !packed && input.Lanes() != 0 && uint64(input.Lanes()) != width {
			c.Errorf(in, "K of %v is %d, but its input is %v", in.Opcode, width, input)
		}
	}
}
