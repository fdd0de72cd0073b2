// Package layout checks Vulkan's explicit layout: that types in buffers have offsets and
// strides, that those fit, and that other types have none.
package layout

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) { t.OnModule(checkLayouts) }

func checkLayouts(c *check.Context) {
	if !c.Vulkan() {
		return
	}
	w := walker{c: c, ts: c.Measures(), seen: map[visit]bool{}}
	for _, v := range c.Globals {
		w.checkVariable(v)
	}
	indirect := c.Can(spec.CapabilityPhysicalStorageBufferAddresses, spec.CapabilityUntypedPointersKHR, spec.CapabilityAbortKHR)
	for i := range c.Insts {
		if in := &c.Insts[i]; in.IsVariable() && c.FunctionOf(in) != nil {
			w.checkVariable(in)
		} else if indirect && !c.Faulty(in) {
			w.checkAccess(in)
		}
	}
}

func (w *walker) checkVariable(v *stream.Inst) {
	c, storage, t := w.c, spec.StorageClass(v.Arg(0)), w.c.DataType(v)
	if c.Faulty(v) {
		return
	}
	switch storage {
	case spec.StorageClassUniform, spec.StorageClassStorageBuffer, spec.StorageClassPushConstant:
		if t.IsArray() && w.isBlock(t.Element()) {
			t = t.Element()
		}
		w.checkExplicit(v, storage, t)
	case spec.StorageClassWorkgroup:
		if c.Has(t.Result, spec.DecorationBlock) {
			w.checkExplicit(v, storage, t)
		} else if v.Opcode == spec.OpUntypedVariableKHR {
			c.Errorf(v, "the untyped Workgroup variable %v must be a struct decorated with Block", v).VUID("StandaloneSpirv-None-10684")
		} else {
			checkImplicit(c, v, t)
		}
	case spec.StorageClassFunction, spec.StorageClassPrivate:
		if c.Version() > spec.V1_4 { // before OpCopyLogical was common, compilers shared a buffer's types with its copies
			checkImplicit(c, v, t)
		}
	case spec.StorageClassUniformConstant:
		if c.IsHeap(v) || v.Opcode == spec.OpUntypedVariableKHR {
			w.checkExplicit(v, storage, t)
		} else {
			checkImplicit(c, v, t)
		}
	}
}

func (w *walker) isBlock(t stream.Type) bool {
	return w.c.Has(t.Result, spec.DecorationBlock) || w.c.Has(t.Result, spec.DecorationBufferBlock)
}

// checkAccess finds the types that an instruction lays over memory that no variable gives a type.
func (w *walker) checkAccess(in *stream.Inst) {
	c := w.c
	result, pointer, t := c.Type(in.Type), c.TypeOf(in.ID(0)), c.Type(0)
	if result.Opcode == spec.OpTypePointer && (result.Storage() == spec.StorageClassPhysicalStorageBuffer || in.Opcode == spec.OpBufferPointerEXT) {
		w.checkExplicit(in, result.Storage(), result.Pointee())
	}
	switch in.Opcode {
	case spec.OpAbortKHR:
		w.checkUnder(in, c.Type(in.ID(0)), measure.Scalar)
		return
	case spec.OpLoad:
		t = result
	case spec.OpStore:
		t = c.TypeOf(in.ID(1))
	case spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR, spec.OpUntypedPtrAccessChainKHR,
		spec.OpUntypedInBoundsPtrAccessChainKHR, spec.OpUntypedArrayLengthKHR:
		if t, pointer = c.Type(in.ID(0)), c.TypeOf(in.ID(1)); pointer.IsPointer() {
			if t.IsArray() && w.isBlock(t.Element()) {
				t = t.Element()
			}
			w.checkExplicit(in, pointer.Storage(), t)
		}
		return
	}
	if pointer.Opcode == spec.OpTypeUntypedPointerKHR {
		w.checkExplicit(in, pointer.Storage(), t)
	}
}

func (w *walker) rulesFor(storage spec.StorageClass, t stream.Type) measure.Rules {
	c, rules := w.c, measure.Base
	switch {
	case storage == spec.StorageClassWorkgroup && c.WorkgroupScalarBlockLayout, storage != spec.StorageClassWorkgroup && c.ScalarBlockLayout:
		return measure.Scalar
	case storage == spec.StorageClassUniform && !c.UniformBufferStandardLayout && !c.Has(t.Result, spec.DecorationBufferBlock):
		rules = measure.Extended
	}
	if c.RelaxBlockLayout {
		rules |= measure.Relaxed
	}
	return rules
}

func isRelaxed(rules measure.Rules) bool { return rules&measure.Relaxed != 0 }
