package ir

import (
	"iter"

	"github.com/spvir/spvir/diag"
)

// A Value is the result of an op or the argument of a block.
type Value struct {
	typ     *Type
	op      *Op
	uses    *Use
	details *valueDetails
	id      uint32

	// Mark is the caller's: the library neither reads nor writes it. See also [ValueTable].
	Mark uint32
}

// valueDetails holds what most results lack.
type valueDetails struct {
	name  string
	block *Block
	attrs *Attr
	loc   *Attr
	pos   diag.Pos
	index uint32
}

var noDetails valueDetails

func (v *Value) read() *valueDetails {
	if v.details == nil {
		return &noDetails
	}
	return v.details
}

func (v *Value) write() *valueDetails {
	if v.details == nil {
		v.details = new(valueDetails)
	}
	return v.details
}

// Placeholder returns a value that nothing defines, to stand in for one that is used
// before it is made. Replace it with [Value.ReplaceUsesWith].
func Placeholder(t *Type) *Value { return &Value{typ: t} }

// Type returns the type of v.
func (v *Value) Type() *Type { return v.typ }

// SetType changes the type of v, and nothing about its uses.
func (v *Value) SetType(t *Type) { v.typ = t }

// Op returns the op that defines v, or nil for an argument.
func (v *Value) Op() *Op { return v.op }

// Block returns the block of which v is an argument, or which holds its op.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	return v.read().block
}

// Index returns which result or argument v is.
func (v *Value) Index() int { return int(v.read().index) }

// Name returns the name that v has in the binary, or "". NUL separates several names.
func (v *Value) Name() string { return v.read().name }

// SetName sets what Name returns.
func (v *Value) SetName(name string) {
	if name != v.Name() {
		v.write().name = name
	}
}

// Attrs returns the decorations of an argument that stands for a phi, as a dictionary or
// nil. Those of a result are its op's, and those of a parameter its function's arg_attrs.
func (v *Value) Attrs() *Attr { return v.read().attrs }

// SetAttrs sets what Attrs returns.
func (v *Value) SetAttrs(dict *Attr) { v.write().attrs = nonEmpty(dict) }

// Pos returns where in the input v was defined.
func (v *Value) Pos() diag.Pos {
	if v.op != nil {
		return v.op.pos
	}
	return v.read().pos
}

// Loc returns the location written for an argument, or nil.
func (v *Value) Loc() *Attr { return v.read().loc }

// SetLoc sets what Loc returns.
func (v *Value) SetLoc(loc *Attr) { v.write().loc = loc }

// IsUsed reports whether any op has v as an operand.
func (v *Value) IsUsed() bool { return v.uses != nil }

// HasOneUse reports whether exactly one operand is v.
func (v *Value) HasOneUse() bool { return v.uses != nil && v.uses.next == nil }

// Uses yields the operands that are v, latest first. The loop may change any of them, or erase their ops.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		var kept *Use
		for use := v.uses; use != nil; {
			next := use.next
			if !yield(use) {
				return
			}
			if use.isOf(v) {
				kept = use
			}
			if use = next; next != nil && !next.isOf(v) {
				use = v.resume(kept, next)
			}
		}
	}
}

// resume finds where a loop goes on when the use that was next is none of v any more. kept
// is the last that the loop left in place, or nil.
func (v *Value) resume(kept, next *Use) *Use {
	for next != nil && next.link == nil && next.value == v {
		next = next.next
	}
	switch {
	case next == nil || next.isOf(v):
		return next
	case kept != nil && kept.isOf(v):
		return kept.next
	}
	return v.uses
}

// ReplaceUsesWith makes every user of v use other instead.
func (v *Value) ReplaceUsesWith(other *Value) {
	for v != other && v.uses != nil {
		v.uses.Set(other)
	}
}

// A Use is one operand of an op.
type Use struct {
	value *Value
	op    *Op
	next  *Use
	link  **Use // what points to this use in its value's list
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.value }

// Op returns the op that uses it.
func (u *Use) Op() *Op { return u.op }

// Set changes the operand to v.
func (u *Use) Set(v *Value) {
	u.drop()
	u.attach(v)
}

func (u *Use) isOf(v *Value) bool { return u.link != nil && u.value == v }

func (u *Use) attach(v *Value) {
	u.value, u.next, u.link = v, v.uses, &v.uses
	if u.next != nil {
		u.next.link = &u.next
	}
	v.uses = u
}

func (u *Use) drop() {
	if u.link == nil {
		return
	}
	*u.link = u.next
	if u.next != nil {
		u.next.link = u.link
	}
	u.link = nil // next stays, for a loop that was about to come here
}
