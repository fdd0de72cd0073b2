package exact

import (
	"math/bits"
	"strings"

	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
)

// operands are the same lane of each operand of an op.
type operands [4]uint64

// lanewise builds a result from its operands' lanes. A scalar counts for every lane.
func lanewise(op *ir.Op, constants []*ir.Attr, f func(x operands) (uint64, bool)) *ir.Attr {
	if len(constants) > len(operands{}) {
		return nil
	}
	return constant.Build(op.Type(), func(i int64) (_ uint64, known bool) {
		var x operands
		for n, a := range constants {
			if x[n], known = constant.Lane(a, i); !known {
				return 0, false
			}
		}
		return f(x)
	})
}

func shortName(op *ir.Op) string { return strings.TrimPrefix(op.Name(), "spirv.") }

func withIntegers(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	name, width := shortName(op), constant.Width(op.Operand(0).Type())
	if width == 0 {
		return nil
	}
	return lanewise(op, constants, func(x operands) (uint64, bool) { return integerLane(name, x, width) })
}

func integerLane(name string, lanes operands, width int) (uint64, bool) {
	x, y, z := lanes[0], lanes[1], lanes[2]
	a, b, c := constant.Signed(x, width), constant.Signed(y, width), constant.Signed(z, width)
	fits := func(offset, count uint64) bool { return max(offset, count, offset+count) <= uint64(width) }
	switch name {
	case "UConvert", "CL.u_abs":
		return x, true
	case "SConvert":
		return uint64(a), true

	case "GL.SAbs", "CL.s_abs":
		return uint64(max(a, -a)), true
	case "GL.SSign":
		return uint64(min(max(a, -1), 1)), true
	case "GL.UMin", "CL.u_min":
		return min(x, y), true
	case "GL.UMax", "CL.u_max":
		return max(x, y), true
	case "GL.SMin", "CL.s_min":
		return uint64(min(a, b)), true
	case "GL.SMax", "CL.s_max":
		return uint64(max(a, b)), true
	case "GL.UClamp", "CL.u_clamp":
		return min(max(x, y), z), y <= z
	case "GL.SClamp", "CL.s_clamp":
		return uint64(min(max(a, b), c)), b <= c

	case "BitCount", "CL.popcount":
		return uint64(bits.OnesCount64(x)), true
	case "BitReverse":
		return bits.Reverse64(x) >> (64 - width), true
	case "GL.FindILsb":
		return uint64(bits.Len64(x&-x) - 1), true
	case "GL.FindUMsb":
		return uint64(bits.Len64(x) - 1), true
	case "GL.FindSMsb":
		return uint64(bits.Len64(uint64(a^a>>63)) - 1), true
	case "CL.clz":
		return uint64(width - bits.Len64(x)), true
	case "CL.ctz":
		return uint64(min(bits.TrailingZeros64(x), width)), true
	case "CL.rotate":
		by := y % uint64(width)
		return x<<by | x>>(uint64(width)-by), true

	case "BitFieldUExtract":
		return x >> y & (1<<z - 1), fits(y, z)
	case "BitFieldSExtract":
		return uint64(int64(x>>y) << (64 - z) >> (64 - z)), fits(y, z)
	case "BitFieldInsert":
		field := (uint64(1)<<lanes[3] - 1) << z
		return x&^field | y<<z&field, fits(z, lanes[3])
	}
	return 0, false
}
