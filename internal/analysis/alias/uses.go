package alias

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Uses are those of a variable, directly or through pointers to its parts.
type Uses struct {
	Pointers []*ir.Op // access chains and copies of pointers, each after its base
	Accesses []*ir.Op // loads and stores
	Copies   []*ir.Op // spirv.CopyMemory, once for each side
	Notes    []*ir.Op // debug information and lifetimes, which may go with the variable
}

// Collect finds the uses of the pointers to one variable. It reports whether they are all of the
// kinds above, so that nothing else can see or change the variable.
func (u *Uses) Collect(roots ...*ir.Value) bool {
	*u = Uses{u.Pointers[:0], u.Accesses[:0], u.Copies[:0], u.Notes[:0]}
	for _, root := range roots {
		if !u.add(root) {
			return false
		}
	}
	for i := 0; i < len(u.Pointers); i++ {
		if !u.add(u.Pointers[i].Result()) {
			return false
		}
	}
	return true
}

func (u *Uses) add(pointer *ir.Value) bool {
	for use := range pointer.Uses() {
		switch op := use.Op(); {
		case isVolatile(op), !op.Parent().Has(ir.FunctionLike):
			return false
		case Derives(op):
			u.Pointers = append(u.Pointers, op)
		case op.Opcode() == spec.OpLoad, op.Opcode() == spec.OpStore && op.Operand(1) != pointer:
			u.Accesses = append(u.Accesses, op)
		case op.Opcode() == spec.OpCopyMemory:
			u.Copies = append(u.Copies, op)
		case op.Opcode() == spec.OpLifetimeStart, op.Opcode() == spec.OpLifetimeStop, opdef.EffectsOf(op).Has(opdef.Describes):
			u.Notes = append(u.Notes, op)
		default:
			return false
		}
	}
	return true
}

func isVolatile(op *ir.Op) bool {
	return (op.Attr("memory_access") != nil || op.Attr("source_memory_access") != nil) && opdef.EffectsOf(op).Has(opdef.Volatile)
}

// Derives reports whether op, given a pointer, points to the same or to a part of it.
func Derives(op *ir.Op) bool {
	code := op.Opcode()
	return code == spec.OpAccessChain || code == spec.OpInBoundsAccessChain || code == spec.OpCopyObject
}

// Root returns the pointer that another is derived from. Code that never runs may derive one from itself.
func Root(pointer *ir.Value) *ir.Value {
	for behind, moves := pointer, false; Derives(pointer.Op()); moves = !moves {
		if pointer = pointer.Op().Operand(0); pointer == behind {
			break
		}
		if moves {
			behind = behind.Op().Operand(0)
		}
	}
	return pointer
}
