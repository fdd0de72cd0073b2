package dead

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
)

// A setting is the scope or the line along a block. Each holds until the next of its kind.
type setting struct {
	current *ir.Op // what the last instruction had
	next    *ir.Op // what no instruction has had yet
}

func (s *setting) change(op *ir.Op) {
	if s.next != nil {
		s.next.Erase()
	}
	s.next = op
}

// apply notes an instruction, and reports whether the setting is new to it.
func (s *setting) apply() (isNew bool) {
	next := s.next
	if s.next = nil; next == nil {
		return false
	}
	if saySame(s.current, next, 0) {
		next.Erase()
		return false
	}
	s.current = next
	return true
}

// saySame reports whether two debug instructions differ at most in their operands, of which each has so many.
func saySame(a, b *ir.Op, operands int) bool {
	return a != nil && a.Info() == b.Info() && a.Attrs() == b.Attrs() && a.NumOperands() == operands && b.NumOperands() == operands
}

// eraseIdleDebugInfo removes the scopes, lines and values that repeat what holds, or are replaced
// before they cover anything. Joining blocks and erasing their code leaves many.
func eraseIdleDebugInfo(block *ir.Block) {
	var scope, line setting
	var previous *ir.Op
	for op := range block.Ops() {
		name := edit.DebugName(op)
		switch {
		case op.Has(ir.ConstantLike):
		case name != "" && (op.Attr(opdef.BeforeArgument) != nil || op.Attr(opdef.AfterTerminator) != nil || op.Result() != nil):
			scope, line, previous = setting{}, setting{}, nil // it stands elsewhere in the binary, or is referred to
		case name == "DebugScope", name == "DebugNoScope":
			scope.change(op)
		case name == "DebugLine", name == "DebugNoLine":
			line.change(op)
		default:
			line.apply()
			if !scope.apply() && name == "DebugValue" && saySame(previous, op, 1) {
				previous.Erase()
			}
			previous = op
		}
	}
}
