// Package memory turns variables into values, and removes the loads and stores that are not needed.
// It works on the flat form.
package memory

import (
	"sync"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// A module holds what the work on every function of a spirv.module may ask about the whole.
type module struct {
	ctx     *ir.Context
	op      *ir.Op
	symbols func() map[string]*ir.Op
	allowed func() edit.Allowed
}

func newModule(job *frame.Job) *module {
	return &module{ctx: job.Module.Context, op: job.Op, symbols: sync.OnceValue(job.Op.Symbols),
		allowed: sync.OnceValue(func() edit.Allowed { return edit.AllowedIn(job.Op) })}
}

// eachFunction calls run side by side for the functions of the job's module.
func (m *module) eachFunction(job *frame.Job, run func(e *editor)) error {
	return job.EachFunction(func(job *frame.Job) error {
		if job.Op.Opcode() == spec.OpFunction {
			run(&editor{module: m, function: job.Op})
		}
		return nil
	})
}

// unknown stands for an index that is not a constant within the bounds of its type.
const unknown = -1

// index returns which part of a composite type v picks, or unknown.
func (m *module) index(t *ir.Type, v *ir.Value) int64 {
	definition := v.Op()
	if definition.Opcode() == opdef.OpReferenceOf {
		definition = m.symbols()[definition.Attr("spec_const").Text()]
	}
	if code := definition.Opcode(); code != spec.OpConstant && code != opdef.OpGlobalConstant {
		return unknown
	}
	value := definition.Attr("value")
	if kind, n := value.Kind(), value.Int(); (kind == ir.AttrInt || kind == ir.AttrNull) && n >= 0 &&
		(n < t.Len() || t.Kind() == ir.TypeRuntimeArray) {
		return n
	}
	return unknown
}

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

// withIndices returns decorations, which may be nil, with the literal indices of an extract or an insert.
func (e *editor) withIndices(decorations *ir.Attr, path ...int64) *ir.Attr {
	indices := make([]*ir.Attr, len(path))
	for i, index := range path {
		indices[i] = e.ctx.I32Attr(index)
	}
	return e.ctx.With(decorations, "indices", e.ctx.ArrayAttr(indices...))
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

// replaceLoad hands the uses of a load to a value that it is known to give. More precision than
// the decorations ask for does no harm, but NonUniform must stay.
func (e *editor) replaceLoad(load *ir.Op, v *ir.Value, decorations *ir.Attr) {
	if op := v.Op(); decorations.Get(nonUniform) != nil && (op == nil || op.Attr(nonUniform) == nil && !op.Has(ir.ConstantLike)) {
		e.At(load)
		v = e.create(spec.OpCopyObject, v.Type(), decorations, v)
	}
	offerName(v, load.Result().Name())
	load.Result().ReplaceUsesWith(v)
	load.Erase()
}

// offerName names a value that has no name yet, unless it is a constant, which others share.
func offerName(v *ir.Value, name string) {
	if op := v.Op(); name != "" && v.Name() == "" && !op.Has(ir.ConstantLike) && op.Opcode() != spec.OpUndef {
		v.SetName(name)
	}
}

func isAggregate(t *ir.Type) bool { return t.Kind() == ir.TypeStruct || t.Kind() == ir.TypeArray }
