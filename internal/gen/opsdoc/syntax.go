package main

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// syntaxOf returns what follows the name of an op.
func syntaxOf(row *opdef.Row) string {
	switch row.Syntax {
	case opdef.SyntaxFormat:
		return spellElements(row.Elements())
	case opdef.SyntaxUniform:
		return spellOperands(row.Inst)
	}
	return " " + customSyntax[row.Name]
}

func spellElements(elements []opdef.Element) string {
	var text strings.Builder
	for _, element := range elements {
		if element.Space {
			text.WriteByte(' ')
		}
		text.WriteString(spellElement(element))
	}
	return text.String()
}

func spellElement(element opdef.Element) string {
	switch element.Kind {
	case opdef.ElementValues:
		return spellFields(element.Fields, "%", "")
	case opdef.ElementTypes:
		return spellFields(element.Fields, "type(", ")")
	case opdef.ElementAttr:
		return spellAttr(element.Fields[0], element.Style)
	case opdef.ElementAttrDict:
		return " {attrs}"
	case opdef.ElementOptional:
		return " (" + strings.TrimSpace(spellElements(element.Group)) + ")?"
	case opdef.ElementStorage:
		return `"storage_class"`
	case opdef.ElementMemory:
		return " " + memoryOperands
	case opdef.ElementImage:
		return ` (["image_operands"])?`
	}
	return element.Text
}

func spellFields(fields []*opdef.Field, before, after string) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		if names[i] = before + field.Name + after; field.Quantifier == spec.Variadic {
			names[i] += "..."
		}
	}
	return strings.Join(names, ", ")
}

func spellAttr(field *opdef.Field, style opdef.Style) string {
	switch {
	case style == opdef.StyleQuoted:
		return `"` + field.Name + `"`
	case field.Attr.Kind == ir.AttrEnum && style == opdef.StylePlain:
		return "<" + field.Name + ">"
	case field.Attr.Kind == ir.AttrSymbol:
		return "@" + field.Name
	case field.Attr.Kind == ir.AttrArray:
		return "[" + field.Name + "...]"
	}
	return field.Name
}

// spellOperands abridges the types, which follow one rule for all such ops.
func spellOperands(inst *spec.Instruction) string {
	var operands []string
	types := ""
	for _, operand := range inst.Operands {
		name := operand.Name
		switch {
		case operand.Kind == spec.KindIdResultType || operand.Kind == spec.KindIdResult:
			continue
		case stream.IsEnum(operand.Kind):
			name = "<" + name + ">"
		case operand.Kind == spec.KindLiteralString:
			name = `"` + name + `"`
		case operand.Kind.Category() == spec.CategoryID:
			name, types = "%"+name, " : types"
		}
		operands = append(operands, " "+name+[...]string{spec.Optional: "?", spec.Variadic: "..."}[operand.Quantifier])
	}
	if _, typed := stream.Results(inst); typed {
		types = " : types"
	}
	return strings.Join(operands, ",") + types
}

const (
	memoryOperands = `(["memory_access" (, alignment)?])?`
	edge           = "^target((%value... : type...))?"
	signature      = "@name(%parameter: type {attrs}, ...) (-> type...)?"
	attributes     = "(attributes {attrs})?"
)

// customSyntax has the ops that package textir reads by code of their own.
var customSyntax = map[string]string{
	"spirv.module":          "@name? AddressingModel MemoryModel (requires #spirv.vce<...>)? " + attributes + " { ops }",
	"spirv.func":            signature + ` "function_control" ` + attributes + " ({ blocks })?",
	"spirv.FunctionCall":    "@callee(%argument...) {attrs} : (type...) -> type",
	"spirv.EntryPoint":      `"execution_model" @function (as "name")? (, @variable)...`,
	"spirv.ExecutionMode":   `@function "execution_mode" (, number)...`,
	"spirv.ExecutionModeId": `@function "execution_mode" constant_or_symbol, ...`,

	"spirv.GlobalVariable": `@name (initializer(@symbol))? (bind(set, binding))? (built_in("name"))? {attrs} : type(pointer)`,
	"spirv.Variable":       "(init(%value))? {attrs} : type(pointer)",
	"spirv.CopyMemory": `"storage_class" %target, "storage_class" %source ` + memoryOperands + " (, " + memoryOperands +
		")? {attrs} : type(pointee)",
	"spirv.INTEL.SubgroupBlockWrite": `"storage_class" %ptr, %value : type(value)`,

	"spirv.Constant":                           "value (: type)?",
	"spirv.GlobalConstant":                     "@name {attrs} = value (: type)?",
	"spirv.SpecConstant":                       "@name (spec_id(number))? {attrs} = value",
	"spirv.SpecConstantComposite":              "@name (constituent, ...) {attrs} : type",
	"spirv.EXT.SpecConstantCompositeReplicate": "@name (constituent) {attrs} : type",
	"spirv.SpecConstantOperation":              `wraps "op"(%operand...) : (type...) -> type`,
	"spirv.SpecConstantOp":                     "@name {attrs} : type { ops }",

	"spirv.Branch":            edge,
	"spirv.BranchConditional": "%condition ([weight, weight])?, " + edge + ", " + edge,
	"spirv.Switch":            "%selector : type, [default: " + edge + " (, number: " + edge + ")...]",
	"spirv.mlir.selection":    "(control(selection_control))? (-> type...)? { blocks }",
	"spirv.mlir.loop":         "(control(loop_control))? (-> type...)? { blocks }",
	"spirv.SelectionMerge":    "^merge (control(selection_control))?",
	"spirv.LoopMerge":         "^merge, ^continue (control(loop_control (, number)...))?",

	"spirv.ARM.Graph":           signature + " " + attributes + " { ops }",
	"spirv.ARM.GraphEntryPoint": `@graph (as "name")? (, @variable)...`,

	"builtin.module":     "@name? " + attributes + " { ops }",
	"func.func":          "visibility? " + signature + " " + attributes + " ({ blocks })?",
	"func.call":          "@callee(%argument...) {attrs} : (type...) -> type...",
	"func.call_indirect": "%callee(%argument...) {attrs} : (type...) -> type...",
	"arith.constant":     "{attrs} value",
	"gpu.module":         "@name ([target, ...])? " + attributes + " { ops }",
}
