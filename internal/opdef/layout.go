package opdef

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/ir"
)

// A Layout is a row's format, compiled for reading and printing. It knows an operand field
// by its index in [Shape.Operands], called its slot; the result has the slot after these.
type Layout struct {
	*Shape
	Elements []Element
	// Ties give the types that the format does not spell. Each comes after what it needs.
	Ties []Tie
	// Attrs are the attribute fields that have an element of their own.
	Attrs []*Field
	// HasStorage says that the format spells a storage class.
	HasStorage bool
}

// A Tie gives the type in one slot from that in another.
type Tie struct {
	Slot   int
	From   int // -1 for a fixed type
	Derive Derivation
	source *Field
	// Pointer makes it a pointer, in the storage class that the format spells.
	Pointer bool
}

// Apply returns the type that follows from another, or its pointee if t.Pointer.
func (t *Tie) Apply(from *ir.Type, attrs *ir.Attr) (*ir.Type, error) {
	if t.Derive == nil {
		return from, nil
	}
	derived, err := t.Derive(from, attrs)
	if err == nil && t.source != nil && t.source.Type.RefusesOutright(from) {
		return nil, fmt.Errorf("'%s' must be %s, but got '%s'", t.source.Name, t.source.Type.Summary, from)
	}
	return derived, err
}

// RefusesOutright leaves to the verifier the types that only an extension knows.
func (c *TypeConstraint) RefusesOutright(t *ir.Type) bool {
	return !c.Accepts(t) && t.Kind() != ir.TypeInstruction
}

// Layout returns the compiled format of a row with [SyntaxFormat].
func (r *Row) Layout() *Layout {
	r.layoutOnce.Do(func() { r.layout = compile(r) })
	return r.layout
}

type compiler struct {
	*Layout
	row      *Row
	slots    []*Field
	typed    []bool // by slot: spelled, or tied already
	pointers []bool
}

func compile(r *Row) *Layout {
	c := compiler{Layout: &Layout{Shape: r.Shape(), Elements: parseFormat(r)}, row: r}
	c.slots = slices.Clone(c.Operands)
	if r.Result.Name != "" {
		c.slots = append(c.slots, &r.Result)
	}
	c.typed, c.pointers = make([]bool, len(c.slots)), make([]bool, len(c.slots))
	c.assignSlots(c.Elements)
	for slot := range c.slots {
		c.tie(slot)
	}
	c.HasStorage = slices.Contains(c.pointers, true)
	return c.Layout
}

func (c *compiler) assignSlots(elements []Element) {
	for i := range elements {
		element := &elements[i]
		for _, field := range element.Fields {
			slot := slices.Index(c.slots, field)
			if slot >= 0 {
				element.Slots = append(element.Slots, slot)
				c.typed[slot] = c.typed[slot] || element.Kind == ElementTypes
				c.pointers[slot] = c.pointers[slot] || element.Kind == ElementStorage
			} else if element.Kind != ElementOptional {
				c.Attrs = append(c.Attrs, field)
			}
		}
		c.assignSlots(element.Group)
	}
}

func (c *compiler) tie(slot int) {
	if c.typed[slot] {
		return
	}
	c.typed[slot] = true
	field := c.slots[slot]
	source := c.row.Field(field.From)
	from := slices.Index(c.slots, source)
	if from >= 0 {
		c.tie(from)
	} else if field.From != "" || field.Derive == nil {
		panic("format of " + c.row.Name + ": nothing gives the type of " + field.Name)
	}
	c.Ties = append(c.Ties, Tie{Slot: slot, From: from, Derive: field.Derive, source: source, Pointer: c.pointers[slot]})
}
