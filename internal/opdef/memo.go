package opdef

import "github.com/spvir/spvir/ir"

// FormOperands is how many operands an op may have and still have a form.
const FormOperands = 4

// A form is all there is to a simple op, but for its place and which values it uses.
type form struct {
	info     *ir.OpInfo
	attrs    *ir.Attr
	result   *ir.Type
	operands [FormOperands]*ir.Type
}

// HasForm reports whether op is simple enough for a [Memo].
func HasForm(op *ir.Op) bool {
	return op.NumOperands() <= FormOperands && op.NumResults() <= 1 && len(op.Regions())+len(op.Edges()) == 0
}

// A Memo remembers something about the forms of recent ops: a module has many ops of few forms.
// It grows as it misses, so a small module pays little. The zero Memo is empty.
type Memo[T any] struct {
	slots  []memoSlot[T]
	misses int
}

type memoSlot[T any] struct {
	form  form
	value T
}

// Find returns the place for what is known of the form of op. If the form is new, the place
// holds what was known of another. The pointer holds until the next call.
func (m *Memo[T]) Find(op *ir.Op) (value *T, isNew bool) {
	const least, most, golden = 128, 2048, 0x9E3779B1
	if m.misses >= 2*len(m.slots) && len(m.slots) < most {
		m.slots, m.misses = make([]memoSlot[T], max(4*len(m.slots), least)), 0
	}
	this := form{info: op.Info(), attrs: op.Attrs(), result: op.Type()}
	name := this.info.Name
	hash := int(this.info.Opcode) + len(name)<<8 + int(name[len(name)-1])<<12 // extended instructions share an opcode
	if this.attrs != nil {
		hash = 31*hash + this.attrs.ID()
	}
	if this.result != nil {
		hash = 31*hash + this.result.ID()
	}
	for i := range op.NumOperands() {
		if t := op.Operand(i).Type(); t != nil {
			this.operands[i], hash = t, 31*hash+t.ID()
		}
	}
	slot := &m.slots[int(uint32(hash)*golden>>16)&(len(m.slots)-1)]
	if known := &slot.form; known.info == this.info && known.attrs == this.attrs && known.result == this.result &&
		known.operands[0] == this.operands[0] && known.operands[1] == this.operands[1] &&
		known.operands[2] == this.operands[2] && known.operands[3] == this.operands[3] { // == on the whole would be a call
		return &slot.value, false
	}
	slot.form = this
	m.misses++
	return &slot.value, true
}
