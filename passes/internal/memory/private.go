package memory

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

type localizer struct {
	*module
	uses  *symbols.Uses
	calls *symbols.CallGraph
	moved map[string]bool

	starts           map[*ir.Op]*ir.Op   // by function
	emptyExpressions map[string]*ir.Attr // by debug-info set
	madeUp           int
}

// localize moves Private variables into the entry points that use them, where nothing else does.
// An entry point runs once for each invocation, so its own variables live as long. Only those move
// that are worth it, given the pointers to them in one function.
func (m *module) localize(worth func(pointers []*ir.Value, u *alias.Uses) bool) {
	var candidates []*ir.Op
	for op := range m.op.Body().Ops() {
		if op.Opcode() == opdef.OpGlobalVariable && opdef.SymbolType(op).Storage() == spec.StorageClassPrivate && isOrdinary(op) {
			candidates = append(candidates, op)
		}
	}
	if len(candidates) == 0 {
		return
	}
	l := localizer{module: m, uses: symbols.Find(m.ctx, m.op), moved: map[string]bool{},
		starts: map[*ir.Op]*ir.Op{}, emptyExpressions: map[string]*ir.Attr{}}
	l.calls = l.uses.CallGraph()
	for _, global := range candidates {
		l.try(global, worth)
	}
	for op := range m.op.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint && len(l.moved) > 0 {
			listed := slices.DeleteFunc(slices.Clone(op.Attr("interface").Elems()), func(name *ir.Attr) bool { return l.moved[name.Text()] })
			op.SetAttr(m.ctx, "interface", m.ctx.ArrayAttr(listed...))
		}
	}
}

func (l *localizer) try(global *ir.Op, worth func(pointers []*ir.Value, u *alias.Uses) bool) {
	initializer := l.uses.Lookup(global.Attr("initializer").Text())
	if initializer != nil && (!isConstantSymbol(initializer) || opdef.SymbolType(initializer) != opdef.SymbolType(global).Elem()) {
		return
	}
	var byFunction [][]*ir.Value
	var descriptions []*ir.Op
	var function *ir.Op
	for _, use := range l.uses.Of(global) {
		switch {
		case use.Op.Opcode() == spec.OpEntryPoint:
		case use.Op == use.Holder && describesGlobal(use.Op):
			descriptions = append(descriptions, use.Op)
		case use.Op.Opcode() != opdef.OpAddressOf || !l.calls.IsEntry(use.Holder) || l.calls.OnlyEntry(use.Holder) != use.Holder:
			return
		case use.Holder != function:
			function, byFunction = use.Holder, append(byFunction, []*ir.Value{use.Op.Result()})
		default:
			byFunction[len(byFunction)-1] = append(byFunction[len(byFunction)-1], use.Op.Result())
		}
	}
	var u alias.Uses
	if function == nil || slices.ContainsFunc(byFunction, func(pointers []*ir.Value) bool { return !u.Collect(pointers...) || !worth(pointers, &u) }) {
		return
	}
	var locals []*ir.Op
	for _, pointers := range byFunction {
		local := l.declareLocal(pointers[0].Op().Enclosing(ir.FunctionLike), global, initializer)
		for _, pointer := range pointers {
			pointer.ReplaceUsesWith(local)
			pointer.Op().Erase()
		}
		u.Collect(local)
		for _, op := range u.Pointers {
			op.Result().SetType(l.ctx.Pointer(op.Type().Elem(), spec.StorageClassFunction))
		}
		locals = append(locals, local.Op())
	}
	for _, description := range descriptions {
		l.describeAsLocal(description, locals)
	}
	l.moved[global.SymbolName()] = true
	global.Erase()
}

func isConstantSymbol(op *ir.Op) bool {
	switch op.Opcode() {
	case opdef.OpGlobalConstant, spec.OpSpecConstant, spec.OpSpecConstantComposite, spec.OpSpecConstantOp:
		return true
	}
	return false
}

func (l *localizer) declareLocal(function, global, initializer *ir.Op) *ir.Value {
	e, t := editor{module: l.module, function: function}, opdef.SymbolType(global).Elem()
	e.At(function.Body().First())
	e.Pos, e.Loc = global.Pos(), global.Loc()
	var first *ir.Value
	switch {
	case initializer.Opcode() == opdef.OpGlobalConstant && isLiteral(initializer.Attr("value")):
		first = e.constant(t, initializer.Attr("value"))
	case initializer != nil:
		first = e.create(opdef.OpReferenceOf, t, e.ctx.With(nil, "spec_const", global.Attr("initializer")))
	}
	local := e.variable(t, global, first)
	local.SetName(opdef.DebugName(global))
	return local
}

func isLiteral(value *ir.Attr) bool {
	for range value.Symbols() {
		return false
	}
	return value.Kind() != ir.AttrUndef
}

// firstInstruction returns the op that follows the variables of a function.
func (l *localizer) firstInstruction(function *ir.Op) *ir.Op {
	if l.starts[function] == nil {
		for op := function.Body().Last(); op != nil && op.Opcode() != spec.OpVariable; op = op.Prev() {
			if !op.Has(ir.ConstantLike) {
				l.starts[function] = op
			}
		}
	}
	return l.starts[function]
}
