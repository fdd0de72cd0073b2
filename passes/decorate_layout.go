package passes

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/layout"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func init() {
	register(&Pass{Name: "decorate-spirv-composite-type-layout", On: dialect.OpModule, Run: decorateLayouts,
		Summary: "give Vulkan's offsets and strides to the structs of buffers that have none"})
}

func decorateLayouts(job *Job) error {
	addresses := addressesByVariable(job.Op)
	var placer layout.Placer
	for variable := range job.Op.Body().Ops() {
		t := dialect.SymbolType(variable)
		if variable.Opcode() != dialect.OpGlobalVariable || !layout.IsNeeded(t) {
			continue
		}
		laidOut := placer.Vulkan(t.Elem())
		if laidOut == nil {
			return diag.List{
				job.Module.Errorf(variable, "failed to decorate (unsuported pointee type: '%s')", t.Elem()), // MLIR's spelling
				failedToLegalize(job, variable),
			}
		}
		change := retyping{}
		if !change.planVariable(variable, addresses[variable.SymbolName()], laidOut) {
			job.warnf(variable, "left without a layout: it has an initializer, or a struct or an array in it is used whole")
			continue
		}
		variable.SetAttr(job.Module.Context, "type", job.Module.Context.TypeAttr(pointingTo(t, laidOut)))
		for pointer, pointee := range change {
			pointer.SetType(pointingTo(pointer.Type(), pointee))
		}
	}
	return nil
}

func pointingTo(pointer, pointee *ir.Type) *ir.Type {
	changed := pointer.Spec()
	changed.Elem = pointee
	return pointer.Context().Type(changed)
}

// A retyping holds the new pointee of each pointer into a variable.
type retyping map[*ir.Value]*ir.Type

func (r retyping) planVariable(variable *ir.Op, addresses []*ir.Op, pointee *ir.Type) bool {
	for _, address := range addresses {
		if !r.plan(address.Result(), pointee) {
			return false
		}
	}
	return variable.Attr("initializer") == nil
}

// plan reports whether every user of pointer can follow it to a new pointee.
func (r retyping) plan(pointer *ir.Value, pointee *ir.Type) bool {
	if pointer.Type().Elem() == pointee {
		return true
	}
	r[pointer] = pointee
	for use := range pointer.Uses() {
		switch user := use.Op(); user.Opcode() {
		case spec.OpArrayLength:
		case spec.OpAccessChain, spec.OpInBoundsAccessChain:
			if part := selectedPart(user, pointee); part == nil || inSpecConstantOp(user) || !r.plan(user.Result(), part) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// selectedPart returns the part of t that an access chain selects, or nil if that is not plain to see.
func selectedPart(chain *ir.Op, t *ir.Type) *ir.Type {
	for i := 1; i < chain.NumOperands() && t != nil; i++ {
		switch index := chain.Operand(i).Op(); {
		case t.Kind() != ir.TypeStruct:
			t = t.Elem()
		case index.Opcode() == spec.OpConstant:
			t = t.At(index.Attr("value").Int())
		default:
			return nil
		}
	}
	return t
}
