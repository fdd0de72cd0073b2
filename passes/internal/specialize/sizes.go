package specialize

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/spec"
)

// sizeOf reads an integer as a binary does: it is unsigned unless its type is signed.
func sizeOf(bits uint64, t *ir.Type) int64 {
	if t.Sign() == ir.Signed {
		return constant.Signed(bits, t.Width())
	}
	return int64(bits)
}

func fixSizes(s *ir.TypeSpec, fixed map[string]*ir.Attr) {
	for _, size := range substitute.Sizes(s) {
		if value := fixed[size.Symbol]; value != nil {
			*size = ir.Size{N: sizeOf(value.Bits(), value.Type())}
		}
	}
}

// A sizeChecker keeps the first value that cannot be a size.
type sizeChecker struct {
	job      *frame.Job
	symbols  map[string]*ir.Op
	fixed    map[string]*ir.Attr
	negative map[*ir.Op]bool // whether the user wrote a minus sign, whatever the type
	err      error
}

// checkSizes refuses a value that leaves an array, a matrix or a workgroup with no elements.
func checkSizes(job *frame.Job, module *ir.Op, fixed map[string]*ir.Attr, negative map[*ir.Op]bool) error {
	c := sizeChecker{job: job, symbols: module.Symbols(), fixed: fixed, negative: negative}
	finder := substitute.Finder{Type: func(t *ir.Type) {
		s := t.Spec()
		for _, size := range [...]ir.Size{s.Len, s.Coop.Rows, s.Coop.Columns} {
			if n, bad := c.nonPositive(size.Symbol); bad {
				c.refuse(size.Symbol, n, "a size in '"+t.String()+"'")
			}
		}
	}}
	finder.Walk(module)
	for op := range module.Body().Ops() {
		if op.Attr("built_in").Text() == "WorkgroupSize" || op.Opcode() == spec.OpExecutionModeId &&
			spec.ExecutionMode(op.Attr("execution_mode").Enum()) == spec.ExecutionModeLocalSizeId {
			c.workgroup(op)
		}
	}
	return c.err
}

// workgroup checks the extents that op names, of which some may still be open, and its own value.
func (c *sizeChecker) workgroup(op *ir.Op) {
	var names []string
	if op.Opcode() != spec.OpSpecConstantOp {
		names = slices.Collect(op.Attrs().Symbols())
	}
	for _, name := range append(names, op.SymbolName()) {
		if n, bad := c.nonPositive(name); bad {
			c.refuse(name, n, "a workgroup size")
		}
	}
}

// nonPositive returns such a lane of a symbol's new value, if it has one.
func (c *sizeChecker) nonPositive(symbol string) (n int64, found bool) {
	value := c.fixed[symbol]
	if value == nil {
		return 0, false
	}
	t := dialect.SymbolType(c.symbols[symbol])
	if c.negative[c.symbols[symbol]] {
		return value.Int(), true
	}
	for i := range t.Len() {
		if lane, known := constant.Lane(value, i); known && sizeOf(lane, t.Scalar()) < 1 {
			return sizeOf(lane, t.Scalar()), true
		}
	}
	return 0, false
}

func (c *sizeChecker) refuse(symbol string, n int64, role string) {
	if c.err == nil {
		c.err = c.job.Module.Errorf(c.symbols[symbol], "@%s becomes %d, which cannot be %s", symbol, n, role)
	}
}
