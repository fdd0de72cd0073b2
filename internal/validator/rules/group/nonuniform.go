package group

import (
	"math/bits"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

var clusterSize = shape.Unsigned.Constant()

func registerNonUniform(t *check.Table) {
	t.On(scoped(shape.Bool, shape.Bool), spec.OpGroupNonUniformElect, spec.OpGroupNonUniformAll, spec.OpGroupNonUniformAny)
	t.On(scoped(shape.Bool, values), spec.OpGroupNonUniformAllEqual)
	t.On(shape.Signature(shape.Bool, shape.Bool), spec.OpGroupNonUniformQuadAllKHR, spec.OpGroupNonUniformQuadAnyKHR)
	t.On(shape.Signature(ballot, values), spec.OpGroupNonUniformPartitionEXT)

	t.On(scoped(values, same, shape.Unsigned), spec.OpGroupNonUniformBroadcastFirst, spec.OpGroupNonUniformBroadcast,
		spec.OpGroupNonUniformShuffle, spec.OpGroupNonUniformShuffleXor, spec.OpGroupNonUniformShuffleUp, spec.OpGroupNonUniformShuffleDown,
		spec.OpGroupNonUniformQuadBroadcast)
	t.On(checkFixedLane, spec.OpGroupNonUniformBroadcast, spec.OpGroupNonUniformQuadBroadcast)
	t.On(scoped(values, same, shape.Unsigned.Constant()), spec.OpGroupNonUniformQuadSwap)
	t.On(scoped(values, same, shape.Unsigned), spec.OpGroupNonUniformRotateKHR)
	t.On(checkClusterSize, spec.OpGroupNonUniformRotateKHR)

	t.On(scoped(ballot, shape.Bool), spec.OpGroupNonUniformBallot)
	t.On(scoped(shape.Bool, ballot, shape.Unsigned), spec.OpGroupNonUniformInverseBallot, spec.OpGroupNonUniformBallotBitExtract)
	t.On(scoped(shape.Unsigned, ballot), spec.OpGroupNonUniformBallotFindLSB, spec.OpGroupNonUniformBallotFindMSB)
	t.On(scoped(shape.Unsigned, shape.Skip, ballot), spec.OpGroupNonUniformBallotBitCount)
	t.On(checkBitCount, spec.OpGroupNonUniformBallotBitCount)

	reduce := func(result shape.Shape, opcodes ...spec.Opcode) {
		t.On(scoped(result, shape.Skip, same), opcodes...)
		t.On(checkReduction, opcodes...)
	}
	reduce(ints, spec.OpGroupNonUniformIAdd, spec.OpGroupNonUniformIMul, spec.OpGroupNonUniformSMin, spec.OpGroupNonUniformSMax,
		spec.OpGroupNonUniformBitwiseAnd, spec.OpGroupNonUniformBitwiseOr, spec.OpGroupNonUniformBitwiseXor)
	reduce(shape.Unsigned.OrVector(), spec.OpGroupNonUniformUMin, spec.OpGroupNonUniformUMax)
	reduce(floats, spec.OpGroupNonUniformFAdd, spec.OpGroupNonUniformFMul, spec.OpGroupNonUniformFMin, spec.OpGroupNonUniformFMax)
	reduce(bools, spec.OpGroupNonUniformLogicalAnd, spec.OpGroupNonUniformLogicalOr, spec.OpGroupNonUniformLogicalXor)
}

func checkFixedLane(c *check.Context, in *stream.Inst) {
	if c.Version() < spec.V1_5 && !c.Def(in.ID(2)).IsConstant() {
		c.Errorf(in, "before SPIR-V 1.5, the invocation that %v reads must be a constant, but %v is not", in.Opcode, in.ID(2))
	}
}

func checkBitCount(c *check.Context, in *stream.Inst) {
	if operation := spec.GroupOperation(in.Arg(1)); c.Vulkan() && operation > spec.GroupOperationExclusiveScan {
		c.Errorf(in, "in Vulkan, %v takes Reduce, InclusiveScan or ExclusiveScan, not %v", in.Opcode, operation).
			VUID("StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685")
	}
}

func checkReduction(c *check.Context, in *stream.Inst) {
	switch operation := spec.GroupOperation(in.Arg(1)); {
	case len(in.Args) == 3 && operation == spec.GroupOperationClusteredReduce:
		c.Errorf(in, "ClusteredReduce needs a cluster size after the value")
	case operation <= spec.GroupOperationClusteredReduce:
		if len(in.Args) > 3 {
			shape.Expect(c, in, 3, clusterSize)
		}
	case len(in.Args) == 3:
		c.Errorf(in, "%v needs a ballot after the value", operation)
	default:
		shape.Expect(c, in, 3, shape.Int.Vector(4))
	}
}

func checkClusterSize(c *check.Context, in *stream.Inst) {
	if len(in.Args) < 4 || !shape.Expect(c, in, 3, clusterSize) {
		return
	}
	if size, known := c.Integer(in.ID(3)); known && bits.OnesCount64(size) != 1 {
		c.Errorf(in, "the cluster size %d is no power of two", size)
	}
}
