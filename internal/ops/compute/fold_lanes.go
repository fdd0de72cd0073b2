package compute

import (
	"cmp"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	. "github.com/spvir/spvir/internal/ops/rowkit"
)

// What the integer and logical instructions do to one lane.

func laneAdd(x, y uint64, _ int) (uint64, bool)    { return x + y, true }
func laneSub(x, y uint64, _ int) (uint64, bool)    { return x - y, true }
func laneMul(x, y uint64, _ int) (uint64, bool)    { return x * y, true }
func laneAnd(x, y uint64, _ int) (uint64, bool)    { return x & y, true }
func laneOr(x, y uint64, _ int) (uint64, bool)     { return x | y, true }
func laneXor(x, y uint64, _ int) (uint64, bool)    { return x ^ y, true }
func laneNot(x, _ uint64, _ int) (uint64, bool)    { return ^x, true }
func laneNegate(x, _ uint64, _ int) (uint64, bool) { return -x, true }

func laneShiftLeft(x, by uint64, width int) (uint64, bool)  { return x << by, by < uint64(width) }
func laneShiftRight(x, by uint64, width int) (uint64, bool) { return x >> by, by < uint64(width) }

func laneShiftSigned(x, by uint64, width int) (uint64, bool) {
	return uint64(constant.Signed(x, width) >> by), by < uint64(width)
}

func laneUDiv(x, y uint64, _ int) (uint64, bool) { return x / max(y, 1), y != 0 }
func laneUMod(x, y uint64, _ int) (uint64, bool) { return x % max(y, 1), y != 0 }

var (
	laneSDiv = signedDivision(func(x, y int64) int64 { return x / y })
	laneSRem = signedDivision(func(x, y int64) int64 { return x % y })
	// The result of SMod has the sign of the divisor.
	laneSMod = signedDivision(func(x, y int64) int64 {
		rest := x % y
		if rest != 0 && (rest < 0) != (y < 0) {
			rest += y
		}
		return rest
	})
)

func signedDivision(divide func(x, y int64) int64) laneFunc {
	return func(x, y uint64, width int) (uint64, bool) {
		if overflows := x == 1<<(width-1) && y == constant.Ones(width); y == 0 || overflows {
			return 0, false
		}
		return uint64(divide(constant.Signed(x, width), constant.Signed(y, width))), true
	}
}

// outcomes are the ways in which two lanes may stand to each other.
type outcomes uint64

const (
	ifLess outcomes = 1 << iota
	ifEqual
	ifGreater
)

// truth is 1 if what cmp.Compare returned is among the outcomes, and otherwise 0.
func (o outcomes) truth(compared int) uint64 { return uint64(o) >> (compared + 1) & 1 }

func unsignedComparison(name string, class *opdef.TypeConstraint, holds outcomes) Row {
	return comparison(name, class).Folds(onItself(holds.truth(0)), computed(func(x, y uint64, _ int) (uint64, bool) {
		return holds.truth(cmp.Compare(x, y)), true
	}))
}

func signedComparison(name string, holds outcomes) Row {
	return comparison(name, IntOrVector).Folds(onItself(holds.truth(0)), computed(func(x, y uint64, width int) (uint64, bool) {
		return holds.truth(cmp.Compare(constant.Signed(x, width), constant.Signed(y, width))), true
	}))
}
