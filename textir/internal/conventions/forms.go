// Package conventions holds the facts about the text on which the reader and the printer must agree.
package conventions

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// OwnType returns the type that the spelling of a constant includes, or nil.
func OwnType(value *ir.Attr) *ir.Type {
	switch value.Kind() {
	case ir.AttrInt, ir.AttrFloat, ir.AttrDense, ir.AttrNull, ir.AttrUndef, ir.AttrForeign:
		return value.Type()
	}
	return nil
}

// NeedsType reports whether the type of a constant follows its value: a list has no type,
// and a tensor is none of SPIR-V's.
func NeedsType(value *ir.Attr) bool {
	t := OwnType(value)
	return t == nil || t.Kind() == ir.TypeTensor
}

// ControlFields returns the attribute with the control of a construct or a marker,
// and whether parameters may follow it.
func ControlFields(row *opdef.Row) (control *opdef.Field, parameters bool) {
	attrs := row.Shape().Attrs
	return attrs[0], len(attrs) > 1
}

var Visibilities = []string{"public", "private", "nested"}

// IsPointerLike takes in the types of extensions, untyped pointers among them.
func IsPointerLike(t *ir.Type) bool {
	return t.Kind() == ir.TypePointer || t.Kind() == ir.TypeInstruction
}

// HasPlainBody reports whether op holds one block, without arguments.
func HasPlainBody(op *ir.Op) bool {
	body := op.Body()
	return len(op.Regions()) == 1 && body != nil && body.Next() == nil && len(body.Args()) == 0
}

// The prefixes that the name of an op can go without.
const (
	TopDialect      = "builtin."
	FunctionDialect = "func."
)

func IsAligned(access *ir.Attr) bool { return access.Enum()&uint32(spec.MemoryAccessAligned) != 0 }

func AllowsOperands(shape *opdef.Shape, count int) bool {
	spare := count - shape.Required
	if shape.Flexible < 0 {
		return spare == 0
	}
	return AllowsCount(shape.Operands[shape.Flexible].Quantifier, spare)
}

func AllowsCount(quantifier spec.Quantifier, count int) bool {
	return count == 1 || count == 0 && quantifier != spec.One || count > 1 && quantifier == spec.Variadic
}

// IsSelfContained reports whether an op's text says all of it, but for which values it uses.
func IsSelfContained(op *ir.Op) bool {
	return opdef.Of(op).Syntax == opdef.SyntaxFormat || op.Opcode() == spec.OpConstant || op.Opcode() == spec.OpVariable
}

// FitsOperand reports whether the uniform syntax can spell a for an operand of a kind.
func FitsOperand(kind spec.Kind, a *ir.Attr) bool {
	switch {
	case stream.IsEnum(kind):
		return a.EnumKind() == kind
	case kind == spec.KindLiteralString:
		return a.Kind() == ir.AttrString
	case kind == spec.KindLiteralFloat:
		return a.Kind() == ir.AttrFloat && a.Type() == a.Type().Context().Float(32)
	case kind.Category() == spec.CategoryLiteral:
		return a.Kind() == ir.AttrInt && a.Type() == a.Type().Context().I32()
	}
	return kind.Category() == spec.CategoryID &&
		(a.Type() != nil || a.Kind() == ir.AttrSymbol || a.Kind() == ir.AttrString || a.Kind() == ir.AttrArray)
}
