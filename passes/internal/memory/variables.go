package memory

import (
	"cmp"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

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
	for op := e.function.Body().First(); mayPrecedeVariable(op); op = op.Next() {
		if op.Opcode() == spec.OpVariable && isOrdinary(op) {
			found = append(found, op)
		}
	}
	return found
}

func mayPrecedeVariable(op *ir.Op) bool {
	code := op.Opcode()
	return code == spec.OpVariable || code == spec.OpUndef || op.Has(ir.ConstantLike) || code == spec.OpExtInst && opdef.IsNonSemantic(op)
}

// gatherVariables moves those that a text declares later to the start, where its binary has them.
func (e *editor) gatherVariables() {
	entry := e.function.Body()
	start := entry.First()
	for mayPrecedeVariable(start) {
		start = start.Next()
	}
	for block := entry; block != nil; block = block.Next() {
		op := block.First()
		if block == entry {
			op = start
		}
		for op != nil {
			next := op.Next()
			if op.Opcode() == spec.OpVariable && (op.NumOperands() == 0 || op.Operand(0).Op().Has(ir.ConstantLike)) {
				for _, initializer := range op.Operands() {
					edit.Hoist(initializer.Op())
				}
				entry.Insert(op, start)
			}
			op = next
		}
	}
}

// expandCopies turns the copies among the uses of a variable into loads and stores.
func (e *editor) expandCopies(u *alias.Uses, variable *ir.Op) {
	if len(u.Copies) == 0 {
		return
	}
	for _, op := range u.Copies {
		if op.Block() == nil {
			continue
		}
		operands := func(side string) *ir.Attr {
			return e.ctx.With(e.ctx.With(nil, "memory_access", op.Attr(side+"memory_access")), "alignment", op.Attr(side+"alignment"))
		}
		e.At(op)
		// The source may be an untyped pointer.
		value := e.create(spec.OpLoad, cmp.Or(op.Operand(1).Type().Elem(), op.Operand(0).Type().Elem()), cmp.Or(operands("source_"), operands("")), op.Operand(1))
		e.create(spec.OpStore, nil, operands(""), op.Operand(0), value)
		op.Erase()
	}
	u.Collect(variable.Result())
}
