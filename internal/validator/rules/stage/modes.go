package stage

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func modeOf(in *stream.Inst) spec.ExecutionMode { return spec.ExecutionMode(in.Arg(1)) }

type setting struct {
	target    stream.ID
	mode      spec.ExecutionMode
	parameter uint32
}

// settings holds the first instruction that makes each setting; one without a mode stands for an entry point itself.
var settings = check.Memo[map[setting]*stream.Inst]{Compute: func(c *check.Context) map[setting]*stream.Inst {
	all := map[setting]*stream.Inst{}
	for _, e := range c.EntryPoints {
		all[setting{target: e.Target, mode: noMode}] = e.Inst
	}
	return all
}}

const noMode = ^spec.ExecutionMode(0)

// checkMode checks what does not depend on the stage.
func checkMode(c *check.Context, in *stream.Inst) {
	made, key := *settings.Of(c), setting{target: in.ID(0), mode: modeOf(in)}
	if slices.Contains(perType, key.mode) {
		key.parameter = in.Arg(2)
	}
	switch takesIDs := len(c.IDOperands(in)) > 1; {
	case made[setting{target: key.target, mode: noMode}] == nil:
		c.Errorf(in, "%v has the execution mode %v, but is no entry point", key.target, key.mode)
	case takesIDs && in.Opcode == spec.OpExecutionMode:
		c.Errorf(in, "%v takes ids, so it needs OpExecutionModeId", key.mode)
	case !takesIDs && in.Opcode == spec.OpExecutionModeId:
		c.Errorf(in, "%v takes no ids, so it needs OpExecutionMode", key.mode)
	case made[key] != nil:
		c.Errorf(in, "%v has the execution mode %v twice", key.target, key.mode).Notef(made[key], "first given here")
	default:
		checkParameters(c, in)
	}
	made[key] = cmp.Or(made[key], in)
}

func checkParameters(c *check.Context, in *stream.Inst) {
	mode := modeOf(in)
	if mode == spec.ExecutionModeFPFastMathDefault {
		checkFastMathDefault(c, in)
		return
	}
	for _, at := range c.IDOperands(in)[1:] {
		if def := c.Def(in.ID(int(at))); !def.IsConstant() {
			c.Errorf(in, "the parameters of %v must be constants, and %v is an %v", mode, def, def.Opcode)
		}
	}
	switch mode {
	case spec.ExecutionModeLocalSize, spec.ExecutionModeLocalSizeId:
		if size, known := localSize(c, in); (known[0] && size[0] == 0 || known[1] && size[1] == 0 || known[2] && size[2] == 0) && *sizeConstant.Of(c) == nil {
			c.Errorf(in, "no dimension of a workgroup can be 0")
		} else if mode == spec.ExecutionModeLocalSizeId && !c.AllowLocalSizeID {
			c.Errorf(in, "LocalSizeId needs vulkan1.3; --allow-localsizeid allows it before")
		}
	case spec.ExecutionModeOpacityMicromapIdKHR:
		if t := c.TypeOf(in.ID(2)); !t.IsBool() {
			c.Errorf(in, "the parameter of %v must be a Boolean, not %v", mode, t)
		}
	case spec.ExecutionModeTileShadingRateQCOM:
		if c.Vulkan() && (bits.OnesCount32(in.Arg(2)) != 1 || bits.OnesCount32(in.Arg(3)) != 1) {
			c.Errorf(in, "the x and y of %v must be powers of two, not %d and %d", mode, in.Arg(2), in.Arg(3))
		}
	case spec.ExecutionModeOriginLowerLeft:
		if c.Vulkan() {
			c.Errorf(in, "Vulkan has no OriginLowerLeft; use OriginUpperLeft").VUID("StandaloneSpirv-OriginLowerLeft-04653")
		}
	case spec.ExecutionModePixelCenterInteger:
		if c.Vulkan() {
			c.Errorf(in, "Vulkan has no PixelCenterInteger").VUID("StandaloneSpirv-PixelCenterInteger-04654")
		}
	}
}

// localSize returns the dimensions that a LocalSize, a LocalSizeId or a WorkgroupSize constant gives.
func localSize(c *check.Context, in *stream.Inst) (size [3]uint64, known [3]bool) {
	for i := range size {
		if in.IsConstant() {
			size[i], known[i] = c.Integer(in.ID(i))
		} else if size[i], known[i] = uint64(in.Arg(2+i)), true; modeOf(in) == spec.ExecutionModeLocalSizeId {
			size[i], known[i] = c.Integer(in.ID(2 + i))
		}
	}
	return size, known
}

func fastMath(flag string) uint32 { return spec.KindFPFastMathMode.Find(flag).Value }

func checkFastMathDefault(c *check.Context, in *stream.Inst) {
	implied := fastMath("AllowContract") | fastMath("AllowReassoc")
	value, known := c.Integer(in.ID(3))
	switch flags := uint32(value); {
	case !c.Type(in.ID(2)).IsFloat():
		c.Errorf(in, "FPFastMathDefault is for a type of floats, and %v is none", in.ID(2))
	case !known || c.TypeOf(in.ID(3)).Width() != 32:
		c.Errorf(in, "the flags of FPFastMathDefault must be a 32-bit integer constant that cannot be specialized, and %v is none", in.ID(3))
	case !spec.KindFPFastMathMode.Known(flags):
		c.Errorf(in, "%#x is no set of fast-math flags", flags)
	case flags&fastMath("Fast") != 0:
		c.Errorf(in, "FPFastMathDefault cannot have the flag Fast; give the flags that it stands for")
	case flags&fastMath("AllowTransform") != 0 && flags&implied != implied:
		c.Errorf(in, "the flag AllowTransform needs AllowContract and AllowReassoc too")
	}
}

// checkFastMathDecorations refuses the older ways to control floats where FPFastMathDefault is in force.
func checkFastMathDecorations(c *check.Context) {
	if !c.Can(spec.CapabilityFloatControls2) {
		return
	}
	reach := c.Reach(func(e *check.EntryPoint) bool { return e.Mode(spec.ExecutionModeFPFastMathDefault) != nil })
	for _, d := range c.AllDecorations() {
		what := "NoContraction"
		if d.Kind == spec.DecorationFPFastMathMode && d.Value()&fastMath("Fast") != 0 {
			what = "the flag Fast"
		} else if d.Kind != spec.DecorationNoContraction {
			continue
		}
		if target := c.Def(d.Target); c.FunctionOf(target) != nil {
			if e := reach[c.FunctionOf(target).Number]; e != nil {
				c.Errorf(target, "%v cannot have %s, since the entry point %q has FPFastMathDefault", target, what, e.Name).Notef(e.Inst, "the entry point")
			}
		}
	}
}
