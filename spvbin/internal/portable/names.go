package portable

import (
	"strings"

	"github.com/spvir/spvir/spec"
)

// KeepsNameOf reports whether MLIR's text has a place for the name of a result at module scope.
func KeepsNameOf(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpVariable, spec.OpFunction, spec.OpGraphARM, spec.OpTypeStruct, spec.OpSpecConstant, spec.OpSpecConstantTrue,
		spec.OpSpecConstantFalse, spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		return true
	}
	return false
}

// StructName returns the nearest name that MLIR reads as the identifier of a struct.
func StructName(name string) string {
	isLetter := func(r rune) bool { return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
	name = strings.Map(func(r rune) rune {
		if isLetter(r) || '0' <= r && r <= '9' || r == '.' || r == '$' {
			return r
		}
		return '_'
	}, name)
	if name == "" || !isLetter(rune(name[0])) {
		return "struct" + name
	}
	return name
}
