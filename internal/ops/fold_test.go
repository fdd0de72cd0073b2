package ops

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A reference computes with unbounded integers, and returns nil where the result is undefined.
type reference func(x, y *big.Int, width int) *big.Int

func total(f func(z, x, y *big.Int) *big.Int) reference {
	return func(x, y *big.Int, _ int) *big.Int { return f(new(big.Int), x, y) }
}

func asSigned(x *big.Int, width int) *big.Int {
	if x.Bit(width-1) == 0 {
		return x
	}
	return new(big.Int).Sub(x, new(big.Int).Lsh(big.NewInt(1), uint(width)))
}

func onSigned(f reference) reference {
	return func(x, y *big.Int, width int) *big.Int { return f(asSigned(x, width), asSigned(y, width), width) }
}

// dividing is undefined for a zero divisor, and where negative operands give a quotient that does not fit.
func dividing(f func(z, x, y *big.Int) *big.Int) reference {
	return func(x, y *big.Int, width int) *big.Int {
		if y.Sign() == 0 || y.Sign() < 0 && x.Sign() < 0 && new(big.Int).Quo(x, y).BitLen() == width {
			return nil
		}
		return f(new(big.Int), x, y)
	}
}

func flooredMod(z, x, y *big.Int) *big.Int {
	if y.Sign() > 0 {
		return z.Mod(x, y)
	}
	return z.Neg(z.Mod(new(big.Int).Neg(x), y))
}

func shifting(f func(z, x *big.Int, by uint) *big.Int, signed bool) reference {
	return func(x, y *big.Int, width int) *big.Int {
		if y.Cmp(big.NewInt(int64(width))) >= 0 {
			return nil
		}
		if signed {
			x = asSigned(x, width)
		}
		return f(new(big.Int), x, uint(y.Uint64()))
	}
}

func ordering(holds ...int) reference {
	return func(x, y *big.Int, _ int) *big.Int {
		if slices.Contains(holds, x.Cmp(y)) {
			return big.NewInt(1)
		}
		return new(big.Int)
	}
}

func references() map[string]reference {
	not := total(func(z, x, _ *big.Int) *big.Int { return z.Not(x) })
	return map[string]reference{
		"IAdd": total((*big.Int).Add), "ISub": total((*big.Int).Sub), "IMul": total((*big.Int).Mul),
		"UDiv": dividing((*big.Int).Quo), "UMod": dividing((*big.Int).Rem),
		"SDiv": onSigned(dividing((*big.Int).Quo)), "SRem": onSigned(dividing((*big.Int).Rem)), "SMod": onSigned(dividing(flooredMod)),
		"SNegate": total(func(z, x, _ *big.Int) *big.Int { return z.Neg(x) }), "Not": not, "LogicalNot": not,
		"BitwiseAnd": total((*big.Int).And), "BitwiseOr": total((*big.Int).Or), "BitwiseXor": total((*big.Int).Xor),
		"LogicalAnd": total((*big.Int).And), "LogicalOr": total((*big.Int).Or),
		"LogicalEqual": ordering(0), "LogicalNotEqual": ordering(-1, 1), "IEqual": ordering(0), "INotEqual": ordering(-1, 1),
		"ShiftLeftLogical": shifting((*big.Int).Lsh, false), "ShiftRightLogical": shifting((*big.Int).Rsh, false),
		"ShiftRightArithmetic": shifting((*big.Int).Rsh, true),
		"ULessThan":            ordering(-1), "ULessThanEqual": ordering(-1, 0), "UGreaterThan": ordering(1), "UGreaterThanEqual": ordering(0, 1),
		"SLessThan": onSigned(ordering(-1)), "SLessThanEqual": onSigned(ordering(-1, 0)),
		"SGreaterThan": onSigned(ordering(1)), "SGreaterThanEqual": onSigned(ordering(0, 1)),
	}
}

// samples are all the values of a narrow width, and the edges of a wide one.
func samples(width int) []uint64 {
	var values []uint64
	if width <= 8 {
		for v := range uint64(1) << width {
			values = append(values, v)
		}
		return values
	}
	top, w := uint64(1)<<(width-1), uint64(width)
	return []uint64{0, 1, 2, 3, 7, w - 1, w, w + 1, top >> (width / 2), top / 3, top - 1, top, top + 1, top + (top - 3), top + (top - 2), top + (top - 1)}
}

// A foldCase is one op on two unknown values, x and y.
type foldCase struct {
	*testing.T
	op        *ir.Op
	reference reference
}

func newFoldCase(t *testing.T, name string, operand *ir.Type, f reference) foldCase {
	row := opdef.Lookup("spirv." + name)
	operands := []*ir.Value{ir.Placeholder(operand), ir.Placeholder(operand)}[:len(row.Fields)]
	result := operand
	if row.Result.Type == rowkit.BoolOrVector {
		result, _ = rowkit.BoolsLike(operand, nil)
	}
	return foldCase{t, new(ir.Builder).Simple(row.Info(), result, nil, operands...), f}
}

func (c foldCase) want(x, y uint64) (lane uint64, defined bool) {
	exact := c.reference(new(big.Int).SetUint64(x), new(big.Int).SetUint64(y), rowkit.TypeAt(c.op, 0).Scalar().Width())
	if exact == nil {
		return 0, false
	}
	return exact.Mod(exact, new(big.Int).Lsh(big.NewInt(1), uint(c.op.Type().Scalar().Width()))).Uint64(), true
}

// check folds with some operands known. It reports whether that gave a result.
func (c foldCase) check(x, y uint64, known ...*ir.Attr) bool {
	same, value := opdef.Of(c.op).Fold(c.op, known[:c.op.NumOperands()])
	got := value.Bits()
	switch {
	case same == nil && value == nil:
		return false
	case same == c.op.Operand(0):
		got = x
	case same != nil:
		got = y
	}
	if want, defined := c.want(x, y); !defined || got != want {
		c.Fatalf("%s(%#x, %#x) of %s folds to %#x; want %#x, defined: %t", c.op.Name(), x, y, rowkit.TypeAt(c.op, 0), got, want, defined)
	}
	return true
}

func (c foldCase) checkAll() {
	t := rowkit.TypeAt(c.op, 0)
	values := samples(t.Width())
	for _, y := range values {
		right := t.Context().NumberAttr(t, y)
		for _, x := range values {
			if _, defined := c.want(x, y); !c.check(x, y, t.Context().NumberAttr(t, x), right) && defined {
				c.Fatalf("%s(%#x, %#x) of %s does not fold", c.op.Name(), x, y, t)
			}
			c.check(x, y, nil, right)
		}
		if c.op.NumOperands() == 1 {
			return
		}
	}
	c.op.SetOperand(1, c.op.Operand(0))
	for _, x := range values {
		c.check(x, x, nil, nil)
	}
}

func TestFoldsAgreeWithUnboundedArithmetic(t *testing.T) {
	ctx := ir.NewContext()
	for name, f := range references() {
		widths := []int{8, 16, 32, 64}
		if strings.HasPrefix(name, "Logical") {
			widths = []int{1}
		}
		for _, width := range widths {
			newFoldCase(t, name, ctx.Int(width, ir.Signless), f).checkAll()
		}
	}
}

func TestEveryFoldOfNumbersHasAReference(t *testing.T) {
	covered := references()
	for _, row := range opdef.HandWritten() {
		name := strings.TrimPrefix(row.Name, "spirv.")
		if row.Fold != nil && covered[name] == nil && !slices.Contains([]string{"Bitcast", "CompositeExtract", "Select"}, name) {
			t.Errorf("%s has a fold and no reference", row.Name)
		}
	}
}

func TestVectorsFoldLaneByLaneOrNotAtAll(t *testing.T) {
	ctx := ir.NewContext()
	vector := ctx.Vector(ctx.Int(16, ir.Signed), 3)
	left := []uint64{0x8000, 77, 0xFFF3}
	for name, f := range references() {
		if strings.HasPrefix(name, "Logical") {
			continue
		}
		for _, right := range [][]uint64{{3, 15, 2}, {0xFFFF, 5, 9}, {4, 0, 16}} {
			c := newFoldCase(t, name, vector, f)
			lanes, defined := make([]uint64, len(left)), true
			for i := range lanes {
				lane, ok := c.want(left[i], right[i])
				lanes[i], defined = lane, defined && ok
			}
			var want *ir.Attr
			if defined {
				want = ctx.DenseOf(c.op.Type(), lanes...)
			}
			known := []*ir.Attr{ctx.DenseOf(vector, left...), ctx.DenseOf(vector, right...)}
			if _, got := opdef.Of(c.op).Fold(c.op, known[:c.op.NumOperands()]); got != want {
				t.Errorf("%s(%v, %v) = %v, want %v", name, left, right, got, want)
			}
		}
	}
}

func TestMaskOfAnExtensionGoesOnlyIfItKeepsEveryBit(t *testing.T) {
	ctx, b := ir.NewContext(), new(ir.Builder)
	wide := ctx.Int(16, ir.Signless)
	extended := b.Simple(Info(spec.OpUConvert), wide, nil, ir.Placeholder(ctx.Int(8, ir.Signless))).Result()
	and := b.Simple(Info(spec.OpBitwiseAnd), wide, nil, extended, ir.Placeholder(wide))
	for mask := range uint64(1024) {
		same, _ := opdef.Of(and).Fold(and, []*ir.Attr{nil, ctx.NumberAttr(wide, mask)})
		if want := mask%256 == 255; (same == extended) != want {
			t.Errorf("mask %#x: removed = %t", mask, !want)
		}
	}
}
