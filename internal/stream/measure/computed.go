package measure

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Default returns the value of an integer or Boolean constant if nothing is specialized. It
// follows OpSpecConstantOp over scalars only if the lengths are [Defaults].
func (ts *Types) Default(id stream.ID) (value uint64, known bool) {
	switch ts.m.Def(id).Opcode {
	case spec.OpConstantTrue, spec.OpSpecConstantTrue:
		return 1, true
	case spec.OpConstantFalse, spec.OpSpecConstantFalse:
		return 0, true
	case spec.OpSpecConstantOp:
		value, known = ts.computed[id]
		return value, known
	}
	value, known = ts.m.DefaultInteger(id)
	return truncated(value, ts.m.TypeOf(id).Width()), known
}

func truncated(value uint64, width uint32) uint64 { return value & (1<<width - 1) }

func signed(value uint64, width uint32) int64 {
	unused := 64 - min(width, 64)
	return int64(value) << unused >> unused
}

// compute takes an OpSpecConstantOp after all that it uses.
func (ts *Types) compute(in *stream.Inst) {
	t := ts.m.Type(in.Type)
	if value, known := ts.evaluate(in); known && t.IsInt() {
		ts.computed[in.Result] = truncated(value, t.Width())
	} else if known && t.Opcode == spec.OpTypeBool {
		ts.computed[in.Result] = value
	}
}

func (ts *Types) evaluate(in *stream.Inst) (value uint64, known bool) {
	code := spec.Opcode(in.Arg(0))
	if code == spec.OpCompositeExtract {
		part := in.ID(1)
		for _, index := range in.From(2) {
			whole := ts.m.Def(part)
			if whole.Opcode != spec.OpConstantComposite && whole.Opcode != spec.OpSpecConstantComposite || int64(index) >= int64(len(whole.Args)) {
				return 0, false
			}
			part = stream.ID(whole.Args[index])
		}
		return ts.Default(part)
	}
	var u [3]uint64
	var s [3]int64
	for i := range min(len(in.Args)-1, len(u)) {
		if u[i], known = ts.Default(in.ID(i + 1)); !known {
			return 0, false
		}
		s[i] = signed(u[i], ts.m.TypeOf(in.ID(i+1)).Width())
	}
	if code == spec.OpSelect {
		return u[2-u[0]&1], true
	}
	switch holds, isComparison := compare(code, u[0], u[1], s[0], s[1]); {
	case holds:
		return 1, true
	case isComparison:
		return 0, true
	}
	return calculate(code, u[0], u[1], s[0], s[1])
}

// compare takes two operands as unsigned and as signed, as calculate does.
func compare(code spec.Opcode, a, b uint64, x, y int64) (holds, known bool) {
	holds, known = map[spec.Opcode]bool{
		spec.OpIEqual: a == b, spec.OpLogicalEqual: a == b, spec.OpINotEqual: a != b, spec.OpLogicalNotEqual: a != b, spec.OpLogicalNot: a == 0,
		spec.OpULessThan: a < b, spec.OpULessThanEqual: a <= b, spec.OpUGreaterThan: a > b, spec.OpUGreaterThanEqual: a >= b,
		spec.OpSLessThan: x < y, spec.OpSLessThanEqual: x <= y, spec.OpSGreaterThan: x > y, spec.OpSGreaterThanEqual: x >= y,
	}[code]
	return holds, known
}

func calculate(code spec.Opcode, a, b uint64, x, y int64) (value uint64, known bool) {
	results := map[spec.Opcode]uint64{
		spec.OpUConvert: a, spec.OpSConvert: uint64(x), spec.OpSNegate: -a, spec.OpNot: ^a,
		spec.OpIAdd: a + b, spec.OpISub: a - b, spec.OpIMul: a * b,
		spec.OpShiftLeftLogical: a << b, spec.OpShiftRightLogical: a >> b, spec.OpShiftRightArithmetic: uint64(x >> b),
		spec.OpBitwiseAnd: a & b, spec.OpLogicalAnd: a & b, spec.OpBitwiseOr: a | b, spec.OpLogicalOr: a | b, spec.OpBitwiseXor: a ^ b,
	}
	if b != 0 && y != 0 {
		results[spec.OpUDiv], results[spec.OpUMod] = a/b, a%b
		results[spec.OpSDiv], results[spec.OpSRem], results[spec.OpSMod] = uint64(x/y), uint64(x%y), uint64((x%y+y)%y)
	}
	value, known = results[code]
	return value, known
}
