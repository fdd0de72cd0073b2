package memory

import (
	"cmp"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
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
	for op := e.function.Body().First(); op != nil; op = op.Next() {
		if op.Opcode() == spec.OpVariable && isOrdinary(op) {
			found = append(found, op)
		}
	}
	return found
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
		value := e.create(spec.OpLoad, op.Operand(1).Type().Elem(), cmp.Or(operands("source_"), operands("")), op.Operand(1))
		e.create(spec.OpStore, nil, operands(""), op.Operand(0), value)
		op.Erase()
	}
	u.Collect(variable.Result())
}

func eraseAll(list []*ir.Op) {
	for _, op := range list {
		op.Erase()
	}
}
