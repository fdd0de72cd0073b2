package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func checkLoad(c *check.Context, in *stream.Inst) {
	if !access.Pointer(c, in, 0) {
		return
	}
	t, pointee := c.Type(in.Type), c.TypeOf(in.ID(0)).Pointee()
	switch {
	case pointee.Exists() && t != pointee:
		c.Errorf(in, "%v gives %v, but %v points to %v", in.Opcode, t, in.ID(0), pointee)
	case (t.IsStruct() || t.IsArray()) && !c.BeforeHLSLLegalization && holdsRuntime(c, t):
		c.Errorf(in, "%v cannot be loaded, as a runtime array has no known length", t)
	case c.TypeOf(in.ID(0)).Storage() == spec.StorageClassOutput:
		if e := c.RunIn(in, meshEXT); e != nil {
			c.Errorf(in, "the MeshEXT entry point %q cannot read its outputs", e.Name).VUID("StandaloneSpirv-MeshEXT-07107").Notef(e.Inst, "the entry point")
		}
	}
	checkOperands(c, in, 1, in.ID(0), 0, t)
	checkNarrowAccess(c, in, t)
}

var holdsHandle = check.Holds(func(_ *check.Context, t stream.Type) bool { return isHandle(t) })

func checkStore(c *check.Context, in *stream.Inst) {
	if !access.Pointer(c, in, 0) {
		return
	}
	checkWritable(c, in, in.ID(0))
	t, pointee := c.TypeOf(in.ID(1)), c.TypeOf(in.ID(0)).Pointee()
	switch {
	case t.Opcode == spec.OpTypeVoid || c.Def(in.ID(1)).Opcode == spec.OpFunction:
		c.Errorf(in, "%v is no value that can be stored", in.ID(1))
	case !pointee.Exists() || t == pointee:
	case !c.RelaxStructStore || !t.IsStruct() || !pointee.IsStruct():
		c.Errorf(in, "%v stores %v, but %v points to %v", in.Opcode, t, in.ID(0), pointee)
	case !sameLayout(c, t, pointee):
		c.Errorf(in, "%v stores %v, whose layout is not that of %v", in.Opcode, t, pointee)
	}
	if c.Vulkan() && !t.IsScalar() && !c.BeforeHLSLLegalization && holdsHandle(c, t) {
		c.Errorf(in, "in Vulkan, %v cannot be stored, as it is or holds a handle", t).VUID("StandaloneSpirv-OpTypeImage-06924")
	}
	checkOperands(c, in, 2, 0, in.ID(0), t)
	checkNarrowAccess(c, in, t)
}

// comparedTypes holds the pairs of types that were compared before; a pair that differs gives one error.
var comparedTypes check.Memo[map[[2]stream.ID]bool]

// sameLayout reports whether two structs have the same members at the same offsets, where both give one.
func sameLayout(c *check.Context, a, b stream.Type) bool {
	compared := comparedTypes.Of(c)
	if *compared == nil {
		*compared = map[[2]stream.ID]bool{}
	}
	for pending := [][2]stream.Type{{a, b}}; len(pending) > 0; pending = pending[1:] {
		a, b := pending[0][0], pending[0][1]
		if a == b || (*compared)[[2]stream.ID{a.Result, b.Result}] {
			continue
		}
		(*compared)[[2]stream.ID{a.Result, b.Result}] = true
		if a.IsArray() && a.Opcode == b.Opcode && !shape.Differ(c, a.ID(1), b.ID(1)) {
			pending = append(pending, [2]stream.Type{a.Element(), b.Element()})
		} else if !a.IsStruct() || !b.IsStruct() || len(a.Args) != len(b.Args) {
			return false
		}
		for i := 0; a.IsStruct() && i < len(a.Args); i++ {
			x := c.MemberDecoration(a.Result, stream.Member(i), spec.DecorationOffset)
			y := c.MemberDecoration(b.Result, stream.Member(i), spec.DecorationOffset)
			if x != nil && y != nil && x.Value() != y.Value() {
				return false
			}
			pending = append(pending, [2]stream.Type{a.Member(i), b.Member(i)})
		}
	}
	return true
}

// checkOperands adds to [access.Operands] that a physical access is aligned to the largest scalar of what it moves.
func checkOperands(c *check.Context, in *stream.Inst, at int, read, written stream.ID, moved stream.Type) (end int) {
	end = access.Operands(c, in, at, read, written)
	isPhysical := func(pointer stream.ID) bool {
		return c.TypeOf(pointer).Storage() == spec.StorageClassPhysicalStorageBuffer
	}
	if spec.MemoryAccess(in.Arg(at))&spec.MemoryAccessAligned == 0 || !isPhysical(read) && !isPhysical(written) {
		return end
	}
	if least := c.Measures().Alignment(moved, measure.Matrices{}, measure.Scalar); uint64(in.Arg(at+1)) < least {
		c.Errorf(in, "the alignment %d is below %d, the size of the largest scalar in %v", in.Arg(at+1), least, moved).
			VUID("StandaloneSpirv-PhysicalStorageBuffer64-06314")
	}
	return end
}
