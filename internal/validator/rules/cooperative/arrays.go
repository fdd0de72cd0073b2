package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Qualcomm's instructions turn a matrix into an array for each invocation, and back.
func registerArrays(t *check.Table) {
	array, castable := shape.Any.Array(), shape.Either(shape.I32, shape.Float.Bits(16, 32).IEEE()).Array()
	t.On(shape.Signature(castable, castable), spec.OpBitCastArrayQCOM)
	t.On(checkArrayBitcast, spec.OpBitCastArrayQCOM)
	t.On(shape.Signature(array, array, shape.I32), spec.OpExtractSubArrayQCOM)
	t.On(checkSubArray, spec.OpExtractSubArrayQCOM)
	t.On(shape.Signature(matrixKHR, array), spec.OpCompositeConstructCoopMatQCOM)
	t.On(shape.Signature(array, matrixKHR), spec.OpCompositeExtractCoopMatQCOM)
	t.On(checkMatrixAsArrays, spec.OpCompositeConstructCoopMatQCOM, spec.OpCompositeExtractCoopMatQCOM)
}

func bitsOf(array stream.Type) (bits uint64, known bool) {
	length, known := array.Count()
	return length * uint64(array.Element().Width()), known
}

func checkArrayBitcast(c *check.Context, in *stream.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.ID(0))
	have, knownHave := bitsOf(from)
	if want, known := bitsOf(to); known && knownHave && want != have {
		c.Errorf(in, "%v must keep the number of bits, but %v has %d and %v has %d", in.Opcode, from, have, to, want)
	}
}

func checkSubArray(c *check.Context, in *stream.Inst) {
	if to, from := c.Type(in.Type), c.TypeOf(in.ID(0)); to.Element() != from.Element() {
		c.Errorf(in, "%v must keep the element type, but makes %v from %v", in.Opcode, to, from)
	}
}

var (
	factorComponent = shape.Either(shape.Int.Bits(8), shape.Float.Bits(16, 32).IEEE())
	sumComponent    = shape.Either(shape.I32, shape.Float.Bits(16, 32).IEEE())
)

func checkMatrixAsArrays(c *check.Context, in *stream.Inst) {
	const factorBits = 256
	m, array := c.Type(in.Type), c.TypeOf(in.ID(0))
	if in.Opcode == spec.OpCompositeExtractCoopMatQCOM {
		m, array = array, m
	}
	role, knownRole := use.of(c, m)
	isSum, along, component := spec.CooperativeMatrixUse(role) == accumulator, columns, &factorComponent
	if isSum {
		component = &sumComponent
	} else if spec.CooperativeMatrixUse(role) == useB {
		along = rows
	}
	count, knownCount := along.of(c, m)
	want := count * uint64(m.Width())
	have, knownHave := bitsOf(array)
	switch s, known := scope.of(c, m); {
	case known && spec.Scope(s) != spec.ScopeSubgroup:
		c.Errorf(in, "the matrix of %v must have the scope Subgroup, not %v", in.Opcode, spec.Scope(s))
	case array.Element() != m.Element() && !shape.U32.Holds(array.Element()):
		c.Errorf(in, "the array of %v must hold the matrix's components, %v, or 32-bit unsigned integers, not %v", in.Opcode, m.Element(), array.Element())
	case !knownRole:
	case !component.Holds(m.Element()):
		c.Errorf(in, "for %v, the components of a matrix with %s must each be %v, not %v", in.Opcode, use.spell(c, m), component, m.Element())
	case knownCount && !isSum && want != factorBits:
		c.Errorf(in, "for %v, the %v of a matrix with %s must span %d bits, not %d", in.Opcode, along, use.spell(c, m), factorBits, want)
	case knownCount && knownHave && have != want && (have != 32*count || array.Element().Width() != 32 || in.Type == array.Result):
		c.Errorf(in, "the array of %v must have the %d bits that the matrix's %v span, but %v has %d", in.Opcode, want, along, array, have)
	}
}
