package group

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerPipes(t *check.Table) {
	sign, none, i32 := shape.Signature, shape.Any, shape.I32
	pipe, reservation, packet := shape.Of(spec.OpTypePipe), shape.Of(spec.OpTypeReserveId), shape.Pointer.In(spec.StorageClassGeneric)
	reads, writes := pipeEnd(spec.AccessQualifierReadOnly), pipeEnd(spec.AccessQualifierWriteOnly)
	pair := func(rule check.Rule, read, write spec.Opcode) {
		t.On(rule, read, write)
		t.On(reads, read)
		t.On(writes, write)
	}
	pair(sign(i32, pipe, packet, i32, i32), spec.OpReadPipe, spec.OpWritePipe)
	pair(sign(none, pipe, shape.Pointer, i32, i32), spec.OpReadPipeBlockingALTERA, spec.OpWritePipeBlockingALTERA)
	pair(sign(i32, pipe, reservation, i32, packet, i32, i32), spec.OpReservedReadPipe, spec.OpReservedWritePipe)
	pair(sign(reservation, pipe, i32, i32, i32), spec.OpReserveReadPipePackets, spec.OpReserveWritePipePackets)
	pair(sign(none, pipe, reservation, i32, i32), spec.OpCommitReadPipe, spec.OpCommitWritePipe)
	pair(scoped(reservation, pipe, i32, i32, i32), spec.OpGroupReserveReadPipePackets, spec.OpGroupReserveWritePipePackets)
	pair(scoped(none, pipe, reservation, i32, i32), spec.OpGroupCommitReadPipe, spec.OpGroupCommitWritePipe)
	t.On(checkTypedPointers, spec.OpReadPipe, spec.OpWritePipe, spec.OpReservedReadPipe, spec.OpReservedWritePipe)
	t.On(sign(shape.Bool, reservation), spec.OpIsValidReserveId)
	t.On(sign(i32, pipe, i32, i32), spec.OpGetNumPipePackets, spec.OpGetMaxPipePackets)
	t.On(pipeEnd(spec.AccessQualifierReadOnly, spec.AccessQualifierWriteOnly), spec.OpGetNumPipePackets, spec.OpGetMaxPipePackets)

	storage := shape.Of(spec.OpTypePipeStorage)
	t.On(sign(storage), spec.OpConstantPipeStorage)
	t.On(sign(pipe, storage), spec.OpCreatePipeFromPipeStorage)
}

// pipeEnd returns the rule that an instruction's pipe has one of the qualifiers.
func pipeEnd(qualifiers ...spec.AccessQualifier) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		pipe := c.TypeOf(in.ID(0))
		if pipe.Opcode != spec.OpTypePipe { // it follows a scope
			pipe = c.TypeOf(in.ID(1))
		}
		if qualifier := spec.AccessQualifier(pipe.Arg(0)); !slices.Contains(qualifiers, qualifier) {
			c.Errorf(in, "the pipe of %v must be %s, not %v", in.Opcode, check.Or(qualifiers), qualifier)
		}
	}
}
