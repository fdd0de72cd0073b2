package availability

import (
	"iter"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// enumerantsOf yields the one that an attribute names, or one for each of its bits.
func enumerantsOf(kind spec.Kind, value uint32) iter.Seq[*spec.Enumerant] {
	return func(yield func(*spec.Enumerant) bool) {
		if kind.Category() != spec.CategoryBitEnum {
			if enumerant := kind.Lookup(value); enumerant != nil {
				yield(enumerant)
			}
			return
		}
		for rest := value; rest != 0; rest &= rest - 1 {
			if enumerant := kind.Lookup(rest & -rest); enumerant != nil && !yield(enumerant) {
				return
			}
		}
	}
}

func (s *survey) attributes(row *opdef.Row) {
	if s.op.Attrs() == nil {
		return
	}
	for _, field := range row.Shape().Attrs {
		switch value := s.op.Attr(field.Name); {
		case value == nil:
		case field.Wire == opdef.WireConstant:
			s.constantEnum(field.Name, value)
		case field.Name == "arg_attrs":
			for _, dict := range value.Elems() {
				s.dictionary(dict)
			}
		case field.Name == opdef.Arguments || row.Opcode == spec.OpExecutionModeId:
			s.operand(value)
			s.operands(value.Elems())
		case value.Kind() == ir.AttrEnum || value.Kind() == ir.AttrType || field.Name == "default_value":
			s.operand(value)
		}
	}
	decorations, _ := opdef.Decorations(s.ctx, s.op) // a malformed one is the encoder's to report
	s.decorations(decorations)
}

func (s *survey) operands(attrs []*ir.Attr) {
	for _, a := range attrs {
		s.operand(a)
	}
}

// operand looks at an attribute that stands for an operand of an instruction.
func (s *survey) operand(a *ir.Attr) {
	if a.Kind() == ir.AttrEnum {
		s.enum(a.EnumKind(), a.Enum())
	} else {
		s.typ(a.Type())
	}
}

func (s *survey) enum(kind spec.Kind, value uint32) {
	if kind == spec.KindBuiltIn && countsOnlyIfUsed(spec.BuiltIn(value)) {
		return
	}
	if kind == spec.KindExecutionMode && spec.ExecutionMode(value) == spec.ExecutionModeLocalSizeId {
		s.keepVersion16(Advised, "LocalSizeId") // below that, Vulkan wants a feature for it
	}
	for enumerant := range enumerantsOf(kind, value) {
		s.subgroupEnumerant(kind, enumerant)
		a := &enumerant.Availability
		enabling := anyOf(a.Capabilities...)
		if kind == spec.KindGroupOperation && value <= uint32(spec.GroupOperationExclusiveScan) {
			enabling.Extensions = []string{extAMDBallot}
		}
		if kind != spec.KindCapability { // for which the grammar lists what it implies
			s.demand(Enforced, enabling, kind.String(), enumerant.Name)
			s.demand(Enforced, versionOrExtension(a), kind.String(), enumerant.Name)
		}
		s.demand(Enforced, Need{Until: a.MaxVersion}, kind.String(), enumerant.Name)
	}
}

// constantEnum looks at an enum that the binary holds as a constant, where spirv-val checks less.
func (s *survey) constantEnum(field string, a *ir.Attr) {
	kind := a.EnumKind()
	for enumerant := range enumerantsOf(kind, a.Enum()) {
		force := Advised
		if kind == spec.KindMemorySemantics && enumerant.Value != uint32(spec.MemorySemanticsAtomicCounterMemory) ||
			kind == spec.KindScope && enumerant.Value == uint32(spec.ScopeQueueFamily) && field == "memory_scope" {
			force = Enforced
		}
		s.demand(force, anyOf(enumerant.Availability.Capabilities...), kind.String(), enumerant.Name)
	}
	if s.vulkan && field == "memory_scope" && spec.Scope(a.Enum()) == spec.ScopeDevice {
		s.demand(Enforced, anyOf(spec.CapabilityVulkanMemoryModelDeviceScope), "Scope Device", "under the Vulkan memory model")
	}
}

// dictionary looks at the decorations of a parameter, a phi or a label.
func (s *survey) dictionary(dict *ir.Attr) {
	if dict != nil {
		decorations, _ := opdef.DecorationsIn(s.ctx, dict)
		s.decorations(decorations)
	}
}

func (s *survey) decorations(decorations []ir.Decoration) {
	for _, decoration := range decorations {
		s.decoration(decoration)
		if decoration.Kind == spec.DecorationNonWritable && s.definesInvocationVariable() {
			s.demand(Enforced, Need{Since: spec.V1_4}, "NonWritable", "on a Function or Private variable")
		}
	}
}

func (s *survey) definesInvocationVariable() bool {
	pointer := s.op.Attr("type").Type()
	if s.op.Opcode() == spec.OpVariable {
		pointer = s.op.Type()
	}
	return pointsInto(pointer, spec.StorageClassFunction, spec.StorageClassPrivate)
}

func (s *survey) decoration(d ir.Decoration) {
	s.enum(spec.KindDecoration, uint32(d.Kind))
	operands := opdef.DecorationOperands(d.Kind)
	for i, operand := range operands[:min(len(operands), len(d.Args))] {
		switch {
		case stream.IsEnum(operand.Kind):
			s.enum(operand.Kind, d.Args[i].Enum())
		case d.Kind == spec.DecorationUserTypeGOOGLE: // its extension does not bring the instruction
			s.demand(Advised, versionOrExtension(&spec.OpDecorateString.Instruction().Availability), "Decoration", d.Kind.String())
		case operand.Kind.Category() == spec.CategoryID:
			s.typ(d.Args[i].Type())
			// Only advised, since some extensions have other instructions for their ids.
			s.demand(Advised, versionOrExtension(&spec.OpDecorateId.Instruction().Availability), "Decoration", d.Kind.String())
		}
	}
}
