package ir

import "iter"

// A Target is a block with the values passed to its arguments.
type Target struct {
	Block *Block
	Args  []*Value
}

// An Edge is an op's reference to a block of the same region. Control flows along those
// of terminators; those of merge markers only name a block.
type Edge struct {
	block        *Block
	op           *Op
	next         *Edge
	link         **Edge // what points to this edge in its block's list
	first, count uint32 // its arguments, among the operands of op
}

// Block returns the block that is named.
func (e *Edge) Block() *Block { return e.block }

// Op returns the op that names it.
func (e *Edge) Op() *Op { return e.op }

// IsBranch reports whether control flows along e.
func (e *Edge) IsBranch() bool { return e.op.Has(Terminator | Unregistered) }

// NumArgs returns how many values e passes.
func (e *Edge) NumArgs() int { return int(e.count) }

// Arg returns the value passed to argument i.
func (e *Edge) Arg(i int) *Value { return e.op.operands[int(e.first)+i].value }

// SetArg changes the value passed to argument i.
func (e *Edge) SetArg(i int, v *Value) { e.op.operands[e.first:][:e.count][i].Set(v) }

// Args yields the values passed, with their indices.
func (e *Edge) Args() iter.Seq2[int, *Value] { return values(e.op.operands[e.first:][:e.count]) }

// Target returns a copy of the block and the values.
func (e *Edge) Target() Target {
	target := Target{Block: e.block}
	for _, v := range e.Args() {
		target.Args = append(target.Args, v)
	}
	return target
}

// SetBlock points e at another block.
func (e *Edge) SetBlock(b *Block) {
	e.drop()
	e.block, e.next, e.link = b, b.references, &b.references
	if e.next != nil {
		e.next.link = &e.next
	}
	b.references = e
}

func (e *Edge) names(b *Block) bool { return e.link != nil && e.block == b }

func (e *Edge) drop() {
	if e.link == nil {
		return
	}
	*e.link = e.next
	if e.next != nil {
		e.next.link = e.link
	}
	e.link = nil // next stays, for a loop that was about to come here
}
