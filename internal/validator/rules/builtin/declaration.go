package builtin

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkDeclaration judges what does not depend on the stage.
func checkDeclaration(c *check.Context, d *stream.Decoration) {
	b, known := lookUp(d)
	_, isHeap := heaps[b.which]
	switch target := c.Def(d.Target); {
	case b.which == spec.BuiltInVertexId:
		c.Errorf(d.Inst, "Vulkan has no built-in VertexId; use VertexIndex").VUID("StandaloneSpirv-BuiltIn-04668")
	case !b.isMember() && !target.IsVariable(): // by way of a group
		c.Errorf(d.Inst, "the built-in %v must be a variable or a member of a struct, but %v is an %v", b.which, target, target.Opcode)
	case b.isMember() && (isHeap || b.traits&alone != 0):
		c.Errorf(d.Inst, "the built-in %v must be a variable of its own, not a member of a struct", b.which)
	case !known || b.traits&onlyIfUsed != 0 || !b.typeIn(c).Exists():
	case b.traits&shapedLate == 0 && !b.checkShape(c, 0):
	case !b.isMember() && !b.checkStorage(c, target, c.Type(target.Type).Storage()):
	case b.traits&perPatch != 0 && !b.has(c, spec.DecorationPatch):
		c.Errorf(d.Inst, "%s is the built-in %v, so it must also be decorated with Patch", c.DecorationTarget(d), b.which).VUID("StandaloneSpirv-TessLevelInner-10880")
	}
}

func (b *builtIn) checkShape(c *check.Context, stage stages) bool {
	t := b.typeIn(c)
	_, counted := t.Count()
	if b.shape.Holds(t) && (counted || b.traits&perPatch == 0) || b.arrayed&stage != 0 && !b.isMember() && t.Opcode == spec.OpTypeArray && b.shape.Holds(t.Element()) {
		return true
	}
	c.Errorf(b.Inst, "the built-in %v must be %v, but %s is %v", b.which, b.shape.String(), c.DecorationTarget(b.Decoration), t).VUID(b.vuid(b.vuids.shape))
	return false
}

// stagesIn returns the stages that have the built-in in a storage class.
func (r *row) stagesIn(storage spec.StorageClass) stages {
	switch storage {
	case spec.StorageClassInput:
		return r.in
	case spec.StorageClassOutput:
		return r.out
	}
	return 0
}

func (b *builtIn) checkStorage(c *check.Context, at *stream.Inst, storage spec.StorageClass) bool {
	if b.stagesIn(storage) != 0 {
		return true
	}
	allowed := "Input or Output"
	if b.in == 0 {
		allowed = "Output"
	} else if b.out == 0 {
		allowed = "Input"
	}
	c.Errorf(at, "the built-in %v needs the storage class %s, but %v is in %v", b.which, allowed, at, storage).VUID(b.vuid(b.vuids.storage))
	return false
}

// checkStructs judges the structs of built-ins, and the types and variables that are made of them.
func checkStructs(c *check.Context) {
	for i := 0; i < len(c.Insts) && c.Insts[i].Opcode != spec.OpFunction; i++ {
		switch in := &c.Insts[i]; {
		case c.Faulty(in):
		case in.Opcode == spec.OpTypeStruct:
			checkStruct(c, c.Type(in.Result))
		case in.Opcode == spec.OpTypePointer && c.Vulkan():
			pointer := c.Type(in.Result)
			for _, d := range onMembersOf(c, c.Measures().Leaf(pointer.Pointee())) {
				if b, known := lookUp(d); known && b.traits&onlyIfUsed == 0 {
					b.checkStorage(c, in, pointer.Storage())
				}
			}
		}
	}
}

func checkStruct(c *check.Context, t stream.Type) {
	builtIn := c.OnAnyMember(t, spec.DecorationBuiltIn)
	for i := range t.Args {
		if member := stream.Member(i); builtIn != nil && c.MemberDecoration(t.Result, member, spec.DecorationBuiltIn) == nil {
			c.Errorf(t.Inst, "all members of a struct must be built-ins or none, and %s is not one", c.MemberLabel(t.Result, member)).
				Notef(builtIn.Inst, "member %d is %v", builtIn.Member, spec.BuiltIn(builtIn.Value()))
			return
		} else if c.HasBuiltInMembers(t.Member(i)) {
			c.Errorf(t.Inst, "a struct of built-ins cannot be inside another struct, but %s is one", c.MemberLabel(t.Result, member))
			return
		}
	}
}
