package cfg

import (
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Kind says what opens a construct.
type Kind uint8

// The kinds. A Continue construct lies in its Loop, and is missing if the header is the continue target.
const (
	Selection Kind = iota
	Switch
	Loop
	Continue
)

// A Construct is the blocks that a header dominates structurally, less those that its merge block does.
type Construct struct {
	Kind   Kind
	Header *ir.Block // of a Continue: the continue target
	Merge  *ir.Block // of a Continue: its loop's
	// ContinueTarget and Latch, which branches back to the header, are set in a Loop. Latch is nil if none does.
	ContinueTarget, Latch *ir.Block

	Parent   *Construct // nil at the top of the function
	Children []*Construct
	// Loop is the nearest Loop, and Breakable the nearest Loop or Switch. Either may be this one, or nil.
	Loop, Breakable *Construct
	// Continuing says that this is a Continue construct or lies in one, at any depth.
	Continuing bool

	all        *Constructs
	start, end int // in the structured order
}

// Blocks returns those of c and of the constructs in it, in structured order.
func (c *Construct) Blocks() []*ir.Block { return c.all.of.structuredOrder[c.start:c.end:c.end] }

// Contains reports whether b is one of [Construct.Blocks].
func (c *Construct) Contains(b *ir.Block) bool {
	at := c.all.place(b)
	return at.innermost != nil && c.start <= at.index && at.index < c.end
}

// Constructs is the tree of constructs of a function. It is exact if the function is validly structured.
type Constructs struct {
	// All lists them in structured order, so each before those in it.
	All []*Construct

	of     *Graph
	places []place // by node
}

type place struct {
	index                        int
	innermost, merges, continues *Construct
}

func (cs *Constructs) place(b *ir.Block) place {
	if node := cs.of.node(b); node != graph.None {
		return cs.places[node]
	}
	return place{}
}

// Around returns the innermost construct that holds b, or nil. A header lies in its own.
func (cs *Constructs) Around(b *ir.Block) *Construct { return cs.place(b).innermost }

// MergingAt returns the construct whose merge block is b, or nil.
func (cs *Constructs) MergingAt(b *ir.Block) *Construct { return cs.place(b).merges }

// ContinuingAt returns the loop whose continue target is b, or nil.
func (cs *Constructs) ContinuingAt(b *ir.Block) *Construct { return cs.place(b).continues }

// Constructs returns the tree of constructs. The first call must precede any change to markers or branches.
func (g *Graph) Constructs() *Constructs {
	if g.constructs != nil {
		return g.constructs
	}
	cs := &Constructs{of: g, places: make([]place, len(g.blocks))}
	dominators := g.StructuralDominators()
	for i, block := range g.StructuredOrder() {
		at := &cs.places[g.node(block)]
		at.index = i
		switch above := dominators.Parent(block); {
		case at.continues != nil:
			at.innermost = cs.open(&Construct{Kind: Continue, Header: block, Merge: at.continues.Merge}, at.continues)
		case at.merges != nil:
			at.innermost = at.merges.Parent
		case above != nil:
			at.innermost = cs.Around(above)
		}
		if marker := block.Marker(); marker != nil {
			at.innermost = cs.openAt(marker, at.innermost)
		}
		if at.innermost != nil {
			at.innermost.end = i + 1
		}
	}
	for i := len(cs.All) - 1; i >= 0; i-- {
		if c := cs.All[i]; c.Parent != nil {
			c.Parent.end = max(c.Parent.end, c.end)
		}
	}
	g.constructs = cs
	return cs
}

func (cs *Constructs) openAt(marker *ir.Op, parent *Construct) *Construct {
	c := &Construct{Header: marker.Block()}
	c.Merge, c.ContinueTarget = structure.Targets(marker)
	cs.places[cs.of.node(c.Merge)].merges = c
	switch {
	case structure.IsLoop(marker):
		c.Kind, cs.places[cs.of.node(c.ContinueTarget)].continues = Loop, c
		dominators := cs.of.StructuralDominators()
		for from := range c.Header.Predecessors() {
			if dominators.Holds(from) && dominators.Dominates(c.Header, from) {
				c.Latch = from
			}
		}
	case marker.Next().Opcode() == spec.OpSwitch:
		c.Kind = Switch
	}
	return cs.open(c, parent)
}

func (cs *Constructs) open(c, parent *Construct) *Construct {
	c.all, c.Parent, c.start, c.Continuing = cs, parent, cs.place(c.Header).index, c.Kind == Continue
	if parent != nil {
		parent.Children = append(parent.Children, c)
		c.Loop, c.Breakable, c.Continuing = parent.Loop, parent.Breakable, c.Continuing || parent.Continuing
	}
	switch c.Kind {
	case Loop:
		c.Loop, c.Breakable = c, c
	case Switch:
		c.Breakable = c
	}
	cs.All = append(cs.All, c)
	return c
}

// AreRegular reports whether every branch stays in its construct, or leaves it in one of the ways
// that a shader may. A kernel can have markers without that.
func (cs *Constructs) AreRegular() bool {
	for _, block := range cs.of.StructuredOrder() {
		for _, edge := range block.Successors() {
			if !cs.isRegular(block, edge.Block()) {
				return false
			}
		}
	}
	return true
}

func (cs *Constructs) isRegular(from, to *ir.Block) bool {
	c, entered := cs.Around(from), cs.Around(to)
	for entered != nil && entered.Header == to && entered.Kind != Continue {
		entered = entered.Parent
	}
	switch {
	case entered == c && cs.place(from).index < cs.place(to).index:
		return true
	case c == nil:
		return false
	case to == c.Merge || c.Breakable != nil && to == c.Breakable.Merge:
		return true
	}
	return c.Loop != nil && (to == c.Loop.Merge || to == c.Loop.ContinueTarget || to == c.Loop.Header && from == c.Loop.Latch)
}
