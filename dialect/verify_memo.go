package dialect

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A memo remembers what was valid inside the functions of one symbol table.
type memo struct {
	forms     opdef.Memo[bool]   // whether they pass all checks but the row's rules
	constants []acceptedConstant // by the ID of an op's attributes
	checked   int                // how many constants
}

type acceptedConstant struct {
	row *opdef.Row
	typ *ir.Type
}

// check is checkFully, but spares an op the checks whose outcome it knows.
func (v *verifier) check(op *ir.Op, row *opdef.Row) error {
	if !opdef.HasForm(op) || op.Has(ir.Terminator|ir.InModule|ir.Unregistered) || v.scope.Function.Opcode() != spec.OpFunction {
		return v.checkFully(op, row)
	}
	if op.Has(ir.ConstantLike) && op.Attrs() != nil && op.NumOperands() == 0 {
		return v.checkConstantOnce(op, row)
	}
	valid, isNew := v.memo.forms.Find(op)
	if *valid && !isNew {
		return v.checkRules(op, row)
	}
	err := v.checkFully(op, row)
	*valid = err == nil && mayStandAnywhere(row) && checkTypes(op, row) == nil
	return err
}

// mayStandAnywhere reports whether an op with a form is as valid in any place in a function.
func mayStandAnywhere(row *opdef.Row) bool {
	return row.Syntax != opdef.SyntaxUniform && strings.HasPrefix(row.Name, "spirv.")
}

// checkConstantOnce is for constants and addresses, a third of all ops. Nothing but their
// attributes and type can be wrong.
func (v *verifier) checkConstantOnce(op *ir.Op, row *opdef.Row) error {
	const placesForEach = 256 // so that each of many small modules does not make a table for all
	m, id, this := &v.memo, op.Attrs().ID(), acceptedConstant{row, op.Type()}
	if id < len(m.constants) && m.constants[id] == this {
		return nil
	}
	m.checked++
	err := v.checkFully(op, row)
	if err == nil && mayStandAnywhere(row) && id < placesForEach*m.checked {
		m.constants = append(m.constants, make([]acceptedConstant, max(id+1-len(m.constants), 0))...)
		m.constants[id] = this
	}
	return err
}
