package specialize

import (
	"math"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// furtherFolds are those that specialization needs, and MLIR's canonicalizer lacks.
var furtherFolds = map[spec.Opcode]opdef.Folder{
	spec.OpUConvert:        foldResize,
	spec.OpSConvert:        foldResize,
	spec.OpFConvert:        foldExactFloat,
	spec.OpQuantizeToF16:   foldExactFloat,
	spec.OpVectorShuffle:   foldShuffle,
	spec.OpCompositeInsert: foldInsert,
}

func foldResize(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	return nil, constant.Zip(op.Type(), constants[0], constants[0], func(x, _ uint64) (uint64, bool) {
		if op.Opcode() == spec.OpSConvert {
			x = uint64(constant.Signed(x, constant.Width(op.Operand(0).Type())))
		}
		return x, true
	})
}

func floatFormat(t *ir.Type) *spelling.FloatFormat {
	if !t.IsFloat() {
		return nil
	}
	return spelling.FloatOf(t.Width(), t.IsEncoded(), t.Spec().Encoding)
}

func foldExactFloat(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	from, to := floatFormat(op.Operand(0).Type().Scalar()), floatFormat(op.Type().Scalar())
	if from == nil || to == nil {
		return nil, nil
	}
	via := to
	if op.Opcode() == spec.OpQuantizeToF16 {
		via = spelling.FloatNamed("f16")
	}
	return nil, constant.Zip(op.Type(), constants[0], constants[0], func(x, _ uint64) (uint64, bool) {
		const leastNormalHalf = 0x1p-14 // a device may flush what is smaller
		value := from.Value(x)
		if math.IsNaN(value) || value != 0 && math.Abs(value) < leastNormalHalf {
			return 0, false
		}
		return to.Bits(value), via.Value(via.Bits(value)) == value
	})
}

func foldShuffle(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	selectors, first := op.Attr("components").Elems(), op.Operand(0).Type().Len()
	if int64(len(selectors)) != op.Type().Len() {
		return nil, nil // a vector whose length is an id
	}
	return nil, constant.Build(op.Type(), func(i int64) (uint64, bool) {
		switch index := selectors[i].Int(); {
		case index < 0:
			return 0, true // undefined, so any value will do
		case index < first:
			return constant.Lane(constants[0], index)
		default:
			return constant.Lane(constants[1], index-first)
		}
	})
}

func foldInsert(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	if constants[0] == nil || constants[1] == nil {
		return nil, nil
	}
	return nil, constant.Insert(constants[1], op.Type(), op.Attr("indices").Elems(), constants[0])
}
