package shape

import (
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Signature returns the rule that an instruction's result and operands have these shapes. Operands
// that the instruction lacks, and those past the last shape, are not judged; nor is a result that it lacks.
func Signature(result Shape, operands ...Shape) check.Rule {
	return func(c *check.Context, inst *stream.Inst) {
		in := newInstruction(c, inst)
		if inst.Type != 0 && !in.expect(Result, &result) {
			return
		}
		for i := range len(inst.Args) - in.first {
			if i >= len(operands) && (len(operands) == 0 || !operands[len(operands)-1].repeated) ||
				!in.expect(Slot(i), &operands[min(i, len(operands)-1)]) {
				return
			}
		}
	}
}

// Expect checks one slot of an instruction from code, and reports whether it fits.
func Expect(c *check.Context, inst *stream.Inst, slot Slot, s Shape) bool {
	in := newInstruction(c, inst)
	return in.expect(slot, &s)
}

// Misfit is like [Expect], but returns the error, or nil, so that a VUID or a note can be added.
func Misfit(c *check.Context, inst *stream.Inst, slot Slot, s Shape) *check.Finding {
	in := newInstruction(c, inst)
	in.expect(slot, &s)
	return in.finding
}

type instruction struct {
	c       *check.Context
	inst    *stream.Inst
	first   int // where the operands begin in Args
	finding *check.Finding
}

func newInstruction(c *check.Context, inst *stream.Inst) instruction {
	if stream.IsExtInst(inst.Opcode) {
		return instruction{c: c, inst: inst, first: 2}
	}
	return instruction{c: c, inst: inst}
}

func (in *instruction) typeIn(slot Slot) stream.Type {
	if slot == Result {
		return in.c.Type(in.inst.Type)
	}
	return in.c.TypeOf(in.inst.ID(in.first + int(slot)))
}

func (in *instruction) expect(slot Slot, s *Shape) bool {
	if s.skipped {
		return true
	}
	c, t := in.c, in.typeIn(slot)
	var operand *stream.Inst
	if slot != Result {
		operand = c.Def(in.inst.ID(in.first + int(slot)))
	}
	switch {
	case operand != nil && (!t.Exists() || c.Function(operand.Result) != nil):
		in.finding = c.Errorf(in.inst, "%s must be a value, but %v is an %v", in.subject(slot), operand, operand.Opcode)
	case s.like == whole && c.LookAlike(in.typeIn(s.slot), t):
		in.finding = c.Errorf(in.inst, "%s must be %s, not another of that form", in.subject(slot), s.describe(in)).Notef(t.Inst, "the other type")
	case !s.holds(t, in):
		in.finding = c.Errorf(in.inst, "%s must be %s, not %v", in.subject(slot), s.describe(in), t)
	case s.constant && operand != nil && !operand.IsConstant():
		in.finding = c.Errorf(in.inst, "%s must be a constant, but %v is not", in.subject(slot), operand)
	default:
		return true
	}
	return false
}

func (in *instruction) subject(slot Slot) string {
	return in.slotName(slot) + " of " + in.c.InstructionName(in.inst)
}

func (in *instruction) slotName(slot Slot) string {
	if slot == Result {
		return "the result"
	}
	operands, _ := new(stream.OperandReader).Read(in.c.Module, in.inst)
	name := "operand"
	for _, operand := range operands {
		if operand.At == in.first+int(slot) {
			name = operand.Name
		}
	}
	if strings.HasPrefix(name, "operand") {
		return strings.ReplaceAll(name, "_", " ")
	}
	return "operand '" + name + "'"
}

func (in *instruction) agree(t, other stream.Type, aspects Aspect) bool {
	switch {
	case aspects == whole:
		return t == other
	case aspects == isComponent:
		return t == other.Component()
	case aspects == isPointee:
		return t == other.Pointee() || !other.Pointee().Exists()
	}
	return (aspects&Width == 0 || t.Width() == other.Width()) && (aspects&Component == 0 || t.Component() == other.Component()) &&
		(aspects&Lanes == 0 || in.sameLanes(t, other))
}

// sameLanes reports whether two types have as many components. Only a conversion may set a length
// that specializing can change, which counts as 0, against a fixed one.
func (in *instruction) sameLanes(a, b stream.Type) bool {
	if !a.IsCooperativeMatrix() && !b.IsCooperativeMatrix() {
		return a.IsVector() == b.IsVector() && (a.Lanes() == b.Lanes() ||
			(a.Lanes() == 0 || b.Lanes() == 0) && in.inst.Opcode.Instruction().Class == spec.ClassConversion)
	}
	for i := 1; i < len(a.Args); i++ {
		if Differ(in.c, a.ID(i), b.ID(i)) {
			return false
		}
	}
	return a.Opcode == b.Opcode
}

// Differ reports whether two integer constants are known to have different values.
func Differ(c *check.Context, a, b stream.ID) bool {
	x, knownX := c.Integer(a)
	y, knownY := c.Integer(b)
	return knownX && knownY && x != y
}
