package canonicalize

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// selectStoredValue turns a selection whose two arms only store to the same place into
// one store of a spirv.Select.
func selectStoredValue(r *greedy.Rewriter, op *ir.Op) bool {
	header := op.Body()
	if header == nil || header.First().Opcode() != spec.OpBranchConditional || op.NumResults() > 0 ||
		op.Attr("selection_control").Enum()&uint32(spec.SelectionControlDontFlatten) != 0 {
		return false
	}
	branch, merge := header.First(), op.Region().Last()
	then, otherwise := loneStore(&branch.Edges()[0], merge), loneStore(&branch.Edges()[1], merge)
	if then == nil || otherwise == nil || header.Next().Next().Next() != merge {
		return false
	}
	t := then.Operand(1).Type()
	if then.Operand(0) != otherwise.Operand(0) || then.Attrs() != otherwise.Attrs() || t != otherwise.Operand(1).Type() ||
		then.Attr("memory_access").Enum()&uint32(spec.MemoryAccessVolatile) != 0 || !canSelect(op, t) {
		return false
	}
	then.SetOperand(1, r.Create(op, dialect.Info(spec.OpSelect), t, nil, branch.Operand(0), then.Operand(1), otherwise.Operand(1)))
	op.Block().Insert(then, op)
	r.Erase(op)
	return true
}

// loneStore returns the store that is all that an arm does before it goes to merge, or nil.
func loneStore(edge *ir.Edge, merge *ir.Block) *ir.Op {
	arm := edge.Block()
	store, exit := arm.First(), arm.Last()
	if arm.OnlyReference() == nil || len(arm.Args()) > 0 || store.Opcode() != spec.OpStore || store.Next() != exit ||
		exit.Opcode() != spec.OpBranch || exit.Edges()[0].Block() != merge {
		return nil
	}
	return store
}

// canSelect reports whether one condition may choose between values of type t where op stands.
func canSelect(op *ir.Op, t *ir.Type) bool {
	if !t.Scalar().IsScalar() || t.Scalar().IsEncoded() {
		return false
	}
	requires := walk.ModuleAttrs(op).Get(availability.RequiresAttr)
	if requires == nil {
		return true
	}
	// A module may be allowed only to load and store its narrow numbers.
	narrow := !t.Scalar().IsBool() && t.Scalar().Width() < 32
	return !narrow && (t.IsScalar() || spec.Version(requires.Get("version").Bits()) >= spec.V1_4)
}
