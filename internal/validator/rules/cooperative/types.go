package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerTypes(t *check.Table) {
	size := shape.Int.Constant()
	for _, rule := range []check.Rule{checkComponent, shape.Signature(shape.Any, shape.Skip, size.Repeated()), checkScope} {
		t.On(rule, spec.OpTypeCooperativeMatrixKHR, spec.OpTypeCooperativeMatrixNV)
	}
	t.On(lengthOf(spec.OpTypeCooperativeMatrixKHR), spec.OpCooperativeMatrixLengthKHR)
	t.On(lengthOf(spec.OpTypeCooperativeMatrixNV), spec.OpCooperativeMatrixLengthNV)
}

func checkComponent(c *check.Context, in *stream.Inst) {
	component := c.Type(in.ID(0))
	if !shape.Number.Holds(component) {
		c.Errorf(in, "the components of a cooperative matrix must be integers or floats, not %v", in.ID(0))
	}
	if !component.IsFloat() || len(component.Args) == 1 {
		return
	}
	var needed spec.Capability
	switch spec.FPEncoding(component.Arg(1)) {
	case spec.FPEncodingBFloat16KHR:
		needed = spec.CapabilityBFloat16CooperativeMatrixKHR
	case spec.FPEncodingFloat8E4M3EXT, spec.FPEncodingFloat8E5M2EXT:
		needed = spec.CapabilityFloat8CooperativeMatrixEXT
	default:
		return
	}
	if !c.Can(needed) {
		c.Lackf(in, "a cooperative matrix of %v needs the capability %v", component, needed)
	}
}

// workgroupSizes tells what a matrix of Workgroup scope needs to know of the entry points.
type workgroupSizes struct {
	unsized *check.EntryPoint
	latest  *stream.Inst // the last constant that a LocalSizeId names
}

var sizesOfWorkgroups = check.Memo[workgroupSizes]{Compute: func(c *check.Context) workgroupSizes {
	sizes := workgroupSizes{latest: c.Def(0)}
	for i := range c.EntryPoints {
		switch mode := c.EntryPoints[i].Mode(spec.ExecutionModeLocalSize, spec.ExecutionModeLocalSizeId); {
		case mode == nil:
			sizes.unsized = &c.EntryPoints[i]
		case spec.ExecutionMode(mode.Arg(1)) == spec.ExecutionModeLocalSizeId:
			for _, id := range mode.From(2) {
				if def := c.Def(stream.ID(id)); def.At > sizes.latest.At {
					sizes.latest = def
				}
			}
		}
	}
	return sizes
}}

func checkScope(c *check.Context, in *stream.Inst) {
	value, known := scope.of(c, c.Type(in.Result))
	switch s := spec.Scope(value); {
	case !known || s == spec.ScopeSubgroup:
	case s == spec.ScopeWorkgroup:
		if sizes := sizesOfWorkgroups.Of(c); sizes.unsized != nil {
			c.Errorf(in, "a cooperative matrix of Workgroup scope needs LocalSize or LocalSizeId on each entry point, but %q has neither", sizes.unsized.Name).
				Notef(sizes.unsized.Inst, "the entry point")
		} else if sizes.latest.At > in.At {
			c.Errorf(in, "a cooperative matrix of Workgroup scope must be declared after the constants of LocalSizeId").Notef(sizes.latest, "this one is later")
		}
	default:
		c.Errorf(in, "the scope of a cooperative matrix is Workgroup or Subgroup, not %v", s).VUID("StandaloneSpirv-Scope-12243")
	}
}

func lengthOf(opcode spec.Opcode) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if shape.Expect(c, in, result, shape.U32) && c.Def(in.ID(0)).Opcode != opcode {
			c.Errorf(in, "the operand of %v must be an %v, but %v is an %v", in.Opcode, opcode, in.ID(0), c.Def(in.ID(0)).Opcode)
		}
	}
}
