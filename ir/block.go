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
func (b *Block) Next() *Block { return b.next }

// Prev returns the preceding block in the region, or nil.
func (b *Block) Prev() *Block { return b.prev }

// First returns the first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the last op, or nil. In a valid function it is the terminator.
func (b *Block) Last() *Op { return b.last }

// Ops yields the ops of b, which may be nil. The loop may erase or move the op it is given.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		if b == nil {
			return
		}
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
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
// The loop may change the one it is given.
func (b *Block) References() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for edge := b.references; edge != nil; {
			next := edge.next
			if !yield(edge) {
				return
			}
			edge = next
		}
	}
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
	b.region, b.prev, b.next = nil, nil, nil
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

// Blocks yields the blocks of r. The loop may erase or move the block it is given.
func (r *Region) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := r.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			b = next
		}
	}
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
