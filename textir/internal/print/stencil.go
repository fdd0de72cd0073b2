package print

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A stencil is the text of an op in its own form, with gaps for the names of its operands.
type stencil struct {
	text []byte // empty if ops of its form have none
	gaps [opdef.FormOperands]int32
}

// A printedOperand says where in the buffer the name of an operand went.
type printedOperand struct{ index, start, end int }

// ownForm is [printer.formOfRow], but prints an op like an earlier one from its stencil.
func (p *printer) ownForm(op *ir.Op) bool {
	if p.Compact || !opdef.HasForm(op) || op.Has(ir.Unregistered) || op.Opcode() == spec.OpConstant && op.Type().IsInt() { // those are many, and quick
		return p.formOfRow(op)
	}
	known, isNew := p.stencils.Find(op)
	if !isNew && len(known.text) > 0 {
		buf, done := p.buf, int32(0)
		for i, gap := range known.gaps[:op.NumOperands()] {
			buf, done = p.names.AppendUse(append(buf, known.text[done:gap]...), op.Operand(i)), gap
		}
		p.buf = append(buf, known.text[done:]...)
		return true
	}
	start := len(p.buf)
	p.printed, known.text = p.printed[:0], known.text[:0]
	fits := p.formOfRow(op)
	if fits && isNew && len(p.buf) <= p.room && conventions.IsSelfContained(op) && strings.HasPrefix(op.Name(), scan.DialectPrefix) && len(p.printed) == op.NumOperands() {
		known.cut(p.buf, start, p.printed)
	}
	return fits
}

// cut takes the text from start on, unless it is long or has its operands out of order.
func (s *stencil) cut(buf []byte, start int, operands []printedOperand) {
	const longest = 1 << 10
	if len(buf)-start > longest {
		return
	}
	text := s.text
	for i, operand := range operands {
		if operand.index != i {
			return
		}
		text, start = append(text, buf[start:operand.start]...), operand.end
		s.gaps[i] = int32(len(text))
	}
	s.text = append(text, buf[start:]...)
}
