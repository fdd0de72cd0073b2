package decorate

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// targets is a set of the kinds of thing that can be decorated.
type targets uint16

const (
	member targets = 1 << iota
	variable
	pointerParameter // or another instruction that declares a memory object
	specScalar
	structType
	arrayType
	pointerType
	otherType
	otherValue
	other // a function, label, string or the like

	memoryObject = variable | pointerParameter
	value        = memoryObject | specScalar | otherValue
	anyType      = structType | arrayType | pointerType | otherType
	anyID        = value | anyType | other
	anything     = anyID | member
)

var targetNames = []struct {
	set  targets
	name string
}{
	{anyID, "a whole id"}, {value, "a value"}, {other, "a function"}, {variable, "a variable"}, {pointerParameter, "a parameter that is a pointer"},
	{specScalar, "a scalar specialization constant"}, {structType, "a struct type"}, {arrayType, "an array type"}, {pointerType, "a pointer type"},
	{member, "a member of a struct"},
}

func (set targets) String() string {
	var names []string
	for _, part := range targetNames {
		if set&part.set == part.set {
			set, names = set&^part.set, append(names, part.name)
		}
	}
	return check.Or(names)
}

func classify(c *check.Context, d *stream.Decoration, target *stream.Inst) targets {
	if d.Member != stream.Whole {
		return member
	}
	switch target.Opcode {
	case spec.OpVariable, spec.OpUntypedVariableKHR:
		return variable
	case spec.OpFunctionParameter, spec.OpRawAccessChainNV, spec.OpBufferPointerEXT:
		if c.Type(target.Type).IsPointer() {
			return pointerParameter
		}
	case spec.OpSpecConstant, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse, spec.OpSpecConstantStringAMDX, spec.OpSpecConstantDataKHR:
		return specScalar
	case spec.OpTypeStruct:
		return structType
	case spec.OpTypeArray, spec.OpTypeRuntimeArray, spec.OpTypeNodePayloadArrayAMDX:
		return arrayType
	case spec.OpTypePointer, spec.OpTypeUntypedPointerKHR:
		return pointerType
	case spec.OpFunction:
		return other
	}
	switch {
	case target.Type != 0:
		return otherValue
	case stream.DeclaresType(target.Opcode):
		return otherType
	}
	return other
}

// A place says where a decoration may sit.
type place struct {
	on      targets
	storage []spec.StorageClass // those that Vulkan allows to a variable that has it
	vuid    string              // of that rule
	also    func(c *check.Context, d *stream.Decoration, target *stream.Inst)
	// Compilers apply a group to all that shares some of its decorations, so most are not judged there.
	inGroups bool
}

func checkPlace(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	p := places[d.Kind]
	if p == nil || throughGroup(d) && !p.inGroups {
		return
	}
	switch is := classify(c, d, target); {
	case p.on&is == 0 && is == member:
		c.Errorf(d.Inst, "%v cannot decorate %s; it is for %v", d.Kind, c.DecorationTarget(d), p.on)
	case p.on&is == 0:
		c.Errorf(d.Inst, "%v cannot decorate %v, an %v; it is for %v", d.Kind, target, target.Opcode, p.on)
	case d.Kind == spec.DecorationDescriptorSet && c.Has(d.Target, spec.DecorationBinding): // one error for the pair
	case is&memoryObject != 0 && p.storage != nil && c.Vulkan() && !slices.Contains(p.storage, c.Type(target.Type).Storage()):
		c.Errorf(d.Inst, "%v needs the storage class %s, but %v is in %v", d.Kind, check.Or(p.storage), target, c.Type(target.Type).Storage()).VUID(p.vuid)
	case p.also != nil:
		p.also(c, d, target)
	}
}
