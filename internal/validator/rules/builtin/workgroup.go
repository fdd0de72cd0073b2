package builtin

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkWorkgroupSize judges the one built-in that is a constant, and that sets what it tells.
func checkWorkgroupSize(c *check.Context, d *stream.Decoration) {
	size := c.Def(d.Target)
	switch {
	case !c.Vulkan():
	case !size.IsConstant():
		c.Errorf(d.Inst, "WorkgroupSize must be a constant, but %s is not", c.DecorationTarget(d)).VUID("WorkgroupSize-WorkgroupSize-04426")
	case !int3.Holds(c.Type(size.Type)):
		c.Errorf(d.Inst, "the built-in WorkgroupSize must be %s, but %v is %v", int3.String(), size, c.Type(size.Type)).VUID("WorkgroupSize-WorkgroupSize-04427")
	default:
		checkWorkgroupStages(c, size)
	}
	if size.Opcode != spec.OpConstantComposite {
		return
	}
	sizes, known := integersOf(c, size.Args)
	if known && slices.Contains(sizes, 0) {
		c.Errorf(d.Inst, "the WorkgroupSize %v has no invocations; each size must be at least 1", sizes)
	} else if known && c.Origin.IsIR {
		warnOfOverride(c, size, sizes)
	}
}

func integersOf(c *check.Context, ids []uint32) (values []uint64, known bool) {
	for _, id := range ids {
		value, known := c.Integer(stream.ID(id))
		if !known {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}

// checkWorkgroupStages follows the constant, through the constants made from it, into functions.
func checkWorkgroupStages(c *check.Context, size *stream.Inst) {
	if !slices.ContainsFunc(c.EntryPoints, func(e check.EntryPoint) bool { return stageOf(e.Model)&workgroups == 0 }) {
		return
	}
	allowed, seen := workgroups.models(), followed.Of(c)
	for pending := []stream.ID{size.Result}; len(pending) > 0; pending = pending[1:] {
		for _, use := range c.Uses(pending[0]) {
			if use.IsConstant() && !(*seen)[use.Result] {
				(*seen)[use.Result], pending = true, append(pending, use.Result)
			}
			c.OnlyIn(use.Inst, "the built-in WorkgroupSize", allowed...).VUID("WorkgroupSize-WorkgroupSize-04425")
		}
	}
}

var followed = check.Memo[map[stream.ID]bool]{Compute: func(*check.Context) map[stream.ID]bool { return map[stream.ID]bool{} }}

// warnOfOverride catches an edit of LocalSize that has no effect.
func warnOfOverride(c *check.Context, size *stream.Inst, sizes []uint64) {
	for i := range c.EntryPoints {
		mode := c.EntryPoints[i].Mode(spec.ExecutionModeLocalSize, spec.ExecutionModeLocalSizeId)
		if mode == nil {
			continue
		}
		local, known := []uint64{uint64(mode.Arg(2)), uint64(mode.Arg(3)), uint64(mode.Arg(4))}, true
		if spec.ExecutionMode(mode.Arg(1)) == spec.ExecutionModeLocalSizeId {
			local, known = integersOf(c, mode.From(2))
		}
		if known && !slices.Equal(local, sizes) {
			c.Warnf(mode, "the %v %v has no effect: the WorkgroupSize constant overrides it with %v; change both", spec.ExecutionMode(mode.Arg(1)), local, sizes).
				Notef(size, "the WorkgroupSize constant")
		}
	}
}
