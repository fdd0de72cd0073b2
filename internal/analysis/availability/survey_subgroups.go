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
		s.subgroupSize(Advised, row.Name)
		return
	}
	// The scopes of a row from the grammar are ids, and may be anything.
	uses := row.Syntax == opdef.SyntaxUniform && row.Opcode != spec.OpReadClockKHR &&
		slices.ContainsFunc(row.Inst.Operands, func(o spec.Operand) bool { return o.Kind == spec.KindIdScope })
	for _, field := range row.Shape().Attrs {
		value := s.op.Attr(field.Name)
		uses = uses || value.EnumKind() == spec.KindScope && spec.Scope(value.Enum()) == spec.ScopeSubgroup
	}
	if uses {
		s.subgroupScope(row.Name)
	}
}

func (s *survey) subgroupEnumerant(kind spec.Kind, e *spec.Enumerant) {
	needs := func(c spec.Capability) bool { return slices.Contains(e.Availability.Capabilities, c) }
	switch {
	case kind == spec.KindBuiltIn && spec.BuiltIn(e.Value) == spec.BuiltInSubgroupSize:
		s.subgroupSize(Enforced, "BuiltIn SubgroupSize")
	case kind == spec.KindBuiltIn && (needs(spec.CapabilityGroupNonUniform) || needs(spec.CapabilityGroupNonUniformBallot)):
		s.subgroupSize(Advised, "BuiltIn "+e.Name)
	case kind == spec.KindExecutionMode && spec.ExecutionMode(e.Value) == spec.ExecutionModeSubgroupUniformControlFlowKHR,
		kind == spec.KindDecoration && spec.Decoration(e.Value) == spec.DecorationUniformId:
		s.subgroupScope(e.Name)
	}
}

// subgroupScope is for a cause that has, or may have, the scope Subgroup.
func (s *survey) subgroupScope(cause string) {
	if !s.kernel {
		need := anyOf(spec.CapabilityGroupNonUniform, spec.CapabilitySubgroupBallotKHR, spec.CapabilitySubgroupVoteKHR)
		s.demand(Advised, need, cause, "with the scope Subgroup")
		s.subgroupSize(Advised, cause)
	}
}

// subgroupSize keeps a shader at version 1.6, from which on SubgroupSize is the size in use and
// not the device's, and a workgroup that is a multiple of it has full subgroups.
func (s *survey) subgroupSize(force Force, cause string) {
	if s.shader && s.version >= spec.V1_6 {
		s.demand(force, Need{Since: spec.V1_6}, cause, "with the meaning that it has")
	}
}
