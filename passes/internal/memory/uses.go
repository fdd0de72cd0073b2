package memory

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The uses of a variable, directly or through pointers to its parts.
type uses struct {
	pointers []*ir.Op // access chains and copies of pointers, each after its base
	accesses []*ir.Op // loads and stores
	copies   []*ir.Op // spirv.CopyMemory, once for each side
	notes    []*ir.Op // debug information and lifetimes, which may go with the variable
}

// collect finds the uses of the pointers to one variable. It reports whether they are all of the
// kinds above, so that nothing else can see or change the variable.
func (u *uses) collect(roots ...*ir.Value) bool {
	*u = uses{u.pointers[:0], u.accesses[:0], u.copies[:0], u.notes[:0]}
	for _, root := range roots {
		if !u.add(root) {
			return false
		}
	}
	for i := 0; i < len(u.pointers); i++ {
		if !u.add(u.pointers[i].Result()) {
			return false
		}
	}
	return true
}

func (u *uses) add(pointer *ir.Value) bool {
	for use := range pointer.Uses() {
		switch op := use.Op(); {
		case isVolatile(op):
			return false
		case derivesPointer(op):
			u.pointers = append(u.pointers, op)
		case op.Opcode() == spec.OpLoad, op.Opcode() == spec.OpStore && op.Operand(1) != pointer:
			u.accesses = append(u.accesses, op)
		case op.Opcode() == spec.OpCopyMemory:
			u.copies = append(u.copies, op)
		case op.Opcode() == spec.OpLifetimeStart, op.Opcode() == spec.OpLifetimeStop, opdef.EffectsOf(op).Has(opdef.Describes):
			u.notes = append(u.notes, op)
		default:
			return false
		}
	}
	return true
}

func isVolatile(op *ir.Op) bool {
	return (op.Attr("memory_access") != nil || op.Attr("source_memory_access") != nil) && opdef.EffectsOf(op).Has(opdef.Volatile)
}

// derivesPointer reports whether op, given a pointer, points to the same or to a part of it.
func derivesPointer(op *ir.Op) bool {
	code := op.Opcode()
	return code == spec.OpAccessChain || code == spec.OpInBoundsAccessChain || code == spec.OpCopyObject
}

// rootOf returns the pointer that another is derived from. Code that never runs may derive one from itself.
func rootOf(pointer *ir.Value) *ir.Value {
	for behind, moves := pointer, false; derivesPointer(pointer.Op()); moves = !moves {
		if pointer = pointer.Op().Operand(0); pointer == behind {
			break
		}
		if moves {
			behind = behind.Op().Operand(0)
		}
	}
	return pointer
}

// appendPath appends the indices that lead from the root of a pointer in running code to its pointee.
func (m *module) appendPath(path []int64, pointer *ir.Value) []int64 {
	start := len(path)
	for op := pointer.Op(); derivesPointer(op); op = op.Operand(0).Op() {
		own, t := len(path), op.Operand(0).Type().Elem()
		for i := 1; i < op.NumOperands(); i++ {
			path = append(path, m.index(t, op.Operand(i)))
			t = t.At(max(path[len(path)-1], 0))
		}
		slices.Reverse(path[own:])
	}
	slices.Reverse(path[start:])
	return path
}

// isOrdinary reports whether a variable has no decoration that would be missed with it.
func isOrdinary(variable *ir.Op) bool {
	for _, entry := range variable.Attrs().Entries() {
		if entry.Name == "storage_class" {
			continue
		}
		switch kind, isDecoration := opdef.DecorationNamed(entry.Name); kind {
		case spec.DecorationRelaxedPrecision, spec.DecorationNonUniform, spec.DecorationNoContraction, spec.DecorationAlignment,
			spec.DecorationAliased, spec.DecorationAliasedPointer, spec.DecorationRestrict, spec.DecorationRestrictPointer,
			spec.DecorationNonWritable, spec.DecorationInvariant:
		default:
			if isDecoration {
				return false
			}
		}
	}
	return true
}

// variables returns the ordinary variables at the start of the function.
func (e *editor) variables() (found []*ir.Op) {
	for op := e.function.Body().First(); op != nil; op = op.Next() {
		if op.Opcode() == spec.OpVariable && isOrdinary(op) {
			found = append(found, op)
		}
	}
	return found
}

// expandCopies turns the copies among the uses of a variable into loads and stores.
func (e *editor) expandCopies(u *uses, variable *ir.Op) {
	if len(u.copies) == 0 {
		return
	}
	for _, op := range u.copies {
		if op.Block() == nil {
			continue
		}
		operands := func(side string) *ir.Attr {
			return e.ctx.With(e.ctx.With(nil, "memory_access", op.Attr(side+"memory_access")), "alignment", op.Attr(side+"alignment"))
		}
		e.At(op)
		value := e.create(spec.OpLoad, op.Operand(1).Type().Elem(), cmp.Or(operands("source_"), operands("")), op.Operand(1))
		e.create(spec.OpStore, nil, operands(""), op.Operand(0), value)
		op.Erase()
	}
	u.collect(variable.Result())
}

func eraseAll(list []*ir.Op) {
	for _, op := range list {
		op.Erase()
	}
}
