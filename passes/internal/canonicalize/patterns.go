package canonicalize

import (
	"math/bits"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/spec"
)

// CanonicalPattern holds the simplifications that need more than a fold.
func CanonicalPattern(r *greedy.Rewriter, op *ir.Op) bool {
	switch op.Opcode() {
	case spec.OpAccessChain:
		return joinAccessChains(r, op)
	case spec.OpBitcast:
		return joinBitcasts(r, op)
	case spec.OpLogicalNot:
		return invertComparison(r, op)
	case spec.OpUMod:
		return skipWiderModulus(r, op)
	case spec.OpIAddCarry, spec.OpSMulExtended, spec.OpUMulExtended:
		return opdef.IsPlain(op) && (computeHalves(r, op) || simplifyHalves(r, op))
	case dialect.OpConversionCast:
		return undoCast(r, op)
	case dialect.OpSelection:
		return selectStoredValue(r, op)
	}
	return false
}

func joinAccessChains(r *greedy.Rewriter, op *ir.Op) bool {
	const mostOperands = 1 + 255 // the specification's limit
	inner := opdef.PlainSource(op.Operand(0), spec.OpAccessChain)
	if inner == nil || inner.NumOperands()+op.NumOperands()-1 > mostOperands {
		return false
	}
	r.Become(op, op.Info(), append(inner.AppendOperands(nil), op.AppendOperands(nil)[1:]...)...)
	return true
}

func joinBitcasts(r *greedy.Rewriter, op *ir.Op) bool {
	inner := opdef.PlainSource(op.Operand(0), spec.OpBitcast)
	if inner == nil {
		return false
	}
	switch source := inner.Operand(0); {
	case !sameSpace(source.Type(), inner.Type()) || !sameSpace(inner.Type(), op.Type()):
		return false
	case source.Type() != op.Type():
		r.Become(op, op.Info(), source)
	case opdef.IsPlain(op) && source != op.Result():
		r.Replace(op, source)
	default:
		return false
	}
	return true
}

// sameSpace reports whether two types are both numbers, or pointers of one storage class.
func sameSpace(a, b *ir.Type) bool {
	if a.Kind() == ir.TypePointer && b.Kind() == ir.TypePointer {
		return a.Storage() == b.Storage()
	}
	return constant.Width(a) > 0 && constant.Width(b) > 0
}

func invertComparison(r *greedy.Rewriter, op *ir.Op) bool {
	for _, pair := range [...][2]spec.Opcode{{spec.OpIEqual, spec.OpINotEqual}, {spec.OpLogicalEqual, spec.OpLogicalNotEqual}} {
		for i, code := range pair {
			if inner := opdef.PlainSource(op.Operand(0), code); inner != nil && opdef.IsPlain(op) {
				r.Become(op, dialect.Info(pair[1-i]), inner.Operand(0), inner.Operand(1))
				return true
			}
		}
	}
	return false
}

// skipWiderModulus makes (x % a) % b into x % b where b divides a.
func skipWiderModulus(r *greedy.Rewriter, op *ir.Op) bool {
	inner := opdef.PlainSource(op.Operand(0), spec.OpUMod)
	if inner == nil || !opdef.IsPlain(op) {
		return false
	}
	divides := func(a, b uint64) (uint64, bool) { return 0, a != 0 && b != 0 && a%b == 0 }
	if constant.Zip(op.Type(), greedy.Constant(inner.Operand(1)), greedy.Constant(op.Operand(1)), divides) == nil {
		return false
	}
	r.Become(op, op.Info(), inner.Operand(0), op.Operand(1))
	return true
}

// laneHalves returns the low and the high part of one lane of extended arithmetic.
func laneHalves(code spec.Opcode, x, y uint64, width int) [2]uint64 {
	var low, high uint64
	switch code {
	case spec.OpIAddCarry:
		low, high = bits.Add64(x, y, 0)
	case spec.OpUMulExtended:
		high, low = bits.Mul64(x, y)
	default:
		a, b := constant.Signed(x, width), constant.Signed(y, width)
		high, low = bits.Mul64(uint64(a), uint64(b))
		high -= uint64(a>>63&b) + uint64(b>>63&a) // a negative factor counted 2⁶⁴ too much
	}
	return [2]uint64{low, high<<(64-width) | low>>width}
}

// computeHalves builds the struct by insertion, since MLIR has no constant of that type.
func computeHalves(r *greedy.Rewriter, op *ir.Op) bool {
	half := op.Operand(0).Type()
	var parts [2]*ir.Attr
	for i := range parts {
		parts[i] = constant.Zip(half, greedy.Constant(op.Operand(0)), greedy.Constant(op.Operand(1)), func(x, y uint64) (uint64, bool) {
			return laneHalves(op.Opcode(), x, y, constant.Width(half))[i], true
		})
		if parts[i] == nil {
			return false
		}
	}
	values := [...]*ir.Value{r.Constant(op, half, parts[0]), r.Constant(op, half, parts[1])}
	pair := r.Create(op, dialect.Info(spec.OpUndef), op.Type(), nil)
	for i, v := range values {
		at := r.Context.DictAttr(ir.NamedAttr{Name: "indices", Value: r.Context.ArrayAttr(r.Context.I32Attr(int64(i)))})
		pair = r.Create(op, dialect.Info(spec.OpCompositeInsert), op.Type(), at, v, pair)
	}
	r.Replace(op, pair)
	return true
}

func simplifyHalves(r *greedy.Rewriter, op *ir.Op) bool {
	low, high := op.Operand(0), op.Operand(1)
	switch right, known := greedy.Lane(high); {
	case !known:
		return false
	case right == 0 && op.Opcode() == spec.OpIAddCarry:
	case right == 0:
		low = high
	case right == 1 && op.Opcode() == spec.OpUMulExtended:
		high = r.Constant(op, low.Type(), constant.Splat(low.Type(), 0))
	default:
		return false
	}
	r.Become(op, dialect.Info(spec.OpCompositeConstruct), low, high)
	return true
}
