package memory

import (
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// An editor changes one function.
type editor struct {
	*module
	ir.Builder
	function *ir.Op
}

func (e *editor) create(code spec.Opcode, result *ir.Type, attrs *ir.Attr, operands ...*ir.Value) *ir.Value {
	return e.Simple(ops.Info(code), result, attrs, operands...).Result()
}

func (e *editor) constant(t *ir.Type, value *ir.Attr) *ir.Value {
	return e.create(spec.OpConstant, t, e.ctx.With(nil, "value", value))
}

// The decorations that are handed from a variable or a load to the values that replace it.
const (
	relaxed    = "relaxed_precision"
	nonUniform = "non_uniform"
)

// inherited returns those decorations of some ops.
func (e *editor) inherited(from ...*ir.Op) (decorations *ir.Attr) {
	for _, op := range from {
		for _, name := range [...]string{relaxed, nonUniform} {
			if value := op.Attr(name); value != nil {
				decorations = e.ctx.With(decorations, name, value)
			}
		}
	}
	return decorations
}

// variable makes one that holds all or a part of another. initializer may be nil.
func (e *editor) variable(t *ir.Type, origin *ir.Op, initializer *ir.Value) *ir.Value {
	attrs := e.ctx.With(e.inherited(origin), "storage_class", e.ctx.EnumAttr(spec.KindStorageClass, uint32(spec.StorageClassFunction)))
	held := t
	for held.Kind() == ir.TypeArray {
		held = held.Elem()
	}
	if held.Kind() == ir.TypePointer && held.Storage() == spec.StorageClassPhysicalStorageBuffer { // which must have one of the two
		aliasing := "aliased_pointer"
		if origin.Attr("restrict_pointer") != nil {
			aliasing = "restrict_pointer"
		}
		attrs = e.ctx.With(attrs, aliasing, e.ctx.UnitAttr())
	}
	pointer := e.ctx.Pointer(t, spec.StorageClassFunction)
	if initializer == nil {
		return e.create(spec.OpVariable, pointer, attrs)
	}
	return e.create(spec.OpVariable, pointer, attrs, initializer)
}

func (e *editor) extract(whole *ir.Value, path []int64, decorations *ir.Attr) *ir.Value {
	if len(path) == 0 {
		return whole
	}
	t := whole.Type()
	for _, index := range path {
		t = t.At(index)
	}
	return e.create(spec.OpCompositeExtract, t, edit.WithIndices(e.ctx, decorations, path...), whole)
}

// partOf returns one part of an aggregate, with no new op if it was just put together.
func (e *editor) partOf(whole *ir.Value, index int64, decorations *ir.Attr) *ir.Value {
	if source := whole.Op(); source.Opcode() == spec.OpCompositeConstruct && source.Attr(nonUniform) == nil {
		return source.Operand(int(index))
	}
	return e.extract(whole, []int64{index}, decorations)
}

// extractFrom starts an extract at the part that its first index picks.
func (e *editor) extractFrom(extract *ir.Op, part *ir.Value) {
	rest := extract.Attr("indices").Elems()[1:]
	if len(rest) == 0 {
		var b ir.Builder // e stays where it is
		edit.ReplaceRead(&b, extract, part, extract.Attrs())
		return
	}
	extract.SetOperand(0, part)
	extract.SetAttr(e.ctx, "indices", e.ctx.ArrayAttr(rest...))
}

func eraseAll(list []*ir.Op) {
	for _, op := range list {
		op.Erase()
	}
}

func eraseIfUnused(op *ir.Op) {
	if !op.Result().IsUsed() {
		op.Erase()
	}
}
