package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Decorations returns those of a variable, a function or an op's result. A literal operand is an integer
// or a string, an enumerant is an enum, and an id is a symbol or a constant. Types and members have
// theirs in [ir.Type.Decorations] and [ir.Member].
func Decorations(c *ir.Context, op *ir.Op) []ir.Decoration {
	decorations, _ := opdef.Decorations(c, op) // Verify reports a malformed one
	return decorations
}

// Decoration returns the first decoration of a kind that op has.
func Decoration(c *ir.Context, op *ir.Op, kind spec.Decoration) (d ir.Decoration, found bool) {
	for _, d := range Decorations(c, op) {
		if d.Kind == kind {
			return d, true
		}
	}
	return d, false
}

// Decorate gives op a decoration in place of any of that kind. An enumerant may be given as an integer.
// It is an error, and changes nothing, if the operands are not the decoration's.
func Decorate(c *ir.Context, op *ir.Op, kind spec.Decoration, operands ...*ir.Attr) error {
	d := ir.Decoration{Kind: kind, Args: operands}
	if err := opdef.CheckDecoration(d); err != nil {
		return err
	}
	op.SetAttrs(opdef.Decorate(c, opdef.Of(op), opdef.Undecorate(c, op, kind), []ir.Decoration{d}))
	return nil
}

// Undecorate takes a kind of decoration off op.
func Undecorate(c *ir.Context, op *ir.Op, kind spec.Decoration) {
	op.SetAttrs(opdef.Undecorate(c, op, kind))
}
