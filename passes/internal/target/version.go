package target

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/analysis/entrypoint"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/spec"
)

// RaiseVersion brings a module that states its version to a later one, or says why it cannot.
func RaiseVersion(job *frame.Job, module *ir.Op, version spec.Version) error {
	ctx := job.Module.Context
	requires, _ := availability.Requires(module)
	if requires.Version >= version {
		return nil
	}
	if requires.Version < spec.V1_4 && version >= spec.V1_4 {
		if err := retireBufferBlocks(job, module, version); err != nil {
			return err
		}
	}
	if obstacle := availability.Obstacle(ctx, module, version); obstacle != nil {
		return job.Module.Errorf(obstacle.Op, "this module cannot be raised from %v to %v: %s is allowed only up to %v",
			requires.Version, version, obstacle.Subject(), obstacle.Until)
	}
	if availability.Declared(requires).Has(spec.CapabilityShader) {
		warnOfVulkan(job, module, requires.Version, version)
	}
	requires.Version = version
	module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(requires))
	entrypoint.CompleteInterfaces(ctx, module)
	return nil
}

// warnOfVulkan names the first variable for each of Vulkan's rules that begin between two versions.
func warnOfVulkan(job *frame.Job, module *ir.Op, from, to spec.Version) {
	layouts, sizes := from < spec.V1_5 && to >= spec.V1_5, to >= spec.V1_6
	laidOut := map[*ir.Type]bool{}
	for op := range module.Walk() {
		t := op.Type()
		if op.Opcode() == dialect.OpGlobalVariable {
			t = opdef.SymbolType(op)
		} else if op.Opcode() != spec.OpVariable {
			continue
		}
		switch {
		case sizes && op.Attr("built_in").Text() == spec.BuiltInSubgroupSize.String():
			sizes = false
			job.Warnf(op, "this module is raised to %v, where Vulkan lets SubgroupSize vary unless the pipeline requires one size", to)
		case layouts && (t.Storage() == spec.StorageClassFunction || t.Storage() == spec.StorageClassPrivate) && hasLayout(t.Elem(), laidOut):
			layouts = false
			job.Warnf(op, "this module is raised to %v, where Vulkan allows no offsets or strides in the type of a %v variable", to, t.Storage())
		}
	}
}

func hasLayout(t *ir.Type, known map[*ir.Type]bool) bool {
	has, found := known[t]
	if found || t == nil || t.Kind() == ir.TypePointer {
		return has
	}
	has = t.Stride() != 0 || hasLayout(t.Elem(), known) ||
		slices.ContainsFunc(t.Members(), func(m ir.Member) bool { return m.HasOffset || hasLayout(m.Type, known) })
	known[t] = has
	return has
}

// retireBufferBlocks makes each Uniform BufferBlock the StorageBuffer Block that means the same.
func retireBufferBlocks(job *frame.Job, module *ir.Op, version spec.Version) error {
	ctx, moved := job.Module.Context, map[string]bool{}
	for op := range module.Body().Ops() {
		if t := opdef.SymbolType(op); op.Opcode() == dialect.OpGlobalVariable && t.Storage() == spec.StorageClassUniform && holdsBufferBlock(t) {
			moved[op.SymbolName()] = true
			op.SetAttr(ctx, "type", ctx.TypeAttr(inStorageBuffer(t)))
		}
	}
	var pointers []*ir.Value
	for op := range module.Walk() {
		if op.Opcode() == dialect.OpAddressOf && moved[op.Attr("variable").Text()] {
			pointers = append(pointers, op.Result())
		}
	}
	for i := 0; i < len(pointers); i++ {
		pointers[i].SetType(inStorageBuffer(pointers[i].Type()))
		for use := range pointers[i].Uses() {
			switch user := use.Op(); {
			case slices.Contains([]spec.Opcode{spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpCopyObject}, user.Opcode()):
				pointers = append(pointers, user.Result())
			case user.Has(ir.Terminator), user.Opcode() == spec.OpFunctionCall, user.Opcode() == spec.OpStore && user.Operand(1) == pointers[i],
				user.Type().Kind() == ir.TypePointer && user.Type().Storage() == spec.StorageClassUniform:
				return job.Module.Errorf(user, "this module cannot be raised to %v, which has no BufferBlock: a pointer into one is handed on here", version)
			}
		}
	}
	job.Substitute.Apply(module, substitute.Rules{Type: func(s *ir.TypeSpec) {
		if i := slices.IndexFunc(s.Decorations, isBufferBlock); i >= 0 {
			s.Decorations[i].Kind = spec.DecorationBlock
		}
	}})
	return nil
}

func isBufferBlock(d ir.Decoration) bool { return d.Kind == spec.DecorationBufferBlock }

func holdsBufferBlock(t *ir.Type) bool {
	for t.Elem() != nil {
		t = t.Elem()
	}
	return slices.ContainsFunc(t.Decorations(), isBufferBlock)
}

func inStorageBuffer(pointer *ir.Type) *ir.Type {
	s := pointer.Spec()
	s.Storage = spec.StorageClassStorageBuffer
	return pointer.Context().Type(s)
}
