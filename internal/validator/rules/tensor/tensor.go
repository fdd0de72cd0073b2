// Package tensor checks Arm's tensors, and the graphs that compute with them.
package tensor

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(shape.Signature(shape.Any, shape.Skip, shape.Int.Constant(), shape.Int.Array().Constant()), spec.OpTypeTensorARM)
	t.On(checkType, spec.OpTypeTensorARM)

	elements := shape.Either(shape.Scalar, shape.Scalar.Array())
	t.On(shape.Signature(elements, tensor, shape.Int.Array()), spec.OpTensorReadARM)
	t.On(shape.Signature(shape.Any, tensor, shape.Int.Array(), elements), spec.OpTensorWriteARM)
	t.On(shape.Signature(shape.Int, tensor, shape.Int.Constant()), spec.OpTensorQuerySizeARM)
	t.On(checkRanked, spec.OpTensorReadARM, spec.OpTensorWriteARM, spec.OpTensorQuerySizeARM)
	t.On(checkAccess, spec.OpTensorReadARM, spec.OpTensorWriteARM)
	t.On(checkDimension, spec.OpTensorQuerySizeARM)
	registerGraphs(t)
}

var tensor = shape.Of(spec.OpTypeTensorARM)

func checkType(c *check.Context, in *stream.Inst) {
	rank, knownRank := c.Integer(in.ID(1))
	length, knownLength := c.TypeOf(in.ID(2)).Count()
	switch {
	case !c.Type(in.ID(0)).IsScalar():
		c.Errorf(in, "the elements of a tensor must be scalars, not %v", in.ID(0))
	case knownRank && rank == 0:
		c.Errorf(in, "the rank of a tensor must be above 0")
	case knownRank && knownLength && rank != length:
		c.Errorf(in, "the tensor has the rank %d, but its shape has %d sizes", rank, length)
	}
	if sizes := c.Def(in.ID(2)); listsParts(sizes.Opcode) {
		for i, id := range sizes.Args {
			if size, known := c.Integer(stream.ID(id)); known && size == 0 {
				c.Errorf(in, "size %d of the tensor's shape must be above 0", i)
			}
		}
	}
}

func checkRanked(c *check.Context, in *stream.Inst) {
	if t := c.TypeOf(in.ID(0)); len(t.Args) < 2 {
		c.Errorf(in, "%v needs a tensor whose type has a rank", in.Opcode).Notef(t.Inst, "the type")
	}
}

func checkDimension(c *check.Context, in *stream.Inst) {
	rank, knownRank := c.Integer(c.TypeOf(in.ID(0)).ID(1))
	if dimension, known := c.Integer(in.ID(1)); known && knownRank && dimension >= rank {
		c.Errorf(in, "the tensor has the rank %d, so it has no dimension %d", rank, int64(dimension))
	}
}

// operands is the grammar's TensorOperands.
type operands uint32

const (
	outOfBoundsValue operands = 2 << iota
	makeAvailable
	makeVisible
	nonPrivate
)

// String names the lowest bit.
func (o operands) String() string {
	return spec.KindTensorOperands.Lookup(uint32(o & -o)).GrammarName()
}

func checkAccess(c *check.Context, in *stream.Inst) {
	t, data, at := c.TypeOf(in.ID(0)), c.Type(in.Type), 2
	foreign := makeAvailable
	if in.Opcode == spec.OpTensorWriteARM {
		data, at = c.TypeOf(in.ID(2)), 3
		foreign = makeVisible | outOfBoundsValue
	}
	mask := operands(in.Arg(at))
	scoped := mask & (makeAvailable | makeVisible)
	rank, knownRank := c.Integer(t.ID(1))
	switch count, known := c.TypeOf(in.ID(1)).Count(); {
	case data.WithoutArrays() != t.Element():
		c.Errorf(in, "%v accesses %v, but the tensor's elements are %v", in.Opcode, data, t.Element())
	case known && knownRank && count != rank:
		c.Errorf(in, "%v has %d coordinates, but the tensor has the rank %d", in.Opcode, count, rank)
	case mask&foreign != 0:
		c.Errorf(in, "%v cannot have the operand %v", in.Opcode, mask&foreign)
	case scoped != 0 && mask&nonPrivate == 0:
		c.Errorf(in, "%v needs NonPrivateElementARM beside it", scoped)
	case mask&outOfBoundsValue != 0 && c.TypeOf(in.ID(at+1)).WithoutArrays() != t.Element():
		c.Errorf(in, "the value for what is out of bounds must be %v, as the tensor's elements are, not %v", t.Element(), c.TypeOf(in.ID(at+1)))
	}
}

func listsParts(opcode spec.Opcode) bool {
	return opcode == spec.OpConstantComposite || opcode == spec.OpSpecConstantComposite ||
		opcode == spec.OpConstantCompositeReplicateEXT || opcode == spec.OpSpecConstantCompositeReplicateEXT
}
