package flow

import (
	"slices"

	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// structure checks the rules of structured control flow in linear time. They speak of a graph in
// which a header has edges to its merge block and continue target too. In that graph's tree of
// dominators each of those is a child of its header, so one walk down the tree nests all
// constructs, and then each branch can be judged by the construct that it starts in.
//
// After the first fault in a function it is silent, as the nesting is then in doubt.
type structure struct {
	*body
	edges      graph.Graph
	order      graph.Order
	tree       graph.Tree
	places     []place     // by block number
	constructs []construct // the first stands for the whole function
}

// A place says where a block stands in the structure. Block 0 is never a target, so it means none.
type place struct {
	merge, continueTarget int32 // those that it declares
	isHeader, isLoop      bool
	isMerge, isCase       bool
	named                 bool  // by an earlier header or conditional branch
	outer, inner          int32 // the innermost construct around it, without and with the one that it is the header of
	latch                 int32 // of a loop's header: the block that branches back
	fallsTo, fallsFrom    int32 // of a case
}

type kind uint8

const (
	function kind = iota
	selection
	switching
	switchCase
	loop
	continuing
)

func (k kind) String() string {
	return [...]string{"function", "selection", "switch", "case", "loop", "continue construct"}[k]
}

type construct struct {
	kind
	first     int32 // its first block
	parent    int32
	owes      int32 // the header of the innermost loop whose continue construct it is within, or 0
	loop      int32 // the header of the innermost loop, or graph.None
	breakable int32 // the header of the innermost switch inside that loop, or graph.None
	continues bool  // it is, or is within, that loop's continue construct
	depth     uint32
}

func (s *structure) check(b *body) {
	if s.body = b; !s.readMerges() || !s.c.Can(spec.CapabilityShader) { // a kernel's merges need only be distinct
		return
	}
	if s.tree.Dominators(&s.edges, 0); len(s.tree.Preorder()) < len(s.Blocks) && !s.checkStrayCycles() {
		return
	}
	s.order.Compute(&s.edges, 0)
	_ = s.findLatches() && s.checkHeaders() && s.nest() && s.checkBranches() && s.checkCases()
}

func (s *structure) block(n int32) *check.Block { return &s.Blocks[n] }

// fail reports a fault, and returns false.
func (s *structure) fail(in *stream.Inst, format string, args ...any) bool {
	s.c.Errorf(in, format, args...)
	return false
}

func (s *structure) readMerges() bool {
	s.places = append(s.places[:0], make([]place, len(s.Blocks))...)
	s.edges.Reset()
	for n := range int32(len(s.Blocks)) {
		s.edges.AddNode()
		for _, to := range slices.Backward(s.branches.Edges(n)) {
			s.edges.AddEdge(to)
		}
		in, p := mergeOf(s.block(n)), &s.places[n]
		if in == nil {
			// A misplaced merge instruction is reported already.
			if s.c.Failed() && slices.ContainsFunc(s.block(n).Insts, func(in stream.Inst) bool {
				return in.Opcode == spec.OpSelectionMerge || in.Opcode == spec.OpLoopMerge
			}) {
				return false
			}
			continue
		}
		if s.c.Faulty(in) {
			return false
		}
		p.isHeader, p.isLoop, p.merge = true, in.Opcode == spec.OpLoopMerge, s.number(in.ID(0))
		if p.isLoop {
			p.continueTarget = s.number(in.ID(1))
			s.edges.AddEdge(p.continueTarget)
		}
		s.edges.AddEdge(p.merge)
		if s.places[p.merge].isMerge {
			return s.fail(in, "%v is already the merge block of another header", s.block(p.merge))
		}
		s.places[p.merge].isMerge = true
	}
	return true
}

func (s *structure) isBackEdge(from, to int32) bool { return s.order.Index(to) <= s.order.Index(from) }

func (s *structure) failBackEdge(from, to int32) bool {
	return s.fail(s.block(from).Terminator(), "%v branches back to %v, which is no loop header: it has no OpLoopMerge", s.block(from), s.block(to))
}

// checkStrayCycles applies the one rule that holds for blocks that no construct leads to: a cycle needs a loop header.
func (s *structure) checkStrayCycles() bool {
	var before graph.Graph
	before.Reverse(&s.edges)
	var starts, others []int32
	for n := range s.edges.Len() {
		if n == 0 || len(before.Edges(n)) == 0 {
			starts = append(starts, n)
		} else if !s.tree.Reachable(n) {
			others = append(others, n)
		}
	}
	roots := append(starts, others...)
	slices.Reverse(roots) // the search begins at the last
	s.order.Compute(&s.edges, roots...)
	for _, n := range others {
		for _, to := range s.branches.Edges(n) {
			if s.isBackEdge(n, to) && !s.places[to].isLoop {
				return s.failBackEdge(n, to)
			}
		}
	}
	return true
}

func (s *structure) findLatches() bool {
	for _, n := range s.order.Nodes() {
		for _, to := range s.branches.Edges(n) {
			switch header := &s.places[to]; {
			case !s.isBackEdge(n, to):
			case !header.isLoop:
				return s.failBackEdge(n, to)
			case header.latch != 0:
				return s.fail(s.block(n).Terminator(), "only one block may branch back to the loop header %v, and both %v and %v do",
					s.block(to), s.block(header.latch), s.block(n))
			default:
				header.latch = n
			}
		}
	}
	return true
}

// checkHeaders checks that each header is the only way to the blocks that it declares.
func (s *structure) checkHeaders() bool {
	for _, n := range s.order.Nodes() {
		p, in := &s.places[n], mergeOf(s.block(n))
		switch {
		case !p.isHeader:
		case p.isLoop && p.latch == 0:
			return s.fail(in, "no block branches back to the loop header %v", s.block(n))
		case p.merge == n:
			return s.fail(in, "a header cannot be its own merge block")
		case s.tree.Parent(p.merge) != n:
			return s.fail(in, "the merge block %v can be reached without passing its header %v", s.block(p.merge), s.block(n))
		case !p.isLoop:
		case p.continueTarget != n && s.tree.Parent(p.continueTarget) != n:
			return s.fail(in, "the continue target %v can be reached without passing its loop header %v", s.block(p.continueTarget), s.block(n))
		case !s.tree.Dominates(p.continueTarget, p.latch) || p.continueTarget == n && p.latch != n:
			return s.fail(s.block(p.latch).Terminator(), "%v branches back to %v, but is not in the continue construct that begins at %v",
				s.block(p.latch), s.block(n), s.block(p.continueTarget))
		}
		if p.isHeader && s.block(n).Terminator().Opcode == spec.OpSwitch && !s.markCases(n) {
			return false
		}
	}
	return true
}

func (s *structure) nest() bool {
	s.constructs = append(s.constructs[:0], construct{loop: graph.None, breakable: graph.None})
	for _, n := range s.tree.Preorder() {
		p := &s.places[n]
		if header := s.tree.Parent(n); header != graph.None {
			switch above := &s.places[header]; {
			case above.merge == n:
				p.outer = above.outer
			case above.continueTarget == n:
				p.outer = s.open(continuing, n, above.inner)
			case p.isCase:
				p.outer = s.open(switchCase, n, above.inner)
			default:
				p.outer = above.inner
			}
		}
		if depth := s.constructs[p.outer].depth; depth > s.c.MaxControlFlowNestingDepth {
			return s.fail(s.block(n).Label(), "control flow nests %d deep here, and the limit is %d; --max-control-flow-nesting-depth raises it",
				depth, s.c.MaxControlFlowNestingDepth)
		}
		switch p.inner = p.outer; {
		case p.isLoop:
			p.inner = s.open(loop, n, p.outer)
		case p.isHeader && s.block(n).Terminator().Opcode == spec.OpSwitch:
			p.inner = s.open(switching, n, p.outer)
		case p.isHeader:
			p.inner = s.open(selection, n, p.outer)
		}
	}
	return true
}

// open adds a construct within another.
func (s *structure) open(k kind, first, parent int32) int32 {
	made := s.constructs[parent]
	made.kind, made.first, made.parent = k, first, parent
	switch k {
	case loop:
		made.loop, made.breakable, made.continues = first, graph.None, false
	case continuing:
		made.continues, made.owes = true, made.loop
	case switching:
		made.breakable = first
	}
	if k != continuing && k != switchCase {
		made.depth++
	}
	s.constructs = append(s.constructs, made)
	return int32(len(s.constructs) - 1)
}
