package spvbin

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/spec"
)

// inEitherScope reports whether an instruction may stand both in a body and at module scope.
func inEitherScope(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpLine, spec.OpNoLine, spec.OpUndef, spec.OpVariable, spec.OpUntypedVariableKHR, spec.OpExtInst,
		spec.OpExtInstWithForwardRefsKHR, spec.OpAsmTargetINTEL, spec.OpAsmINTEL, spec.OpAliasDomainDeclINTEL,
		spec.OpAliasScopeDeclINTEL, spec.OpAliasScopeListDeclINTEL:
		return true
	}
	return false
}

func onlyAtModuleScope(grammar *spec.Instruction) bool {
	switch grammar.Class {
	case spec.ClassDebug, spec.ClassAnnotation, spec.ClassExtension, spec.ClassModeSetting, spec.ClassTypeDeclaration,
		spec.ClassConstantCreation:
		return !inEitherScope(grammar.Opcode)
	case spec.ClassExclude, spec.ClassReserved, spec.ClassPipe, spec.ClassGraph:
		return opdef.DeclaresType(grammar) || strings.Contains(grammar.Name, "Constant") ||
			grammar.Opcode == spec.OpGraphEntryPointARM || grammar.Opcode == spec.OpSamplerImageAddressingModeNV
	}
	return false
}

func isVariable(opcode spec.Opcode) bool {
	return opcode == spec.OpVariable || opcode == spec.OpUntypedVariableKHR
}
