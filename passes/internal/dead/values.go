package dead

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// RemoveValues removes unused ops and phis, and trims the signatures of private functions.
func RemoveValues(job *frame.Job) error {
	for _, scope := range walk.OpsWith(job.Op, ir.Isolated) {
		EraseValues(scope)
	}
	for _, table := range walk.OpsWith(job.Op, ir.SymbolTable) {
		trimSignatures(job.Module.Context, table)
	}
	return nil
}

func EraseValues(scope *ir.Op) {
	EraseArguments(scope, walk.BranchingRegions(scope))
	for pending := slices.Collect(walk.InScope(scope)); len(pending) > 0; {
		op := lists.Pop(&pending)
		if !IsUnused(op) || op.Block() == nil {
			continue
		}
		for inner := range op.Walk() {
			for _, operand := range inner.Operands() {
				pending = append(pending, operand.Op())
			}
		}
		op.Erase()
	}
}

// A trimmer shortens the signatures of the private functions of one symbol table.
type trimmer struct {
	builder ir.Builder
	ctx     *ir.Context
	calls   map[*ir.Op][]*ir.Op // of each function that nothing but calls mention
	changed bool
}

func trimSignatures(ctx *ir.Context, table *ir.Op) {
	t := trimmer{ctx: ctx, calls: map[*ir.Op][]*ir.Op{}}
	uses := symbols.Find(ctx, table)
	order := uses.CallGraph().BottomUp()
	for _, function := range order {
		if calls := onlyCalls(uses.Of(function)); calls != nil && symtab.IsPrivate(function) && function.Body() != nil {
			t.calls[function] = calls
		}
	}
	if len(t.calls) == 0 {
		return
	}
	// A round takes in a whole chain of calls. Another finds the results that fed only what it removed.
	const mostRounds = 8
	t.changed = true
	for round := 0; t.changed && round < mostRounds; round++ {
		t.changed = false
		for _, function := range slices.Backward(order) {
			t.trimResults(function)
			EraseValues(function)
		}
		for _, function := range order {
			EraseValues(function)
			t.trimParameters(function)
		}
	}
}

// onlyCalls returns the uses of a function if all are calls that fit it, and otherwise nil.
func onlyCalls(uses []symbols.Use) (calls []*ir.Op) {
	for _, use := range uses {
		if symtab.CalleeName(use.Op) != use.Symbol.SymbolName() || !symtab.FitsSignature(use.Op, use.Symbol) {
			return nil
		}
		calls = append(calls, use.Op)
	}
	return calls
}

func (t *trimmer) trimAttrs(op *ir.Op, name string, keep []bool) {
	var list *ir.Attr
	if kept := lists.OnlyKept(op.Attr(name).Elems(), keep); len(kept) > 0 {
		list = t.ctx.ArrayAttr(kept...)
	}
	op.SetAttr(t.ctx, name, list)
}

func (t *trimmer) setSignature(function *ir.Op, inputs, results []*ir.Type) {
	function.SetAttr(t.ctx, "function_type", t.ctx.TypeAttr(t.ctx.Function(inputs, results)))
	t.changed = true
}

func (t *trimmer) trimParameters(function *ir.Op) {
	if t.calls[function] == nil {
		return
	}
	var keep []bool
	for _, parameter := range function.Body().Args() {
		keep = append(keep, parameter.IsUsed())
	}
	if !slices.Contains(keep, false) {
		return
	}
	for _, call := range t.calls[function] {
		call.SetOperands(lists.OnlyKept(call.AppendOperands(nil), keep))
		t.trimAttrs(call, "arg_attrs", keep)
	}
	function.Body().RemoveArgs(func(parameter *ir.Value) bool { return !keep[parameter.Index()] })
	t.trimAttrs(function, "arg_attrs", keep)
	signature := function.Attr("function_type").Type()
	t.setSignature(function, lists.OnlyKept(signature.Inputs(), keep), signature.Results())
}

func (t *trimmer) trimResults(function *ir.Op) {
	calls, signature := t.calls[function], function.Attr("function_type").Type()
	keep := make([]bool, len(signature.Results()))
	for _, call := range calls {
		for i, result := range call.Results() {
			keep[i] = keep[i] || result.IsUsed()
		}
	}
	if calls == nil || !slices.Contains(keep, false) {
		return
	}
	for i, call := range calls {
		calls[i] = t.callWithResults(call, keep)
	}
	for op := range function.Walk() {
		if symtab.IsReturn(op) {
			op.SetOperands(lists.OnlyKept(op.AppendOperands(nil), keep))
		}
		if op.Opcode() == spec.OpReturnValue {
			op.SetInfo(dialect.Info(spec.OpReturn))
		}
	}
	t.trimAttrs(function, "res_attrs", keep)
	t.setSignature(function, signature.Inputs(), lists.OnlyKept(signature.Results(), keep))
}

// callWithResults replaces a call by one with fewer results.
func (t *trimmer) callWithResults(call *ir.Op, keep []bool) *ir.Op {
	var kept []*ir.Value
	var types []*ir.Type
	for i, result := range call.Results() {
		if keep[i] {
			kept, types = append(kept, result), append(types, result.Type())
		}
	}
	t.builder.At(call)
	shorter := t.builder.Create(ir.OpSpec{Info: call.Info(), Operands: call.AppendOperands(nil), Results: types, Attrs: call.Attrs()})
	t.trimAttrs(shorter, "res_attrs", keep)
	for i, result := range kept {
		shorter.ResultAt(i).SetName(result.Name())
		result.ReplaceUsesWith(shorter.ResultAt(i))
	}
	call.Erase()
	return shorter
}
