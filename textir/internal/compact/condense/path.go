package condense

import (
	"strconv"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
)

// isSwizzle reports whether op picks two or more of the named components of one vector.
func isSwizzle(op *ir.Op) bool {
	if op.Opcode() != spec.OpVectorShuffle || op.NumOperands() != 2 || op.Operand(0) != op.Operand(1) {
		return false
	}
	components, vector := op.Attr("components").Elems(), op.Operand(0).Type()
	for _, component := range components {
		if component.Bits() >= uint64(min(vector.Len(), int64(len(compact.Components)))) {
			return false
		}
	}
	return len(components) > 1 && vector.Kind() == ir.TypeVector
}

// path appends op as steps from its first operand, if it is of a kind that can be.
func (p *Printer) path(op *ir.Op) bool {
	code := op.Opcode()
	if code != spec.OpAccessChain && code != spec.OpCompositeExtract && !isSwizzle(op) || p.isLiteral(op.Operand(0)) {
		return false
	}
	start, base := len(p.text), op.Operand(0)
	state, end := p.values.Get(base), endsClosed
	if state.fragment > 0 {
		end = p.pending[state.fragment-1].ending
	} else if state.awaited {
		end = endsOpen
	}
	if end == endsOpen || end == endsSteps && code != spec.OpVectorShuffle {
		p.put("(")
		p.operand(base, compact.Siblings{})
		p.put(")")
	} else {
		p.operand(base, compact.Siblings{})
	}
	steps, fits := len(p.text), true
	switch code {
	case spec.OpAccessChain:
		fits = p.chain(op)
	case spec.OpCompositeExtract:
		fits = p.extraction(op)
	default:
		p.put(".")
		for _, component := range op.Attr("components").Elems() {
			p.text = append(p.text, compact.Components[component.Bits()])
		}
	}
	if fits && len(p.text) > steps && state.fragment == 0 && !state.awaited && p.text[steps] == '.' && p.looksLikeName(start, steps) {
		p.text = append(p.text, "()"...)
		copy(p.text[steps+2:], p.text[steps:])
		copy(p.text[start+1:], p.text[start:steps])
		p.text[start], p.text[steps+1] = '(', ')'
	}
	if fits = fits && len(p.text) > steps; !fits {
		p.text = p.text[:start]
	}
	return fits
}

// looksLikeName reports whether the name at start and the member at steps could be read as a longer name.
func (p *Printer) looksLikeName(start, steps int) bool {
	dotted, end := p.dotted, steps+1
	if p.text[start] == '@' {
		dotted = p.module.dotted
	}
	for end < len(p.text) && p.text[end] != '.' && p.text[end] != '[' {
		end++
	}
	return end-start > compact.LongestBase || dotted[string(p.text[start+1:end])]
}

func (p *Printer) chain(op *ir.Op) bool {
	t := op.Operand(0).Type()
	if t.Kind() != ir.TypePointer {
		return false
	}
	t = t.Elem()
	for i := 1; i < op.NumOperands(); i++ {
		index, usual := op.Operand(i), p.module.Defaults.Integer
		var constant *ir.Attr
		if p.isLiteral(index) {
			constant = constantOf(index)
		}
		part := compact.Part(t, constant.Int())
		if part == nil || t.Kind() == ir.TypeStruct && constant == nil {
			return false
		}
		if t.Kind() == ir.TypeVector {
			usual = p.module.Defaults.Component
		}
		if constant.Type() != usual || !p.member(t, constant.Bits()) {
			p.put("[")
			p.operand(index, compact.Siblings{})
			p.put("]")
		}
		t = part
	}
	return true
}

func (p *Printer) extraction(op *ir.Op) bool {
	t := op.Operand(0).Type()
	for _, index := range op.Attr("indices").Elems() {
		part := compact.Part(t, int64(index.Bits()))
		if part == nil {
			return false
		}
		if !p.member(t, index.Bits()) {
			p.text = append(strconv.AppendUint(append(p.text, '['), index.Bits(), 10), ']')
		}
		t = part
	}
	return true
}

// member appends the name of a part of t, if it has one that leads back to it.
func (p *Printer) member(t *ir.Type, index uint64) bool {
	name := ""
	switch {
	case index >= uint64(max(t.Len(), 0)):
	case t.Kind() == ir.TypeVector && index < uint64(len(compact.Components)):
		name = compact.Components[index : index+1]
	case t.Kind() == ir.TypeStruct:
		if name = t.Members()[index].Name; compact.MemberLength(name) < len(name) || p.members.Find(t, name) != int(index) {
			return false
		}
	}
	if name != "" && len(p.text) <= p.room {
		p.text = append(append(p.text, '.'), name...)
	}
	return name != ""
}
