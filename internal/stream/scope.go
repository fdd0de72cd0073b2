package stream

import (
	"strings"

	"github.com/spvir/spvir/spec"
)

// InEitherScope reports whether an instruction may stand both in a body and at module scope.
func InEitherScope(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpLine, spec.OpNoLine, spec.OpUndef, spec.OpPoisonKHR, spec.OpVariable, spec.OpUntypedVariableKHR, spec.OpExtInst,
		spec.OpExtInstWithForwardRefsKHR, spec.OpAsmTargetINTEL, spec.OpAsmINTEL, spec.OpAliasDomainDeclINTEL,
		spec.OpAliasScopeDeclINTEL, spec.OpAliasScopeListDeclINTEL:
		return true
	}
	return false
}

// OnlyAtModuleScope reports whether an instruction may not stand in a body.
func OnlyAtModuleScope(grammar *spec.Instruction) bool {
	switch grammar.Class {
	case spec.ClassDebug, spec.ClassAnnotation, spec.ClassExtension, spec.ClassModeSetting, spec.ClassTypeDeclaration,
		spec.ClassConstantCreation:
		return !InEitherScope(grammar.Opcode)
	case spec.ClassExclude, spec.ClassReserved, spec.ClassPipe, spec.ClassGraph:
		return DeclaresType(grammar.Opcode) || strings.Contains(grammar.Name, "Constant") ||
			grammar.Opcode == spec.OpGraphEntryPointARM || grammar.Opcode == spec.OpSamplerImageAddressingModeNV
	}
	return false
}
