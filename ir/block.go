package ir

import (
	"iter"
	"slices"

	"github.com/spvir/spvir/diag"
)

// A Block is a list of ops, with arguments in place of phis. The zero Block is empty.
type Block struct {
	first, last *Op
	prev, next  *Block
	region      *Region
	args        []*Value
	references  *Edge

	Name  string // the name of its label in the binary; NUL separates several
	Attrs *Attr  // the decorations of its label, as a dictionary, or nil

	// Mark is the caller's: the library neither reads nor writes it. See also [BlockTable].
	Mark uint32

	id   uint32 // in its function
	node int32  // in its region's graph
}

// Region returns the region that holds b, or nil.
func (b *Block) Region() *Region { return b.region }

// Parent returns the op that holds b, or nil. b may be nil.
func (b *Block) Parent() *Op {
	if b == nil || b.region == nil {
		return nil
	}
	return b.region.op
}

// Next returns the following block in the region, or nil.
func (b *Block) Next() *Block {
	if b.region == nil {
		return nil
	}
	return b.next
}

// Prev returns the preceding block in the region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// First returns the first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the last op, or nil. In a valid function it is the terminator.
func (b *Block) Last() *Op { return b.last }

// Ops yields the ops of b, which may be nil. The loop may erase or move any of them.
// An op that it inserts directly after the one it is given is not yielded.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		if b == nil {
			return
		}
		for op := b.first; op != nil; {
			prev, next := op.prev, op.next
			if !yield(op) {
				return
			}
			if next != nil && next.block != b {
				next = b.resume(prev, op, next)
			}
			op = next
		}
	}
}

// resume finds where a loop goes on when the op that was next has left b.
func (b *Block) resume(prev, op, next *Op) *Op {
	for next != nil && next.block == nil {
		next = next.next
	}
	switch {
	case next == nil || next.block == b:
		return next
	case op.block == b:
		return op.next
	case prev != nil && prev.block == b:
		return prev.next
	}
	return b.first
}

// Insert moves op into b, before another op or, if that is nil, to the end.
func (b *Block) Insert(op, before *Op) {
	op.Detach()
	b.link(op, before)
}

func (b *Block) link(op, before *Op) {
	op.block, op.next = b, before
	if before == nil {
		op.prev, b.last = b.last, op
	} else {
		op.prev, before.prev = before.prev, op
	}
	if op.prev == nil {
		b.first = op
	} else {
		op.prev.next = op
	}
}

// Args returns the arguments. The slice must not be changed.
func (b *Block) Args() []*Value { return b.args }

// AddArg adds an argument that was read at pos.
func (b *Block) AddArg(t *Type, pos diag.Pos) *Value {
	arg := &struct {
		Value
		valueDetails
	}{Value{typ: t}, valueDetails{block: b, pos: pos, index: uint32(len(b.args))}}
	arg.details = &arg.valueDetails
	b.args = append(b.args, &arg.Value)
	return &arg.Value
}

// RemoveArgs removes the arguments that remove picks, which must be unused.
// The edges to b are the caller's to mend.
func (b *Block) RemoveArgs(remove func(*Value) bool) {
	b.args = slices.DeleteFunc(slices.Clone(b.args), remove)
	for i, arg := range b.args {
		arg.details.index = uint32(i)
	}
}

// References yields the edges to b, those of merge markers included, latest first.
// The loop may change any of them, or erase their ops.
func (b *Block) References() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		var kept *Edge
		for edge := b.references; edge != nil; {
			next := edge.next
			if !yield(edge) {
				return
			}
			if edge.names(b) {
				kept = edge
			}
			if edge = next; next != nil && !next.names(b) {
				edge = b.resumeReferences(kept, next)
			}
		}
	}
}

// resumeReferences is like [Value.resume].
func (b *Block) resumeReferences(kept, next *Edge) *Edge {
	for next != nil && next.link == nil && next.block == b {
		next = next.next
	}
	switch {
	case next == nil || next.names(b):
		return next
	case kept != nil && kept.names(b):
		return kept.next
	}
	return b.references
}

// OnlyReference returns the edge to b if there is exactly one, and otherwise nil.
func (b *Block) OnlyReference() *Edge {
	if b.references == nil || b.references.next != nil {
		return nil
	}
	return b.references
}

// Predecessors yields the block of each branch to b, once per edge.
func (b *Block) Predecessors() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for edge := range b.References() {
			if edge.IsBranch() && !yield(edge.op.block) {
				return
			}
		}
	}
}

// Successors returns the edges along which control leaves b.
func (b *Block) Successors() []Edge {
	if !b.last.Has(Terminator | Unregistered) {
		return nil
	}
	return b.last.Edges()
}

// Marker returns the merge marker that stands before the terminator of b, or nil.
func (b *Block) Marker() *Op {
	if b.last == nil || b.last.prev == nil || len(b.last.prev.Edges()) == 0 {
		return nil
	}
	return b.last.prev
}

// Detach takes b out of its region and leaves it whole, to be inserted elsewhere.
func (b *Block) Detach() {
	r := b.region
	if r == nil {
		return
	}
	if b.prev == nil {
		r.first = b.next
	} else {
		b.prev.next = b.next
	}
	if b.next == nil {
		r.last = b.prev
	} else {
		b.next.prev = b.prev
	}
	b.region, b.prev = nil, nil // next stays, for a loop that was about to come here
}

// Erase removes b and its ops for good.
func (b *Block) Erase() {
	for op := range b.Ops() {
		op.Erase()
	}
	b.Detach()
}

// A Region is a list of blocks, of which the first is the entry. The zero Region is empty.
type Region struct {
	first, last *Block
	op          *Op
	visit       *regionVisit // set while UndominatedUses is inside
	nodes       int32        // how many blocks have ever joined it
}

// Parent returns the op that holds r, or nil.
func (r *Region) Parent() *Op { return r.op }

// First returns the entry block, or nil.
func (r *Region) First() *Block { return r.first }

// Last returns the last block, or nil.
func (r *Region) Last() *Block { return r.last }

// Blocks yields the blocks of r. The loop may erase or move any of them, as in [Block.Ops].
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			prev, next := b.prev, b.next
			if !yield(b) {
				return
			}
			if next != nil && next.region != r {
				next = r.resume(prev, b, next)
			}
			b = next
		}
	}
}

// resume is like [Block.resume].
func (r *Region) resume(prev, b, next *Block) *Block {
	for next != nil && next.region == nil {
		next = next.next
	}
	switch {
	case next == nil || next.region == r:
		return next
	case b.region == r:
		return b.next
	case prev != nil && prev.region == r:
		return prev.next
	}
	return r.first
}

// Insert moves b into r, before another block or, if that is nil, to the end.
func (r *Region) Insert(b, before *Block) {
	if b.region != r {
		b.node = r.nodes
		r.nodes++
	}
	b.Detach()
	b.region, b.next = r, before
	if before == nil {
		b.prev, r.last = r.last, b
	} else {
		b.prev, before.prev = before.prev, b
	}
	if b.prev == nil {
		r.first = b
	} else {
		b.prev.next = b
	}
}

// AddBlock appends an empty block.
func (r *Region) AddBlock() *Block {
	b := new(Block)
	r.Insert(b, nil)
	return b
}
