package spelling

import (
	"strings"
	"sync"

	"github.com/spvir/spvir/spec"
)

// The words for the operands of an image type that are plain numbers in a binary.
var (
	ImageDepths   = []string{"NoDepth", "IsDepth", "DepthUnknown"}
	ImageArrayed  = []string{"NonArrayed", "Arrayed"}
	ImageSampling = []string{"SingleSampled", "MultiSampled"}
	ImageUses     = []string{"SamplerUnknown", "NeedSampler", "NoSampler"}
)

// SpecRules, as its last parameter, marks a type that is valid although MLIR's tests want it refused.
const SpecRules = "spec_rules"

// Mnemonic returns the name of an enumeration's attribute: scope, as in #spirv.scope<Device>.
func Mnemonic(kind spec.Kind) string {
	switch kind {
	case spec.KindFPEncoding:
		return "f_p_encoding"
	case spec.KindFPFastMathMode:
		return "fastmath_mode"
	case spec.KindCooperativeMatrixUse:
		return "coop_matrix_use_khr"
	case spec.KindCooperativeMatrixLayout:
		return "coop_matrix_layout_khr"
	case spec.KindCooperativeMatrixOperands:
		return "cooperative_matrix_operands_khr"
	}
	return snakeCase(kind.String())
}

// Enums returns the enumerations by their [Mnemonic].
var Enums = sync.OnceValue(func() map[string]spec.Kind {
	kinds := map[string]spec.Kind{}
	for kind := range spec.Kinds() {
		if len(kind.Enumerants()) > 0 {
			kinds[Mnemonic(kind)] = kind
		}
	}
	return kinds
})

// TypeName returns what follows "!spirv." for a type's instruction: ray_query for OpTypeRayQueryKHR.
func TypeName(opcode spec.Opcode) string {
	name := strings.TrimPrefix(opcode.String(), "OpType")
	return snakeCase(strings.TrimSuffix(strings.TrimSuffix(name, "KHR"), "EXT"))
}

// Types returns the instructions that declare types, by their [TypeName].
var Types = sync.OnceValue(func() map[string]*spec.Instruction {
	types := map[string]*spec.Instruction{}
	instructions := spec.Instructions()
	for i := range instructions {
		inst := &instructions[i]
		if strings.HasPrefix(inst.Name, "Type") && len(inst.Operands) > 0 && inst.Operands[0].Kind == spec.KindIdResult {
			types[TypeName(inst.Opcode)] = inst
		}
	}
	return types
})

// OperandAt returns the operand that the parameter at index stands for, or the zero Operand.
func OperandAt(operands []spec.Operand, index int) spec.Operand {
	switch last := len(operands) - 1; {
	case index <= last:
		return operands[index]
	case last >= 0 && operands[last].Quantifier == spec.Variadic:
		return operands[last]
	}
	return spec.Operand{}
}

func snakeCase(name string) string {
	isUpper := func(i int) bool { return i >= len(name) || name[i] >= 'A' && name[i] <= 'Z' }
	snake := make([]byte, 0, 64)
	for i := range len(name) {
		if i > 0 && isUpper(i) && (!isUpper(i-1) || !isUpper(i+1)) {
			snake = append(snake, '_')
		}
		snake = append(snake, name[i]|0x20)
	}
	return string(snake)
}
