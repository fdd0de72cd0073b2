package debuginfo

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func checkOperands(c *check.Context, in *stream.Inst) {
	if !shape.Expect(c, in, shape.Result, shape.Void) {
		return
	}
	extended := c.Extended(in)
	if len(extended.Operands) == 0 || isFree(extended.Name) {
		return
	}
	last := len(extended.Operands) - 1
	for i, id := range in.From(firstOperand) {
		operand := &extended.Operands[min(i, last)]
		name := operand.Name
		switch {
		case i > last && operand.Quantifier != spec.Variadic: // of a later version of the set
			return
		case operand.Kind == spec.KindPairIdRefIdRef:
			name = [...]string{"value", "name"}[(i-last)%2]
		case operand.Kind != spec.KindIdRef:
			continue
		}
		if need, def := needOf(extended, name), c.Def(stream.ID(id)); need != nil && !need.fits(c, def) {
			c.Errorf(in, "operand '%s' of %s must be %s, but %v is %s", name, extended.Name, need.what, def, describe(c, def))
			return
		}
	}
}

func describe(c *check.Context, def *stream.Inst) string {
	if name := nameOf(c, def); name != "" {
		return "a " + name
	}
	if def.Type != 0 {
		return c.Sprintf("an %v of %v", def.Opcode, c.Type(def.Type))
	}
	return "an " + def.Opcode.String()
}

// isFree lists the instructions whose operands compilers fill in differing ways.
func isFree(instruction string) bool {
	switch instruction {
	case "DebugTypePtrToMember", "DebugTypeTemplateTemplateParameter", "DebugTypeTemplateParameterPack", "DebugLexicalBlockDiscriminator",
		"DebugInlinedVariable", "DebugMacroDef", "DebugMacroUndef", "DebugImportedEntity", "DebugModuleINTEL":
		return true
	}
	return false
}

// needOf returns what an operand must be, or nil for anything.
func needOf(instruction *spec.Instruction, operand string) *need {
	if need, isException := exceptions[place{instruction.Name, operand}]; isException {
		if need == arrayLength && instruction.Set() == kernelSet {
			return fixedLength
		}
		return need
	}
	switch operand {
	case "name", "linkage_name", "file", "text", "path", "identifier", "compiler_signature", "command_line_arguments":
		return text
	case "source":
		return source
	case "parent", "scope":
		return scope
	case "base_type", "underlying_type", "actual_type":
		return debugType
	case "type", "parameter_types":
		return typeOrParameter
	case "size", "offset", "value":
		return constant
	case "inlined", "inlined_at":
		return inlinedAt
	case "local_variable":
		return localVariable
	case "expression":
		return expression
	case "component_type":
		return basicType
	case "rows", "columns", "use":
		return specializable
	case "tag", "column_major":
		return nil
	}
	return word
}

type place struct{ instruction, operand string }

var exceptions = map[place]*need{
	{"DebugTypeArray", "component_counts"}:               arrayLength,
	{"DebugTypeVector", "base_type"}:                     basicType,
	{"DebugTypeVectorIdEXT", "component_count"}:          specializable,
	{"DebugTypeCooperativeMatrixKHR", "scope"}:           specializable,
	{"DebugTypeMatrix", "vector_type"}:                   described("DebugTypeVector"),
	{"DebugTypedef", "base_type"}:                        basicType,
	{"DebugTypeFunction", "return_type"}:                 either(typeOrParameter, made(spec.OpTypeVoid)),
	{"DebugTypeEnum", "size"}:                            positive,
	{"DebugTypeComposite", "size"}:                       either(constant, none),
	{"DebugTypeComposite", "members"}:                    described("DebugTypeMember", "DebugFunction", "DebugTypeInheritance"),
	{"DebugTypeMember", "parent"}:                        described("DebugTypeComposite"),
	{"DebugTypeInheritance", "child"}:                    class,
	{"DebugTypeInheritance", "parent"}:                   class,
	{"DebugTypeTemplate", "target"}:                      described("DebugTypeComposite", "DebugFunction"),
	{"DebugTypeTemplate", "parameters"}:                  templateParameter,
	{"DebugTypeTemplateParameter", "value"}:              either(constant, none),
	{"DebugGlobalVariable", "type"}:                      debugType,
	{"DebugGlobalVariable", "variable"}:                  either(made(spec.OpVariable, spec.OpUntypedVariableKHR), anyConstant, none),
	{"DebugGlobalVariable", "flags"}:                     nil,
	{"DebugGlobalVariable", "static_member_declaration"}: described("DebugTypeMember"),
	{"DebugFunctionDeclaration", "type"}:                 described("DebugTypeFunction"),
	{"DebugFunction", "type"}:                            described("DebugTypeFunction"),
	{"DebugFunction", "function"}:                        either(made(spec.OpFunction), none),
	{"DebugFunction", "declaration"}:                     described("DebugFunctionDeclaration"),
	{"DebugFunctionDefinition", "function"}:              described("DebugFunction"),
	{"DebugFunctionDefinition", "definition"}:            made(spec.OpFunction),
	{"DebugEntryPoint", "entry_point"}:                   described("DebugFunction"),
	{"DebugEntryPoint", "compilation_unit"}:              described("DebugCompilationUnit"),
	{"DebugDeclare", "variable"}:                         made(spec.OpVariable, spec.OpUntypedVariableKHR, spec.OpFunctionParameter),
	{"DebugDeclare", "indexes"}:                          integer,
	{"DebugValue", "value"}:                              nil,
	{"DebugValue", "indexes"}:                            either(integer, counter),
	{"DebugExpression", "operands"}:                      described("DebugOperation"),
	{"DebugGraph", "graph"}:                              made(spec.OpGraphARM),
	{"DebugOperation", "debug_graph"}:                    described("DebugGraph"),
	{"DebugOperation", "instructions"}:                   nil,
	{"DebugTensor", "tensor"}:                            nil,
}
