package encode

import (
	"math"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func (e *encoder) valueID(v *ir.Value) uint32 {
	if id := e.values.Get(v); id != 0 {
		return id
	}
	return e.identify(v)
}

// identify gives v an id: its own, or that of the value which it stands for.
func (e *encoder) identify(v *ir.Value) uint32 {
	const following = math.MaxUint32
	var id uint32
	for last := v; id == 0; {
		if next := structure.Behind(last); next != nil {
			e.values.Set(last, following)
			last, id = next, e.values.Get(next)
			continue
		}
		id = e.ownID(last)
		if e.values.Set(last, id); last == v {
			return id
		}
		break
	}
	if id == following { // values that stand for each other, in code that nothing reaches
		id = e.constantID(v.Type(), e.ctx.UndefAttr(v.Type()))
	}
	for ; e.values.Get(v) == following; v = structure.Behind(v) {
		e.values.Set(v, id)
	}
	return id
}

// standsForGlobal reports whether an op in a function is an instruction at module scope.
func standsForGlobal(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || op.Opcode() == dialect.OpSpecConstantOperation
}

func (e *encoder) ownID(v *ir.Value) uint32 {
	op := v.Op()
	switch {
	case structure.IsRegionOp(op):
		return e.constantID(v.Type(), e.ctx.UndefAttr(v.Type()))
	case op == nil || !standsForGlobal(op):
		return e.own(e.newID(), owner{value: v})
	case op.Attrs() == nil || op.Body() != nil:
		return e.globalValueID(op)
	}
	index := op.Attrs().ID()
	if known := entryAt(&e.constants, index); known.typ == v.Type() {
		return known.id
	}
	id := e.globalValueID(op)
	e.constants[index] = encodedConstant{v.Type(), id}
	return id
}

func (e *encoder) globalValueID(op *ir.Op) uint32 {
	if !e.descend() {
		return 0
	}
	defer func(at *ir.Op) { e.at = at; e.ascend() }(e.at)
	e.at = op
	if code := op.Opcode(); code == dialect.OpAddressOf || code == dialect.OpReferenceOf {
		e.warnOfLostDecorations(op)
		return e.symbolID(op.Attr(opdef.Of(op).Fields[0].Name).Text(), definedFirst)
	}
	start := e.beginGlobalValue(op)
	hasOnlyValue := op.Opcode() == spec.OpConstant && len(op.Attrs().Entries()) == 1
	if hasOnlyValue || len(e.decorationsOf(op)) == 0 && opdef.DebugName(op) == "" {
		return e.intern(start)
	}
	id := e.own(e.newID(), owner{value: op.Result()})
	e.annotate(id, op)
	return e.finishAs(id, start)
}

func (e *encoder) beginGlobalValue(op *ir.Op) unfinished {
	switch op.Opcode() {
	case spec.OpConstant:
		return e.beginConstant(op.Type(), op.Attr("value"))
	case spec.OpConstantCompositeReplicateEXT:
		return e.beginReplicate(op.Type(), op.Attr("value"))
	case dialect.OpSpecConstantOperation:
		return e.beginSpecConstantOp(op, op.Type())
	}
	return e.beginInstruction(op, op.Type(), 0)
}
