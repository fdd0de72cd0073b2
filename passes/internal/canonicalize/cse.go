package canonicalize

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/walk"
)

// CSE uses one of equal computations for all that it dominates.
func CSE(job *frame.Job) error {
	for scopes := []*ir.Op{job.Op}; len(scopes) > 0; {
		found := make([]eliminator, len(scopes))
		parallel.Each(len(scopes), parallel.Workers(len(scopes)), func(_, i int) { found[i].run(scopes[i]) })
		scopes = nil
		for i := range found {
			scopes = append(scopes, found[i].innerScopes...)
		}
	}
	return nil
}

// An expression is all that the result of a pure op depends on. Decorations are among attrs.
type expression struct {
	info     *ir.OpInfo
	attrs    *ir.Attr
	typ      *ir.Type
	operands [2]*ir.Value // the first may stand for a list
	stretch  int          // for a value that may not leave its block
}

// An eliminator works on one scope: an op whose regions take no values from outside.
type eliminator struct {
	known       map[expression]*ir.Op
	lists       map[[2]*ir.Value]*ir.Value
	stretch     int                 // counts the blocks of the binary, which regions cut too
	dominates   ir.BlockTable[bool] // the op being visited
	redundant   []*ir.Op
	innerScopes []*ir.Op
}

func (e *eliminator) run(scope *ir.Op) {
	e.known, e.lists = map[expression]*ir.Op{}, map[[2]*ir.Value]*ir.Value{}
	e.dominates.Reset(scope)
	e.regionsOf(scope)
	for _, op := range e.redundant {
		op.Erase()
	}
	*e = eliminator{innerScopes: e.innerScopes}
}

// regionsOf visits blocks in the order of their dominator trees. The binary has no path that
// these lack, so what dominates here dominates there.
func (e *eliminator) regionsOf(op *ir.Op) {
	for _, region := range op.Regions() {
		if first := region.First(); first != nil && first.Next() == nil {
			e.block(first)
			e.dominates.Set(first, false)
			continue
		}
		tree := ir.NewDomTree(region, ir.Branches)
		var last *ir.Block
		leaveUpTo := func(dominator *ir.Block) {
			for ; last != dominator; last = tree.Parent(last) {
				e.dominates.Set(last, false)
			}
		}
		for _, block := range tree.Preorder() {
			leaveUpTo(tree.Parent(block))
			e.block(block)
			last = block
		}
		leaveUpTo(nil)
	}
}

func (e *eliminator) block(block *ir.Block) {
	e.dominates.Set(block, true)
	e.stretch++
	for op := block.First(); op != nil; op = op.Next() {
		switch {
		case dead.IsUnused(op):
			e.redundant = append(e.redundant, op)
		case len(op.Regions()) == 0:
			e.merge(op)
		case op.Has(ir.Isolated):
			e.innerScopes = append(e.innerScopes, op)
		case op.Has(ir.Unregistered): // which may be isolated, for all we know
			outer := e.known
			e.known = map[expression]*ir.Op{}
			e.regionsOf(op)
			e.known = outer
		case op.Opcode() != dialect.OpSpecConstantOperation: // which must yield its own instruction
			e.regionsOf(op)
			e.stretch++
		}
	}
}

func (e *eliminator) merge(op *ir.Op) {
	if !op.Has(ir.Pure) || op.Has(ir.Terminator) || op.NumResults() != 1 {
		return
	}
	key := e.expressionOf(op)
	earlier := e.dominating(key)
	if earlier == nil && op.Has(ir.Commutative) && op.NumOperands() == 2 {
		swapped := key
		swapped.operands = [2]*ir.Value{op.Operand(1), op.Operand(0)}
		earlier = e.dominating(swapped)
	}
	if earlier == nil {
		e.known[key] = op // one that no longer dominates never will again
		return
	}
	op.Result().ReplaceUsesWith(earlier.Result())
	e.redundant = append(e.redundant, op)
}

func (e *eliminator) dominating(key expression) *ir.Op {
	if op := e.known[key]; op != nil && e.dominates.Get(op.Block()) {
		return op
	}
	return nil
}

func (e *eliminator) expressionOf(op *ir.Op) expression {
	key := expression{info: op.Info(), attrs: op.Attrs(), typ: op.Type()}
	for i, operand := range op.Operands() {
		if i >= len(key.operands) {
			key.operands[0] = e.list(key.operands)
		}
		key.operands[min(i, 1)] = operand
	}
	if walk.StaysInBlock(op.Type()) {
		key.stretch = e.stretch
	}
	return key
}

// list returns the one value that stands for a pair.
func (e *eliminator) list(pair [2]*ir.Value) *ir.Value {
	list := e.lists[pair]
	if list == nil {
		list = ir.Placeholder(nil)
		e.lists[pair] = list
	}
	return list
}
