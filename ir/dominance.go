package ir

import "iter"

// regionVisit is where a dominance check stands in one of the regions around it, so
// that a use is judged in constant time however deep it lies.
type regionVisit struct {
	tree    DomTree
	hasTree bool
	op      *Op
	depth   int
}

type dominanceCheck struct {
	visits []*regionVisit // by depth, reused
	yield  func(*Op, int) bool
}

// UndominatedUses yields each op inside op, with the index of an operand, that uses a
// value where it is not available: before its definition, outside its region, or across
// the edge of op. Isolated ops inside op are not entered. As in MLIR, order does not count
// in unreachable blocks, nor in regions without terminators.
func (op *Op) UndominatedUses() iter.Seq2[*Op, int] {
	return func(yield func(*Op, int) bool) {
		check := dominanceCheck{yield: yield}
		check.regions(op, 0)
	}
}

func (c *dominanceCheck) regions(op *Op, depth int) bool {
	if depth == len(c.visits) {
		c.visits = append(c.visits, &regionVisit{depth: depth})
	}
	for _, r := range op.Regions() {
		r.visit = c.visits[depth]
		r.visit.hasTree = false
		more := c.blocks(r)
		r.visit = nil
		if !more {
			return false
		}
	}
	return true
}

func (c *dominanceCheck) blocks(r *Region) bool {
	visit := r.visit
	if r.first != r.last {
		visit.tree.compute(r, Branches)
		visit.hasTree = true
	}
	for b := r.first; b != nil; b = b.next {
		order := uint32(0)
		for op := b.first; op != nil; op = op.next {
			op.order = order
			order++
		}
		reachable := !visit.hasTree || visit.tree.Reachable(b)
		for op := b.first; op != nil; op = op.next {
			visit.op = op
			for i := range op.operands {
				if !available(op.operands[i].value, reachable) && !c.yield(op, i) {
					return false
				}
			}
			if len(op.Regions()) > 0 && !op.Has(Isolated) && !c.regions(op, visit.depth+1) {
				return false
			}
		}
	}
	return true
}

func available(v *Value, reachable bool) bool {
	home := v.Block()
	if home == nil || home.region == nil || home.region.visit == nil {
		return false
	}
	visit := home.region.visit
	switch user := visit.op; {
	case !reachable:
		return true
	case home != user.block:
		return visit.tree.Dominates(home, user.block)
	case v.op == nil || v.op.order < user.order:
		return true
	case visit.hasTree:
		return !visit.tree.Reachable(home)
	}
	return home.region.op.Has(SymbolTable | Unregistered)
}
