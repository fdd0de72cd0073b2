package names

import "github.com/spvir/spvir/ir"

// A scope holds what has been decided inside one isolated op, whose values and blocks have ids of their own.
type scope struct {
	values ir.ValueTable[uint32] // their codes
	blocks ir.BlockTable[uint32] // their places in their regions
	outer  *scope
}

func (s *scope) reset(op *ir.Op) {
	s.values.Reset(op)
	s.blocks.Reset(op)
}

// codeOf looks outside too, since a module that is printed need not be valid.
func (s *scope) codeOf(v *ir.Value) uint32 {
	for ; s != nil; s = s.outer {
		if code := s.values.Get(v); code != 0 {
			return code
		}
	}
	return 0
}

// Enter must come before the names inside op are asked for.
func (n *Namer) Enter(op *ir.Op) {
	if inner := n.inner[op]; inner != nil {
		n.current = inner
	}
}

// Leave undoes [Namer.Enter].
func (n *Namer) Leave(op *ir.Op) {
	if inner := n.inner[op]; inner != nil {
		n.current = inner.outer
	}
}

// Place returns the index of a block in its region.
func (n *Namer) Place(b *ir.Block) uint32 { return n.current.blocks.Get(b) }
