package rowkit

import (
	"errors"
	"math/bits"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// What the ops that access memory share.

var MemoryAccessAttr = EnumAttr(spec.KindMemoryAccess)

var AlignmentAttr = &opdef.AttrConstraint{Kind: ir.AttrInt,
	Summary: I32Attr.Summary + " whose value is positive and whose value is a power of two > 0",
	Accepts: func(a *ir.Attr) bool { return isI32Attr(a) && bits.OnesCount64(a.Bits()) == 1 }}

var Alignment = Optional(Literal("alignment", AlignmentAttr))

// PointeeAt returns the type that an operand points to.
func PointeeAt(op *ir.Op, operand int) *ir.Type { return op.Operand(operand).Type().Elem() }

var ErrPointeeMismatch = errors.New("mismatch in result type and pointer type")

func AsksAlignment(access *ir.Attr) bool {
	return spec.MemoryAccess(access.Enum())&spec.MemoryAccessAligned != 0
}
