package memory

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// farthestAhead is how many events and blocks are looked through for each store, which keeps the pass linear.
const farthestAhead = 100

// Stores erases those that nothing can see, and joins those that fill a composite.
func Stores(job *frame.Job) error {
	m := newModule(job)
	return m.eachFunction(job, func(e *editor) {
		s := storeFinder{editor: e, graph: cfg.New(e.function), places: m.PlacesIn(e.function)}
		for _, block := range s.graph.Order() {
			for op := block.First(); op != nil; op = op.Next() {
				if len(s.events) > 0 || op.Opcode() == spec.OpStore { // nothing looks back
					s.events = s.places.AppendEvents(s.events, op)
				}
			}
			s.ends = append(s.ends, len(s.events))
		}
		for i := range s.events {
			if place, ok := s.plainStore(i); ok && s.isUnseen(i, place) {
				s.events[i].Op.Erase()
			}
		}
		for i := range s.events {
			if place, ok := s.plainStore(i); ok {
				s.join(i, place)
			}
		}
	})
}

type storeFinder struct {
	*editor
	graph  *cfg.Graph
	places *alias.Places
	events []alias.Event // in reverse post-order
	ends   []int         // by the rank of a block: how many events lie before its end
}

// plainStore returns the place of an event if it is a store that is still there, and may go.
func (s *storeFinder) plainStore(event int) (alias.Place, bool) {
	op := s.events[event].Op
	place, ok := s.events[event].Place()
	return place, ok && op.Opcode() == spec.OpStore && op.Block() != nil && s.places.IsPlainStore(op)
}

// isUnseen reports whether, on every path, the place of a store is overwritten or ends its life before
// it is read. It follows only edges that lead forward, so that a pointer stays the same.
func (s *storeFinder) isUnseen(event int, place alias.Place) bool {
	store, order := s.events[event].Op, s.graph.Order()
	first, next := s.graph.Rank(store.Block()), event+1
	var ahead [farthestAhead]bool // by rank after the first: whether a path gets there
	ahead[0] = true
	for i, pending := 0, 1; pending > 0; i++ {
		if !ahead[i] {
			next = s.ends[first+i]
			continue
		}
		pending--
		overwritten := false
		for ; next < s.ends[first+i] && !overwritten; next++ {
			if next-event > farthestAhead || s.events[next].Sees(place) {
				return false
			}
			later, ok := s.plainStore(next)
			overwritten = ok && (later.Covers(place) || isWithin(store.Operand(0), s.events[next].Op.Operand(0)))
		}
		if next = s.ends[first+i]; overwritten {
			continue
		}
		edges := order[first+i].Successors()
		if len(edges) == 0 && !place.Sealed {
			return false
		}
		for j := range edges {
			to := s.graph.Rank(edges[j].Block()) - first
			if to <= i || to >= len(ahead) {
				return false
			}
			if !ahead[to] {
				ahead[to] = true
				pending++
			}
		}
	}
	return true
}

// isWithin reports whether a pointer is another, or an access chain from it.
func isWithin(part, whole *ir.Value) bool {
	return part == whole || alias.Derives(part.Op()) && part.Op().Operand(0) == whole
}
