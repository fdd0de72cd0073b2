package compact

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Misfit returns the first operand whose type the row rules out, and why. The verifier
// would say as much, but of the whole op. op must have the right number of operands.
func (f *Form) Misfit(op *ir.Op) (operand int, err error) {
	count := op.NumOwnOperands()
	for i, first := range f.alike {
		field := f.Shape.Operands[i]
		like, _ := f.Shape.Span(first, count)
		for at, end := f.Shape.Span(i, count); at < end; at++ {
			t := op.Operand(at).Type()
			if field.Type.RefusesOutright(t) {
				return at, fmt.Errorf("operand #%d must be %s, but got '%s'", at, field.Type.Summary, t)
			}
			if want := op.Operand(like).Type(); first != i && differInMoreThanSign(want, t) {
				return at, fmt.Errorf("operand #%d must be '%s' like operand #%d, but got '%s'", at, want, like, t)
			}
		}
	}
	if f.Row.Opcode == spec.OpStore {
		if pointer, t := op.Operand(0).Type(), op.Operand(1).Type(); pointer.Kind() == ir.TypePointer && pointer.Elem() != t {
			return 1, fmt.Errorf("operand #1 must be '%s', which operand #0 points to, but got '%s'", pointer.Elem(), t)
		}
	}
	return 0, nil
}

func differInMoreThanSign(a, b *ir.Type) bool {
	x, y := a.Scalar(), b.Scalar()
	return a != b && x.IsScalar() && y.IsScalar() && (a.Kind() != b.Kind() || a.Len() != b.Len() || x.Kind() != y.Kind() || x.Width() != y.Width())
}

// Result returns the type that the result of op has unless another is written, or nil. It does
// not look at the one that op has. op must have the right number of operands, and no [Form.Misfit].
func (f *Form) Result(op *ir.Op, scope *opdef.Scope) (*ir.Type, error) {
	result := &f.Row.Result
	switch {
	case f.Row.Infer != nil:
		return f.Row.Infer(op, scope)
	case result.From == "" && result.Derive != nil:
		return result.Derive(scope.Context.I32(), op.Attrs())
	case f.Row.Syntax == opdef.SyntaxUniform || op.NumOperands() == 0:
		return nil, nil
	case f.resultFrom < 0:
		return f.usualResult(op, scope.Context), nil
	}
	switch at, end := f.Shape.Span(f.resultFrom, op.NumOperands()); {
	case at == end:
		return nil, nil
	case result.Derive != nil:
		return result.Derive(op.Operand(at).Type(), op.Attrs())
	default:
		return op.Operand(at).Type(), nil
	}
}

// usualResult is for the rows that leave the type open.
func (f *Form) usualResult(op *ir.Op, ctx *ir.Context) *ir.Type {
	first, last := op.Operand(0).Type(), op.Operand(op.NumOperands()-1).Type()
	switch f.Row.Opcode {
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
		if f.Row.Field("image_operands") == nil {
			return nil
		}
		return f.accepted(vectorOf(first.Elem(), 4), first.Elem())
	}
	if t := f.accepted(first, first.Scalar()); t != nil && first.Scalar().IsScalar() {
		return t
	}
	return f.accepted(shapedLike(first, ctx.Bool()), shapedLike(first, ctx.Float(32)), shapedLike(first, ctx.I32()))
}

func (f *Form) accepted(candidates ...*ir.Type) *ir.Type {
	for _, t := range candidates {
		if t != nil && f.Row.Result.Type.Accepts(t) {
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

// WithStride returns a pointer type with an ArrayStride.
func WithStride(pointer *ir.Type, stride uint32) *ir.Type {
	s := pointer.Spec()
	s.Stride = stride
	return pointer.Context().Type(s)
}
