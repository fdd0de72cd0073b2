package canonicalize

import (
	"math/big"
	"testing"

	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/spec"
)

func TestHalvesAgreeWithUnboundedArithmetic(t *testing.T) {
	for _, width := range []int{8, 16, 32, 64} {
		top := uint64(1) << (width - 1)
		values := []uint64{0, 1, 2, top / 3, top - 1, top, top + 1, top + (top - 2), top + (top - 1)}
		for v := uint64(3); width == 8 && v < 256; v++ {
			values = append(values, v)
		}
		for _, code := range []spec.Opcode{spec.OpIAddCarry, spec.OpUMulExtended, spec.OpSMulExtended} {
			for _, x := range values {
				for _, y := range values {
					got, mask := laneHalves(code, x, y, width), constant.Ones(width)
					if want := exactHalves(code, x, y, width); got[0]&mask != want[0] || got[1]&mask != want[1] {
						t.Fatalf("%s(%#x, %#x) at %d bits = %#x, want %#x", code, x, y, width, got, want)
					}
				}
			}
		}
	}
}

func exactHalves(code spec.Opcode, x, y uint64, width int) [2]uint64 {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	read := func(lane uint64) *big.Int {
		n := new(big.Int).SetUint64(lane)
		if code == spec.OpSMulExtended && n.Bit(width-1) == 1 {
			n.Sub(n, modulus)
		}
		return n
	}
	exact := new(big.Int).Mul(read(x), read(y))
	if code == spec.OpIAddCarry {
		exact.Add(read(x), read(y))
	}
	high, low := new(big.Int).DivMod(exact, modulus, new(big.Int))
	return [2]uint64{low.Uint64(), high.Mod(high, modulus).Uint64()}
}
