package form

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A precedent is the latest instruction of an opcode whose operands were read and observed.
// Most of the next differ from it only in words that the grammar does not look at.
type precedent struct {
	*stream.Inst
	operands []stream.Operand
	fixed    []int // the places in Args that decide what the others are, or what the instruction needs
	typed    bool  // the result's type gives the width of a literal
}

func (p *precedent) fits(in *stream.Inst) bool {
	if p.Inst == nil || in.Opcode != p.Opcode || len(in.Args) != len(p.Args) || p.typed && in.Type != p.Type {
		return false
	}
	for _, at := range p.fixed {
		if in.Args[at] != p.Args[at] {
			return false
		}
	}
	return true
}

func (p *precedent) set(in *stream.Inst, operands []stream.Operand) {
	*p = precedent{Inst: in, operands: append(p.operands[:0], operands...), fixed: p.fixed[:0]}
	for _, operand := range operands {
		switch kind := operand.Kind; {
		case kind == spec.KindLiteralString, in.Opcode == spec.OpSwitch:
			p.Inst = nil
		case kind == spec.KindLiteralContextDependentNumber:
			p.typed = true
		case kind == spec.KindLiteralExtInstInteger:
			p.fixed = append(p.fixed, 0, operand.At) // with its set
		case !stream.IsID(kind) && kind != spec.KindLiteralInteger:
			p.fixed = append(p.fixed, operand.At)
		}
	}
}
