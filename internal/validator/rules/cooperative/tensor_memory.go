package cooperative

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerTensorMemory(t *check.Table) {
	pointer := shape.Pointer.In(buffers...)
	t.On(shape.Signature(matrixKHR, pointer, shape.Same(result), tensorLayout), spec.OpCooperativeMatrixLoadTensorNV)
	t.On(shape.Signature(shape.Any, pointer, matrixKHR, tensorLayout), spec.OpCooperativeMatrixStoreTensorNV)
	t.On(checkAddressing, spec.OpCooperativeMatrixLoadTensorNV, spec.OpCooperativeMatrixStoreTensorNV)
}

// addressing is the grammar's TensorAddressingOperands.
type addressing uint32

const (
	hasView addressing = 1 << iota
	hasDecoder
	hasVectorDecoder
)

func checkAddressing(c *check.Context, in *stream.Inst) {
	at := checkAccess(c, in, 3)
	mask := addressing(in.Arg(at))
	if mask&hasView != 0 {
		at++
		shape.Expect(c, in, shape.Slot(at), tensorView)
	}
	if in.Type == 0 && mask&(hasDecoder|hasVectorDecoder) != 0 {
		c.Errorf(in, "only a load can have a function that decodes")
		return
	}
	if mask&hasDecoder != 0 {
		at++
		if f := callback(c, in, in.ID(at)); f.Exists() {
			checkDecoder(c, in, f, c.Type(in.Type).Element())
		}
	}
	if mask&hasVectorDecoder != 0 {
		checkVectorDecoder(c, in, mask, in.ID(at+1))
	}
}

func checkVectorDecoder(c *check.Context, in *stream.Inst, mask addressing, id stream.ID) {
	f, component := callback(c, in, id), c.Type(in.Type).Element()
	switch returned := c.Type(f.ID(0)); {
	case !f.Exists():
	case mask&hasDecoder == 0:
		c.Errorf(in, "DecodeVectorFunc needs DecodeFunc beside it")
	case !returned.IsVector() || returned.Element() != component || !slices.Contains([]uint32{0, 2, 4, 8}, returned.Lanes()):
		c.Errorf(in, "the DecodeVectorFunc must return a vector of 2, 4 or 8 of %v, not %v", component, returned).Notef(f.def, "the function")
	default:
		checkDecoder(c, in, f, returned)
	}
}

// checkDecoder wants the parameters to be a block, its coordinates, and those in it.
func checkDecoder(c *check.Context, in *stream.Inst, f function, returned stream.Type) {
	coordinates := shape.I32.Array()
	if count, known := c.Integer(c.TypeOf(in.ID(2)).ID(0)); known {
		coordinates = shape.I32.Array(uint32(count))
	}
	f.expect(c, in, returned, 3)
	f.expectShape(c, in, 0, shape.Pointer.In(spec.StorageClassPhysicalStorageBuffer))
	f.expectShape(c, in, 1, coordinates)
	f.expectShape(c, in, 2, coordinates)
}
