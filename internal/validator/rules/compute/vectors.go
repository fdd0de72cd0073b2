package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerVectors(t *check.Table) {
	vector := shape.Scalar.Vector()
	alikeVector := vector.Like(result, shape.Component)
	t.On(unlessOfPointers(shape.Signature(shape.Scalar, alikeVector, shape.Int)), spec.OpVectorExtractDynamic)
	t.On(unlessOfPointers(shape.Signature(vector, likeResult, shape.ComponentOf(result), shape.Int)), spec.OpVectorInsertDynamic)
	t.On(unlessOfPointers(shape.Signature(vector, alikeVector, alikeVector)), spec.OpVectorShuffle)
	t.On(checkShuffle, spec.OpVectorShuffle)
	t.On(computable, spec.OpVectorExtractDynamic, spec.OpVectorInsertDynamic, spec.OpVectorShuffle)
}

// unlessOfPointers passes over the vectors of pointers that one of Intel's extensions allows.
func unlessOfPointers(rule check.Rule) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if t := c.TypeOf(in.ID(0)); !t.IsVector() || !t.Element().IsPointer() || t.Element() != c.Type(in.Type).Component() {
			rule(c, in)
		}
	}
}

const undefinedComponent = 0xFFFFFFFF

func checkShuffle(c *check.Context, in *stream.Inst) {
	t, picks := c.Type(in.Type), in.From(2)
	if lanes, known := t.Count(); known && lanes != uint64(len(picks)) {
		c.Errorf(in, "OpVectorShuffle picks %d components, but its result is %v", len(picks), t)
	}
	first, knownFirst := c.TypeOf(in.ID(0)).Count()
	second, knownSecond := c.TypeOf(in.ID(1)).Count()
	for _, pick := range picks {
		if knownFirst && knownSecond && pick != undefinedComponent && uint64(pick) >= first+second {
			c.Errorf(in, "OpVectorShuffle picks component %d, but its two vectors have %d together, numbered from 0", pick, first+second)
			return
		}
	}
}
