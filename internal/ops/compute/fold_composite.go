package compute

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func foldSelect(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	switch condition := constants[0]; {
	case isEverywhere(condition, allOnes) || op.Operand(1) == op.Operand(2):
		return op.Operand(1), nil
	case isEverywhere(condition, 0):
		return op.Operand(2), nil
	case condition == nil:
		return nil, nil
	}
	return nil, constant.Build(op.Type(), func(i int64) (uint64, bool) {
		chosen, known := constant.Lane(constants[0], i)
		lane, ok := constant.Lane(constants[2-chosen&1], i)
		return lane, known && ok
	})
}

func foldExtract(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr) {
	indices := op.Attr("indices").Elems()
	if constants[0] != nil {
		return nil, constant.Extract(constants[0], TypeAt(op, 0), indices)
	}
	return partPutAt(op.Operand(0), indices), nil
}

// partPutAt returns the value that was inserted or constructed at indices, or nil.
func partPutAt(composite *ir.Value, indices []*ir.Attr) *ir.Value {
	const mostInserts = 64 // keeps many extractions from one long chain linear
	for range mostInserts {
		insert := opdef.PlainSource(composite, spec.OpCompositeInsert)
		if insert == nil {
			break
		}
		at := insert.Attr("indices").Elems()
		if slices.Equal(at, indices) {
			return insert.Operand(0)
		}
		if shared := min(len(at), len(indices)); slices.Equal(at[:shared], indices[:shared]) {
			return nil // one part lies inside the other
		}
		composite = insert.Operand(1)
	}
	construct := opdef.PlainSource(composite, spec.OpCompositeConstruct)
	if construct == nil || len(indices) > 1 || int64(construct.NumOperands()) != composite.Type().Len() {
		return nil
	}
	return construct.Operand(int(indices[0].Bits()))
}
