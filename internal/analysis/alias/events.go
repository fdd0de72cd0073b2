package alias

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An Event is one way in which an op touches memory: through one of its pointers, or through none.
type Event struct {
	Op            *ir.Op
	place         Place // has no object if there is no pointer
	effect        opdef.Effect
	reads, writes bool
}

// AppendEvents appends those of an op.
func (p *Places) AppendEvents(events []Event, op *ir.Op) []Event {
	const unnamed = opdef.ReadsOutside | opdef.WritesOutside | opdef.Barrier | opdef.Atomic | opdef.Volatile |
		opdef.Observable | opdef.EndsInvocation | opdef.Opaque
	if op.Has(ir.ConstantLike) {
		return events
	}
	effects := opdef.EffectsOf(op)
	if effects.Has(unnamed) {
		events = append(events, Event{Op: op, effect: effects.Effect})
	}
	if effects.Reads|effects.Writes == 0 {
		return events
	}
	for i := range op.NumOwnOperands() {
		pointer, reads, writes := op.Operand(i), effects.Reads.Has(i), effects.Writes.Has(i)
		if kind := pointer.Type().Kind(); !reads && !writes || kind != ir.TypePointer && kind != ir.TypeInstruction {
			continue
		}
		place := p.Of(pointer)
		if code := op.Opcode(); code != spec.OpLoad && code != spec.OpStore && code != spec.OpCopyMemory {
			place.Path = nil
		}
		if writes || !place.ReadOnly {
			events = append(events, Event{Op: op, place: place, reads: reads, writes: writes})
		}
	}
	return events
}

// Place returns where a load or a store accesses memory. ok is false for any other event.
func (e *Event) Place() (place Place, ok bool) {
	return e.place, e.place.Object != nil && (e.Op.Opcode() == spec.OpLoad || e.Op.Opcode() == spec.OpStore)
}

// OnlyReads reports whether the event changes no place.
func (e *Event) OnlyReads() bool { return e.place.Object != nil && !e.writes }

// Changes reports whether a place may read differently after the event.
func (e *Event) Changes(place Place) bool {
	if e.place.Object != nil {
		return e.writes && e.place.Overlaps(place)
	}
	return e.reaches(place, opdef.WritesOutside|opdef.Barrier|opdef.Atomic|opdef.Volatile)
}

// Sees reports whether the event may depend on what a place holds, or show it to others.
func (e *Event) Sees(place Place) bool {
	if e.place.Object != nil {
		return e.reads && e.place.Overlaps(place) || e.place.Volatile && !place.isPrivate()
	}
	return e.reaches(place, ^opdef.Effect(0))
}

func (e *Event) reaches(place Place, outside opdef.Effect) bool {
	return !place.Sealed && e.effect.Has(opdef.Opaque) || !place.isPrivate() && e.effect.Has(outside)
}
