package spvbin

import (
	"math"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A value's Mark is its id, or 0 until it has one.
func clearResultMarks(op *ir.Op) {
	for i := range op.NumResults() {
		op.ResultAt(i).Mark = 0
	}
}

func (e *encoder) valueID(v *ir.Value) uint32 {
	if v.Mark == 0 {
		e.identify(v)
	}
	return v.Mark
}

// identify gives v an id: its own, or that of the value which it stands for.
func (e *encoder) identify(v *ir.Value) {
	const following = math.MaxUint32
	last := v
	for last.Mark == 0 {
		next := valueBehind(last)
		if next == nil {
			last.Mark = e.ownID(last)
			break
		}
		last.Mark, last = following, next
	}
	id := last.Mark
	if id == following { // values that stand for each other, in code that nothing reaches
		id = e.constantID(v.Type(), e.ctx.UndefAttr(v.Type()))
	}
	for ; v.Mark == following; v = valueBehind(v) {
		v.Mark = id
	}
}

// valueBehind returns what the result of a region or the argument of a joined block
// stands for, and nil for any other value.
func valueBehind(v *ir.Value) *ir.Value {
	switch op := v.Op(); {
	case op == nil && joinsPrevious(v.Block()):
		return v.Block().OnlyReference().Arg(v.Index())
	case isConstructOp(op) && op.Body() != nil:
		return op.Region().Last().Last().Operand(v.Index())
	}
	return nil
}

// standsForGlobal reports whether an op in a function is an instruction at module scope.
func standsForGlobal(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || op.Opcode() == dialect.OpSpecConstantOperation
}

func (e *encoder) ownID(v *ir.Value) uint32 {
	op := v.Op()
	switch {
	case isConstructOp(op):
		return e.constantID(v.Type(), e.ctx.UndefAttr(v.Type()))
	case op == nil || !standsForGlobal(op):
		return e.newID()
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
	id := e.newID()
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
