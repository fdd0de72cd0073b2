package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

var lengthResult = shape.Unsigned.Bits(32, 64)

func checkArrayLength(c *check.Context, in *stream.Inst) {
	untyped, at := in.Opcode == spec.OpUntypedArrayLengthKHR, 0
	t := c.TypeOf(in.ID(0)).Pointee()
	if untyped {
		t, at = c.Type(in.ID(0)), 1
	}
	shape.Expect(c, in, shape.Result, lengthResult)
	switch pointer, last := c.TypeOf(in.ID(at)), len(t.Args)-1; {
	case pointer.Opcode != pointerKind(untyped):
		c.Errorf(in, "the pointer of %v must be of an %v, not %v", in.Opcode, pointerKind(untyped), pointer)
	case !t.IsStruct():
		c.Errorf(in, "%v measures the last member of a struct, but %v is none", in.Opcode, t)
	case t.Member(last).Opcode != spec.OpTypeRuntimeArray:
		c.Errorf(in, "%v does not end in a runtime array", t)
	case in.Arg(at+1) != uint32(last):
		c.Errorf(in, "the runtime array is member %d of %v, not member %d", last, t, in.Arg(at+1))
	case c.Vulkan() && pointer.Storage() == spec.StorageClassUniform && c.Has(t.Result, spec.DecorationBlock):
		c.Errorf(in, "the length of a runtime array in a uniform block cannot be asked").VUID("StandaloneSpirv-OpArrayLength-11805")
	}
}
