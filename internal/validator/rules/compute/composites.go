package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerComposites(t *check.Table) {
	t.On(checkConstruct, spec.OpCompositeConstruct)
	t.On(checkReplicate, spec.OpCompositeConstructReplicateEXT)
	t.ExemptCore("its constituents count as those of the instruction that it continues", spec.OpCompositeConstructContinuedINTEL)
	t.On(checkExtract, spec.OpCompositeExtract)
	t.On(shape.Signature(shape.Any, shape.Any, likeResult), spec.OpCompositeInsert)
	t.On(checkInsert, spec.OpCompositeInsert)
	t.On(computable, spec.OpCompositeConstruct, spec.OpCompositeConstructReplicateEXT, spec.OpCompositeExtract, spec.OpCompositeInsert)
}

// constituents returns how many parts a value of a type is made from.
func constituents(t stream.Type) (count uint64, known bool) {
	if t.IsCooperativeMatrix() {
		return 1, true
	}
	return t.Count()
}

// partOf returns the type of a composite's part; it does not exist if the type has no parts.
func partOf(t stream.Type, i int) stream.Type {
	if t.IsStruct() {
		return t.Member(i)
	}
	return t.Element()
}

func expectConstructible(c *check.Context, in *stream.Inst) bool {
	t := c.Type(in.Type)
	if t.IsVector() || t.IsMatrix() || t.IsStruct() || t.IsCooperativeMatrix() || t.Opcode == spec.OpTypeArray ||
		t.Opcode == spec.OpTypeTensorARM && len(t.Args) == 3 && in.Opcode == spec.OpCompositeConstructReplicateEXT {
		return true
	}
	c.Errorf(in, "the result of %v must be a vector, matrix, sized array or struct, not %v", in.Opcode, t)
	return false
}

func checkConstruct(c *check.Context, in *stream.Inst) {
	if !expectConstructible(c, in) {
		return
	}
	t := c.Type(in.Type)
	if t.IsVector() {
		checkVectorConstruct(c, in, t)
		return
	}
	if count, known := constituents(t); known && count != uint64(len(in.Args)) {
		c.Errorf(in, "%v is made from %d constituents, not %d", t, count, len(in.Args))
		return
	}
	for i := range in.Args {
		if got, want := c.TypeOf(in.ID(i)), partOf(t, i); got != want {
			c.Errorf(in, "constituent %d of %v must be %v, but %v is %v", i, t, want, in.ID(i), got)
			return
		}
	}
}

func checkVectorConstruct(c *check.Context, in *stream.Inst, t stream.Type) {
	want, known := t.Count()
	var total uint64
	for i := range in.Args {
		part := c.TypeOf(in.ID(i))
		if part != t.Element() && (!part.IsVector() || part.Element() != t.Element()) {
			c.Errorf(in, "constituent %d of %v must be %v or a vector of that, but %v is %v", i, t, t.Element(), in.ID(i), part)
			return
		}
		total, known = total+uint64(part.Lanes()), known && part.Lanes() != 0
	}
	if known && total != want {
		c.Errorf(in, "%v has %d components, but its constituents give %d", t, want, total)
	} else if len(in.Args) < 2 && t.Opcode == spec.OpTypeVector && !c.Can(spec.CapabilityLongVectorEXT, spec.CapabilityVectorAnyINTEL) {
		c.Errorf(in, "a vector is made from at least two constituents; OpCopyObject copies one")
	}
}

func checkReplicate(c *check.Context, in *stream.Inst) {
	if !expectConstructible(c, in) {
		return
	}
	t, value := c.Type(in.Type), c.TypeOf(in.ID(0))
	for _, i := range [...]int{0, c.OddMember(t)} {
		if partOf(t, i).Exists() && partOf(t, i) != value {
			c.Errorf(in, "%v fills %v with a %v, but part %d is %v", in.Opcode, t, value, i, partOf(t, i))
			return
		}
	}
}

func checkExtract(c *check.Context, in *stream.Inst) {
	if part, ok := follow(c, in, 0); ok && part != c.Type(in.Type) {
		c.Errorf(in, "the indexes of OpCompositeExtract lead to %v, but its result is %v", part, c.Type(in.Type))
	}
}

func checkInsert(c *check.Context, in *stream.Inst) {
	if part, ok := follow(c, in, 1); ok && part != c.TypeOf(in.ID(0)) {
		c.Errorf(in, "the indexes of OpCompositeInsert lead to %v, but the object %v is %v", part, in.ID(0), c.TypeOf(in.ID(0)))
	}
}

const mostIndexes = 255

// follow returns the part of a composite operand that the indexes after it name.
func follow(c *check.Context, in *stream.Inst, composite int) (t stream.Type, ok bool) {
	t, indexes := c.TypeOf(in.ID(composite)), in.From(composite+1)
	if len(indexes) == 0 || len(indexes) > mostIndexes {
		c.Errorf(in, "%v takes from 1 to %d indexes, not %d", in.Opcode, mostIndexes, len(indexes))
		return t, false
	}
	for _, index := range indexes {
		switch count, known := t.Count(); {
		case !t.IsStruct() && !t.Element().Exists() || t.Opcode == spec.OpTypeTensorARM:
			c.Errorf(in, "%v has the index %d into %v, which has no parts", in.Opcode, index, t)
			return t, false
		case known && uint64(index) >= count:
			c.Errorf(in, "the index %d of %v is out of bounds: %v has %d parts, numbered from 0", index, in.Opcode, t, count)
			return t, false
		}
		t = partOf(t, int(index))
	}
	return t, true
}
