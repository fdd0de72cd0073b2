package stream

import "github.com/spvir/spvir/diag"

// Origins lead from a binary back to the module that it was encoded from.
type Origins struct {
	Source *diag.Source
	// Positions has, by [Inst.Index], that of the op to change: for a type or a constant the
	// first that needs it, and for a name or a decoration that of its target.
	Positions []diag.Pos
	// Name returns what the text calls an id, as in @albedo, %x, ^exit or vector<3xf32>, whether
	// or not it has an OpName. It is "" where the text does not say, and for a plain constant,
	// which many ops share. It holds until the module changes.
	Name func(ID) string
}
