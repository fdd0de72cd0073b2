package memory

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// join makes one store of those in a block that, from the given one on, fill a composite.
func (s *storeFinder) join(event int, place alias.Place) {
	if first := s.events[event].Op; first.Attr("memory_access") == nil {
		pointer := first.Operand(0)
		if isJoinable(pointer.Type().Elem()) && s.joinParts(event, place, pointer.Op(), 0) {
			return
		}
		if chain := pointer.Op(); isJoinable(parentType(s.Memory, chain)) && hasParentPointer(chain) {
			s.joinParts(event, alias.Place{Object: place.Object, Path: place.Path[:len(place.Path)-1]}, chain, 1)
		}
	}
}

// isJoinable reports whether t is a composite that may be stored whole, as a Block may not always.
func isJoinable(t *ir.Type) bool {
	return isSmallComposite(t) || isAggregate(t) && t.Len() > 1 && t.Len() < farthestAhead && len(t.Decorations()) == 0 && len(t.At(0).Decorations()) == 0
}

// joinParts is given a store to the whole, or to a part that lies some indices deeper.
func (s *storeFinder) joinParts(event int, whole alias.Place, chain *ir.Op, deeper int) bool {
	first := s.events[event].Op
	t, stores := first.Operand(1).Type(), []*ir.Op{first}
	if deeper > 0 {
		t = parentType(s.Memory, chain)
	}
	parts, missing := make([]*ir.Value, t.Len()), t.Len()
	last, end := event, min(s.ends[s.graph.Rank(first.Block())], event+farthestAhead)
	for next := event + 1 - deeper; next < end; next++ {
		e := &s.events[next]
		if e.Op.Block() == nil || !e.Sees(whole) && !e.Changes(whole) {
			continue
		}
		place, ok := s.plainStore(next)
		if !ok || e.Op.Attr("memory_access") != nil || len(place.Path) != len(whole.Path)+1 || place.Path[len(whole.Path)] == alias.Unknown ||
			!whole.Covers(place) && !isSibling(e.Op.Operand(0).Op(), first.Operand(0), deeper) {
			break
		}
		part := &parts[place.Path[len(whole.Path)]]
		if *part == nil {
			missing--
		}
		*part, stores, last = e.Op.Operand(1), append(stores, e.Op), next
	}
	if missing == t.Len() || deeper > 0 && missing > 0 || !s.allowed().Chooses(t) {
		return false
	}
	s.At(stores[len(stores)-1])
	pointer, v := first.Operand(0), first.Operand(1)
	if deeper > 0 {
		pointer, v = s.parentPointer(chain, t), s.create(spec.OpCompositeConstruct, t, nil, parts...)
	}
	for i, part := range parts {
		if part != nil && deeper == 0 {
			v = s.create(spec.OpCompositeInsert, t, edit.WithIndices(s.ctx, nil, int64(i)), part, v)
		}
	}
	joined := s.Simple(first.Info(), nil, nil, pointer, v)
	s.places.AppendEvents(s.events[last:last], joined) // in place of the last store's
	eraseAll(stores)
	return true
}

// isSibling reports whether an access chain has one index more than the pointer to a whole, which
// is pointer without its last few indices.
func isSibling(chain *ir.Op, pointer *ir.Value, deeper int) bool {
	other := pointer.Op()
	switch {
	case !alias.Derives(chain):
		return false
	case deeper == 0 && chain.NumOperands() == 2 && chain.Operand(0) == pointer:
		return true
	case !alias.Derives(other) || chain.NumOperands()-1 != other.NumOperands()-deeper:
		return false
	}
	for i := range chain.NumOperands() - 1 {
		if chain.Operand(i) != other.Operand(i) {
			return false
		}
	}
	return true
}
