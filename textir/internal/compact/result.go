package compact

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/usual"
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
		return usual.Result(op, scope.Context), nil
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

// WithStride returns a pointer type with an ArrayStride.
func WithStride(pointer *ir.Type, stride uint32) *ir.Type {
	s := pointer.Spec()
	s.Stride = stride
	return pointer.Context().Type(s)
}
