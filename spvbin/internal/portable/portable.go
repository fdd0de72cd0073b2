// Package portable knows what MLIR 22 can read and serialize, and helps the decoder keep to it.
package portable

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A checker finds what MLIR 22 would refuse in a valid module, or would serialize
// to another one.
type checker struct {
	scope     opdef.Scope
	types     map[*ir.Type]typeVerdict
	constants map[*ir.Attr]*ir.Type
}

// Check reports each distinct need once, at the first op that has it.
func Check(m *ir.Module) error {
	c := checker{opdef.Scope{Context: m.Context, Symbols: m.Root.Symbols()}, map[*ir.Type]typeVerdict{}, map[*ir.Attr]*ir.Type{}}
	var faults diag.List
	reported := map[string]bool{}
	for op := range m.Root.Walk() {
		if op.Has(ir.FunctionLike) {
			c.scope.Function = op
		}
		if err := c.check(op); err != nil && !reported[err.Error()] {
			reported[err.Error()] = true
			if faults = append(faults, m.Errorf(op, "not portable: %v", err)); len(faults) == limit.Errors {
				break
			}
		}
	}
	return faults.Err()
}

// lackedByMLIR is the error for a need that only extension syntax meets.
func lackedByMLIR(format string, args ...any) error {
	return fmt.Errorf("needs %s, which MLIR 22 lacks", fmt.Sprintf(format, args...))
}

func (c *checker) check(op *ir.Op) error {
	row := opdef.Of(op)
	if !row.InMLIR {
		return explainExtensionOp(op, row)
	}
	if err := cmp.Or(c.checkTypesOf(op), checkFields(op, row), checkDecorations(op, row)); err != nil {
		return err
	}
	for _, rule := range [...]opdef.Rule{row.Refuse, row.Portable} {
		if rule == nil {
			continue
		}
		if err := rule(op, &c.scope); err != nil {
			return fmt.Errorf("MLIR 22 cannot take this '%s': %w", op.Name(), err)
		}
	}
	return c.checkKind(op)
}

func explainExtensionOp(op *ir.Op, row *opdef.Row) error {
	switch {
	case op.Opcode() == spec.OpSelectionMerge || op.Opcode() == spec.OpLoopMerge:
		return lackedByMLIR("the marker '%s', for a construct that no region can hold", op.Name())
	case isForwardPointer(op):
		return lackedByMLIR("an OpTypeForwardPointer, for a pointer to 8- or 16-bit numbers that may only be stored")
	case op.Opcode() == dialect.OpGlobalConstant:
		return lackedByMLIR("'%s', for a constant that is decorated or used at module scope", op.Name())
	case op.Opcode() == 0 && opdef.ForInstruction(row.Inst).InMLIR:
		return lackedByMLIR("'%s', for operands that '%s' has no place for", op.Name(), opdef.ForInstruction(row.Inst).Name)
	}
	return lackedByMLIR("the op '%s'", op.Name())
}

func checkFields(op *ir.Op, row *opdef.Row) error {
	shape := row.Shape()
	for i, field := range shape.Operands {
		for at, end := shape.Span(i, op.NumOwnOperands()); at < end; at++ {
			if t := op.Operand(at).Type(); field.Type.InMLIR != nil && !field.Type.InMLIR(t) {
				return lackedByMLIR("'%s' with an operand of type '%s'", op.Name(), t)
			}
		}
	}
	for _, result := range op.Results() {
		if inMLIR := row.Result.Type.InMLIR; inMLIR != nil && !inMLIR(result.Type()) {
			return lackedByMLIR("'%s' with a result of type '%s'", op.Name(), result.Type())
		}
	}
	for _, field := range shape.Attrs {
		if err := checkEnums(op.Attr(field.Name)); err != nil {
			return err
		}
	}
	return nil
}

// checkEnums checks those in an attribute, which may be nil, and in its records and lists.
func checkEnums(a *ir.Attr) error {
	if a.Kind() == ir.AttrEnum {
		return checkEnum(a.EnumKind(), a.Enum())
	}
	for _, entry := range a.Entries() {
		if err := checkEnums(entry.Value); err != nil {
			return err
		}
	}
	for _, elem := range a.Elems() {
		if elem.Kind() != ir.AttrEnum && elem.Kind() != ir.AttrRecord {
			break
		}
		if err := checkEnums(elem); err != nil {
			return err
		}
	}
	return nil
}

func checkEnum(kind spec.Kind, value uint32) error {
	for _, enumerant := range kind.Enumerants() {
		used := enumerant.Value == value || kind.Category() == spec.CategoryBitEnum && value&enumerant.Value != 0
		if used && !enumerant.InMLIR {
			return lackedByMLIR("the %v %s", kind, enumerant.Name)
		}
	}
	return nil
}

// checkKind holds the rules for the ops that give a module its structure.
func (c *checker) checkKind(op *ir.Op) error {
	switch op.Opcode() {
	case dialect.OpModule:
		return checkExtensions(op)
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM:
		if name := op.Attr("name"); name != nil {
			return lackedByMLIR("an entry point %s that is not named like its function", name)
		}
	case spec.OpGraphARM:
		if op.Attr(opdef.SpecRules) != nil {
			return lackedByMLIR("a graph that does not take its inputs and set its outputs whole and in order")
		}
	case spec.OpCompositeConstruct:
		if op.NumOperands() == 0 {
			return errors.New("MLIR 22 cannot read a 'spirv.CompositeConstruct' without operands")
		}
	case spec.OpCopyMemory:
		if op.Attr("memory_access") != nil {
			return errors.New("MLIR 22 prints the memory operands of 'spirv.CopyMemory' twice")
		}
	case spec.OpBranch, spec.OpBranchConditional:
		return checkEdges(op)
	case spec.OpSwitch:
		return cmp.Or(checkCases(op), checkEdges(op))
	case spec.OpConstant:
		return c.checkConstant(op.Attr("value"), op.Type())
	case spec.OpSpecConstantComposite:
		return checkParts(op.Attr("constituents").Elems()...)
	case spec.OpSpecConstantCompositeReplicateEXT:
		return checkParts(op.Attr("constituent"))
	case spec.OpFunction, dialect.OpSelection, dialect.OpLoop:
		return checkBlocks(op)
	}
	return nil
}

func checkExtensions(module *ir.Op) error {
	requires, _ := module.Attr("vce_triple").VCE()
	for _, name := range requires.Extensions {
		if extension := spec.FindExtension(name); extension == nil || !extension.InMLIR {
			return lackedByMLIR("the extension %q", name)
		}
	}
	return nil
}

func checkParts(parts ...*ir.Attr) error {
	for _, part := range parts {
		if part.Kind() != ir.AttrSymbol {
			return lackedByMLIR("a plain constant as part of a specialization constant")
		}
	}
	return nil
}

func (c *checker) checkConstant(value *ir.Attr, t *ir.Type) error {
	switch value.Kind() {
	case ir.AttrInt, ir.AttrFloat, ir.AttrDense:
		return nil
	case ir.AttrArray:
	default:
		return lackedByMLIR("the constant %s", value)
	}
	switch earlier := c.constants[value]; {
	case earlier == t:
		return nil
	case earlier != nil:
		return errors.New("MLIR 22 serializes equal lists as one constant, although their types differ")
	case t.Kind() != ir.TypeArray:
		return lackedByMLIR("a list as a constant of type '%s'", t)
	}
	c.constants[value] = t
	for _, elem := range value.Elems() {
		if err := c.checkConstant(elem, t.Elem()); err != nil {
			return err
		}
	}
	return nil
}
