package stream

import (
	"math/bits"

	"github.com/spvir/spvir/spec"
)

// A Cursor steps through the operands that the grammar gives an instruction. It leaves out
// the result and its type, splits pairs, repeats what is variadic, and takes in the
// parameters of the enumerants that it is told of.
type Cursor struct {
	rest    []spec.Operand
	pending []spec.Operand // come before rest; the next one is last
	name    string         // of the operand that Next gave last
}

// Reset starts over on a list of operands.
func (c *Cursor) Reset(operands []spec.Operand) {
	for len(operands) > 0 && (operands[0].Kind == spec.KindIdResultType || operands[0].Kind == spec.KindIdResult) {
		operands = operands[1:]
	}
	c.rest, c.pending = operands, c.pending[:0]
}

func (c *Cursor) peek() *spec.Operand {
	switch {
	case len(c.pending) > 0:
		return &c.pending[len(c.pending)-1]
	case len(c.rest) > 0:
		return &c.rest[0]
	}
	return nil
}

// More reports whether another operand may follow.
func (c *Cursor) More() bool { return c.peek() != nil }

// Missing returns the operand that must follow, or nil if the instruction may end here.
func (c *Cursor) Missing() *spec.Operand {
	if next := c.peek(); next != nil && next.Quantifier == spec.One {
		return next
	}
	return nil
}

// Next returns the kind of the next operand, or spec.KindNone past the last.
// After an enum, call [Cursor.Enum].
func (c *Cursor) Next() spec.Kind {
	next := c.peek()
	if next == nil {
		return spec.KindNone
	}
	kind := next.Kind
	c.name = next.Name
	switch {
	case next.Quantifier == spec.Variadic:
	case len(c.pending) > 0:
		c.pending = c.pending[:len(c.pending)-1]
	default:
		c.rest = c.rest[1:]
	}
	first, second := kind, spec.KindIdRef
	switch kind {
	case spec.KindPairIdRefIdRef:
		first = spec.KindIdRef
	case spec.KindPairLiteralIntegerIdRef:
		first = spec.KindLiteralInteger
	case spec.KindPairIdRefLiteralInteger:
		first, second = spec.KindIdRef, spec.KindLiteralInteger
	default:
		return kind
	}
	c.pending = append(c.pending, spec.Operand{Kind: second, Name: c.name})
	return first
}

// plainID passes the next operand and returns it, if it is a bare id, as most are. Otherwise it returns nil.
func (c *Cursor) plainID() *spec.Operand {
	if len(c.pending) > 0 || len(c.rest) == 0 || c.rest[0].Kind != spec.KindIdRef {
		return nil
	}
	next := &c.rest[0]
	if next.Quantifier != spec.Variadic {
		c.rest = c.rest[1:]
	}
	return next
}

// Enum makes the parameters of an enum's value come next. It reports whether the
// grammar knows the value.
func (c *Cursor) Enum(kind spec.Kind, value uint32) bool {
	if kind.Category() == spec.CategoryValueEnum {
		return c.enumerant(kind, value)
	}
	for value != 0 {
		bit := uint32(1) << (bits.Len32(value) - 1)
		if !c.enumerant(kind, bit) {
			return false
		}
		value &^= bit
	}
	return true
}

func (c *Cursor) enumerant(kind spec.Kind, value uint32) bool {
	enumerant := kind.Lookup(value)
	if enumerant == nil {
		return false
	}
	for i := len(enumerant.Parameters) - 1; i >= 0; i-- {
		c.pending = append(c.pending, enumerant.Parameters[i])
	}
	return true
}

// IsEnum reports whether a kind is an enumeration of values or of bits.
func IsEnum(kind spec.Kind) bool {
	category := kind.Category()
	return category == spec.CategoryValueEnum || category == spec.CategoryBitEnum
}

// Results reports whether an instruction has a result id, and whether that has a type.
func Results(inst *spec.Instruction) (id, typed bool) {
	if inst.Set() != nil {
		return true, true
	}
	if len(inst.Operands) == 0 {
		return false, false
	}
	typed = inst.Operands[0].Kind == spec.KindIdResultType
	return typed || inst.Operands[0].Kind == spec.KindIdResult, typed
}
