package availability

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/spec"
)

// What subgroups need in a shader. The grammar does not say it: these are Vulkan's rules.

// subgroupInstruction looks at the scopes of an instruction.
func (s *survey) subgroupInstruction(row *opdef.Row) {
	if class := row.Inst.Class; class == spec.ClassNonUniform || class == spec.ClassGroup { // those name their capabilities
		s.keepVersion16(Advised, row.Name)
		return
	}
	for _, field := range row.Shape().Attrs {
		if value := s.op.Attr(field.Name); value.EnumKind() == spec.KindScope && spec.Scope(value.Enum()) == spec.ScopeSubgroup {
			s.subgroupScope(row.Name)
		}
	}
	isScope := func(o spec.Operand) bool { return o.Kind == spec.KindIdScope }
	if row.Syntax == opdef.SyntaxUniform && slices.ContainsFunc(row.Inst.Operands, isScope) { // an id, which may be anything
		s.maybeSubgroups(row.Name)
	}
}

func (s *survey) subgroupEnumerant(kind spec.Kind, e *spec.Enumerant) {
	needs := func(c spec.Capability) bool { return slices.Contains(e.Availability.Capabilities, c) }
	switch {
	case kind == spec.KindBuiltIn && spec.BuiltIn(e.Value) == spec.BuiltInSubgroupSize:
		s.keepVersion16(Enforced, "BuiltIn SubgroupSize")
	case kind == spec.KindBuiltIn && (needs(spec.CapabilityGroupNonUniform) || needs(spec.CapabilityGroupNonUniformBallot)):
		s.keepVersion16(Advised, "BuiltIn "+e.Name)
	case kind == spec.KindExecutionMode && spec.ExecutionMode(e.Value) == spec.ExecutionModeSubgroupUniformControlFlowKHR,
		kind == spec.KindDecoration && spec.Decoration(e.Value) == spec.DecorationUniformId:
		s.maybeSubgroups(e.Name)
	}
}

// subgroupScope is for an instruction that has the scope Subgroup.
func (s *survey) subgroupScope(cause string) {
	if !s.kernel {
		need := anyOf(spec.CapabilityGroupNonUniform, spec.CapabilitySubgroupBallotKHR, spec.CapabilitySubgroupVoteKHR)
		s.demand(Advised, need, cause, "with the scope Subgroup")
		s.maybeSubgroups(cause)
	}
}

// maybeSubgroups keeps what a shader has for subgroups, and adds nothing.
func (s *survey) maybeSubgroups(cause string) {
	if !s.shader {
		return
	}
	for _, capability := range [...]spec.Capability{spec.CapabilityGroupNonUniform, spec.CapabilitySubgroupBallotKHR, spec.CapabilitySubgroupVoteKHR} {
		if s.declared.Has(capability) {
			s.demand(Advised, anyOf(capability), cause, "")
			break
		}
	}
	s.demand(Advised, Need{Since: min(s.declared.version, spec.V1_3)}, cause, "")
	s.keepVersion16(Advised, cause)
}

// keepVersion16 keeps a shader at version 1.6, from which on, for one, SubgroupSize is the size in use and
// not the device's, and a workgroup that is a multiple of it has full subgroups.
func (s *survey) keepVersion16(force Force, cause string) {
	if s.shader && s.declared.version >= spec.V1_6 {
		s.demand(force, Need{Since: spec.V1_6}, cause, "with the meaning that it has")
	}
}
