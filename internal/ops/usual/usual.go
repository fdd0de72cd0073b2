// Package usual gives the type of a result that the op's row leaves open.
package usual

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Certain returns the type where the specification leaves no choice but that of an integer's, for
// which it takes i32. Otherwise it returns nil. op must have the right number of operands.
func Certain(op *ir.Op, ctx *ir.Context) *ir.Type {
	row := opdef.Of(op)
	if row.Inst == nil || row.Syntax == opdef.SyntaxUniform {
		return nil
	}
	switch op.Opcode() {
	case spec.OpPtrEqual, spec.OpPtrNotEqual, spec.OpGroupNonUniformElect:
		return ctx.Bool()
	case spec.OpArrayLength, spec.OpImageQueryLevels, spec.OpImageQuerySamples:
		return ctx.I32()
	case spec.OpImageQueryLod:
		return ctx.Vector(ctx.Float(32), 2)
	case spec.OpVectorShuffle, spec.OpMatrixTimesVector, spec.OpVectorTimesMatrix, spec.OpMatrixTimesMatrix, spec.OpOuterProduct, spec.OpTranspose:
		return Result(op, ctx)
	case spec.OpSubgroupBlockReadINTEL:
		return nil
	}
	switch row.Inst.Class {
	case spec.ClassGroup, spec.ClassNonUniform:
		return accepted(op, op.Operand(0).Type(), ctx.Bool(), ctx.I32(), ctx.Vector(ctx.I32(), 4))
	case spec.ClassImage:
		return Result(op, ctx)
	}
	return nil
}

// Result returns the likeliest type, or nil. op must have the right number of operands, and at least one.
func Result(op *ir.Op, ctx *ir.Context) *ir.Type {
	first, last := op.Operand(0).Type(), op.Operand(op.NumOperands()-1).Type()
	switch op.Opcode() {
	case spec.OpFunctionCall, spec.OpBitcast, spec.OpFConvert, spec.OpSConvert, spec.OpUConvert, spec.OpCopyLogical:
		return nil
	case spec.OpConvertFToS:
		return shapedLike(first, ctx.Int(32, ir.Signed))
	case spec.OpCompositeConstruct:
		return constructed(op)
	case spec.OpVectorShuffle:
		return vectorOf(first.Elem(), op.Attr("components").Len())
	case spec.OpMatrixTimesVector, spec.OpImage:
		return first.Elem()
	case spec.OpVectorTimesMatrix:
		return vectorOf(first.Elem(), last.Len())
	case spec.OpMatrixTimesMatrix:
		return matrixOf(first.Elem(), last.Len())
	case spec.OpOuterProduct:
		return matrixOf(first, last.Len())
	case spec.OpTranspose:
		if first.Kind() != ir.TypeMatrix {
			return nil
		}
		return matrixOf(vectorOf(first.Elem().Scalar(), first.Len()), first.Elem().Len())
	case spec.OpSampledImage:
		return ctx.Type(ir.TypeSpec{Kind: ir.TypeSampledImage, Elem: first})
	}
	if first.Kind() == ir.TypeSampledImage {
		first = first.Elem()
	}
	if first.Kind() == ir.TypeImage {
		if opdef.Of(op).Field("image_operands") == nil {
			return nil
		}
		return accepted(op, vectorOf(first.Elem(), 4), first.Elem())
	}
	if t := accepted(op, first, first.Scalar()); t != nil && first.Scalar().IsScalar() {
		return t
	}
	return accepted(op, shapedLike(first, ctx.Bool()), shapedLike(first, ctx.Float(32)), shapedLike(first, ctx.I32()))
}

func accepted(op *ir.Op, candidates ...*ir.Type) *ir.Type {
	for _, t := range candidates {
		if t != nil && opdef.Of(op).Result.Type.Accepts(t) {
			return t
		}
	}
	return nil
}

// constructed takes up to four components for a vector, and more in equal vectors for a matrix.
func constructed(op *ir.Op) *ir.Type {
	first, components, equal := op.Operand(0).Type(), int64(0), true
	for _, part := range op.Operands() {
		if part.Type().Scalar() != first.Scalar() {
			return nil
		}
		components, equal = components+part.Type().Len(), equal && part.Type() == first
	}
	switch {
	case components <= 4:
		return vectorOf(first.Scalar(), components)
	case equal:
		return matrixOf(first, int64(op.NumOperands()))
	}
	return nil
}

func shapedLike(t, scalar *ir.Type) *ir.Type {
	switch {
	case t.IsScalar():
		return scalar
	case t.Kind() == ir.TypeVector:
		return vectorOf(scalar, t.Len())
	}
	return nil
}

func vectorOf(scalar *ir.Type, length int64) *ir.Type {
	if !scalar.IsScalar() || length < 2 {
		return nil
	}
	return scalar.Context().Vector(scalar, length)
}

func matrixOf(column *ir.Type, columns int64) *ir.Type {
	if column.Kind() != ir.TypeVector || !column.Elem().IsFloat() || column.Len() > 4 || columns < 2 || columns > 4 {
		return nil
	}
	return column.Context().Type(ir.TypeSpec{Kind: ir.TypeMatrix, Elem: column, Len: ir.Size{N: columns}})
}
