package dialect

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A form is all that the checks of counts, attributes and types see of a simple op.
type form struct {
	row      *opdef.Row
	attrs    *ir.Attr
	result   *ir.Type
	operands [3]*ir.Type
}

// A memo remembers what was valid inside the functions of one symbol table.
type memo struct {
	forms     *[512]form
	constants []acceptedConstant // by the ID of an op's attributes
}

type acceptedConstant struct {
	row *opdef.Row
	typ *ir.Type
}

// check is checkFully, but spares a large module the checks whose outcome it knows.
func (v *verifier) check(op *ir.Op, row *opdef.Row) error {
	const worthRemembering = 2048
	if v.opsSeen < worthRemembering || !isSimple(op, row) || v.scope.Function.Opcode() != spec.OpFunction {
		return v.checkFully(op, row)
	}
	if op.Has(ir.ConstantLike) && op.Attrs() != nil && op.NumOperands() == 0 {
		return v.checkConstantOnce(op, row)
	}
	this, known := v.memo.find(op, row)
	if *known == this {
		return v.checkRules(op, row)
	}
	err := v.checkFully(op, row)
	if err == nil && checkTypes(op, row) == nil {
		*known = this
	}
	return err
}

// isSimple reports whether op has a form, and may stand anywhere in a function.
func isSimple(op *ir.Op, row *opdef.Row) bool {
	return op.NumOperands() <= len(form{}.operands) && op.NumResults() <= 1 && len(op.Regions())+len(op.Edges()) == 0 &&
		!op.Has(ir.Terminator|ir.InModule|ir.Unregistered) && row.Syntax != opdef.SyntaxUniform && strings.HasPrefix(row.Name, "spirv.")
}

// find returns the form of op, and the one place where it may be remembered.
func (m *memo) find(op *ir.Op, row *opdef.Row) (form, *form) {
	if m.forms == nil {
		m.forms = new([512]form)
	}
	this, hash := form{row: row, attrs: op.Attrs(), result: op.Type()}, int(row.Opcode)
	if row.Inst != nil {
		hash += 7 * int(row.Inst.Opcode)
	}
	for i := range op.NumOperands() {
		this.operands[i] = op.Operand(i).Type()
		hash = 31*hash + this.operands[i].ID()
	}
	return this, &m.forms[uint(hash)%uint(len(m.forms))]
}

// checkConstantOnce is for constants and addresses, a third of all ops. Nothing but their
// attributes and type can be wrong.
func (v *verifier) checkConstantOnce(op *ir.Op, row *opdef.Row) error {
	m, id, this := &v.memo, op.Attrs().ID(), acceptedConstant{row, op.Type()}
	if id < len(m.constants) && m.constants[id] == this {
		return nil
	}
	err := v.checkFully(op, row)
	if err == nil {
		m.constants = append(m.constants, make([]acceptedConstant, max(id+1-len(m.constants), 0))...)
		m.constants[id] = this
	}
	return err
}
