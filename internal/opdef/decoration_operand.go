package opdef

import (
	"math"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// FitsOperand reports whether an attribute can stand for an operand of a kind, as in
// [Arguments] and in decorations. An enum may be given by its number; a unit never fits.
func FitsOperand(kind spec.Kind, a *ir.Attr) bool {
	switch {
	case kind.Category() == spec.CategoryID:
		return a.Kind() == ir.AttrSymbol || a.Kind() == ir.AttrString || a.Type() != nil && a.Kind() != ir.AttrDenseArray
	case kind == spec.KindLiteralString:
		return a.Kind() == ir.AttrString
	case kind == spec.KindLiteralFloat:
		return a.Kind() == ir.AttrFloat && a.Type().Width() == 32
	case stream.IsEnum(kind):
		return (a.EnumKind() == kind || fitsWord(a)) && kind.Known(a.Enum())
	}
	return fitsWord(a)
}

func fitsWord(a *ir.Attr) bool {
	return a.Kind() == ir.AttrInt && a.Type().Width() <= 64 && a.Int() >= math.MinInt32 && a.Int() <= math.MaxUint32
}

// DescribeOperand completes "expected ... attribute" for what [FitsOperand] accepts.
func DescribeOperand(kind spec.Kind) string {
	switch {
	case kind.Category() == spec.CategoryID:
		return "symbol or constant"
	case kind == spec.KindLiteralString:
		return "string"
	case kind == spec.KindLiteralFloat:
		return "f32"
	case stream.IsEnum(kind):
		return kind.String()
	}
	return "integer"
}
