package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

var (
	tensorLayout = shape.Of(spec.OpTypeTensorLayoutNV)
	tensorView   = shape.Of(spec.OpTypeTensorViewNV)
)

func registerLayouts(t *check.Table) {
	t.On(shape.Signature(shape.Any, shape.I32, shape.I32), spec.OpTypeTensorLayoutNV)
	t.On(shape.Signature(shape.Any, shape.I32, shape.Bool, shape.I32.Repeated()), spec.OpTypeTensorViewNV)
	t.On(checkDimensions, spec.OpTypeTensorLayoutNV, spec.OpTypeTensorViewNV)
	t.On(checkClampMode, spec.OpTypeTensorLayoutNV)
	t.On(checkPermutation, spec.OpTypeTensorViewNV)

	t.On(shape.Signature(tensorLayout, shape.Same(result), shape.I32.Repeated()), spec.OpCreateTensorLayoutNV, spec.OpTensorLayoutSetDimensionNV,
		spec.OpTensorLayoutSetStrideNV, spec.OpTensorLayoutSetBlockSizeNV, spec.OpTensorLayoutSliceNV, spec.OpTensorLayoutSetClampValueNV)
	t.On(shape.Signature(tensorView, shape.Same(result), shape.I32.Repeated()), spec.OpCreateTensorViewNV, spec.OpTensorViewSetDimensionNV,
		spec.OpTensorViewSetStrideNV, spec.OpTensorViewSetClipNV)
	t.On(perDimension(1), spec.OpTensorLayoutSetDimensionNV, spec.OpTensorLayoutSetStrideNV, spec.OpTensorLayoutSetBlockSizeNV,
		spec.OpTensorViewSetDimensionNV, spec.OpTensorViewSetStrideNV)
	t.On(perDimension(2), spec.OpTensorLayoutSliceNV)
}

const mostDimensions = 5

func checkDimensions(c *check.Context, in *stream.Inst) {
	if count, known := c.Integer(in.ID(0)); known && (count == 0 || count > mostDimensions) {
		c.Errorf(in, "%v has from 1 to %d dimensions, not %d", in.Opcode, mostDimensions, int64(count))
	}
}

func checkClampMode(c *check.Context, in *stream.Inst) {
	if mode, known := c.Integer(in.ID(1)); known && spec.KindTensorClampMode.Lookup(uint32(mode)) == nil {
		c.Errorf(in, "%d is no clamp mode of a tensor layout", int64(mode))
	}
}

func checkPermutation(c *check.Context, in *stream.Inst) {
	order := in.From(2)
	if count, known := c.Integer(in.ID(0)); known && count != uint64(len(order)) {
		c.Errorf(in, "the view has %d dimensions, but its permutation lists %d", count, len(order))
	}
	var seen uint64
	for _, id := range order {
		if dimension, known := c.Integer(stream.ID(id)); known {
			if dimension >= uint64(len(order)) || seen&(1<<dimension) != 0 {
				c.Errorf(in, "the permutation of a view lists each dimension from 0 to %d once, so %d is out of place", len(order)-1, int64(dimension))
			}
			seen |= 1 << dimension
		}
	}
}

func perDimension(values uint64) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if count, known := c.Integer(c.Type(in.Type).ID(0)); known && count*values != uint64(len(in.Args)-1) {
			c.Errorf(in, "%v takes %d values for %d dimensions, not %d", in.Opcode, count*values, count, len(in.Args)-1)
		}
	}
}
