package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerVectors(t *check.Table) {
	vector := shape.Either(shape.Of(spec.OpTypeVector), shape.Of(spec.OpTypeVectorIdEXT))
	t.On(shape.Signature(shape.Scalar, shape.Scalar.Vector().Like(result, shape.Component), shape.Int), spec.OpVectorExtractDynamic)
	t.On(shape.Signature(vector, likeResult, shape.ComponentOf(result), shape.Int), spec.OpVectorInsertDynamic)
	t.On(shape.Signature(vector, vector.Like(result, shape.Component), vector.Like(result, shape.Component)), spec.OpVectorShuffle)
	t.On(checkShuffle, spec.OpVectorShuffle)
	t.On(computable, spec.OpVectorExtractDynamic, spec.OpVectorInsertDynamic, spec.OpVectorShuffle)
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
