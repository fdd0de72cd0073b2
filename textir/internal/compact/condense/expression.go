package condense

import (
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
)

func (p *Printer) put(text string) { p.text = append(p.text, text...) }

func (p *Printer) colonType(t *ir.Type) { p.text = p.speller.AppendType(append(p.text, " : "...), t) }

// A list writes commas, and breaks its line after one if it has a width.
type list struct {
	*Printer
	count, lineStart, width int
}

func (l *list) next() {
	switch l.count++; {
	case l.count == 1:
	case l.width == 0 || len(l.text)-l.lineStart < l.width:
		l.put(", ")
	default:
		l.put(",\n")
		l.lineStart = len(l.text)
		for range min(l.depth, lineWidth/2) + 2 {
			l.put("  ")
		}
	}
}

// expression appends op, with the labels of shown.
func (p *Printer) expression(op, shown *ir.Op, breakAt int) ending {
	l, end := p.layouts.Get(op), endsClosed
	switch {
	case op.Opcode() == opdef.OpSpecConstantOperation:
		p.put(l.Name + "(")
		p.expression(op.Body().First(), op.Body().First(), 0)
		p.put(")")
	case !p.path(op):
		p.call(op, shown, l, breakAt)
	case op.Opcode() != spec.OpVectorShuffle:
		end = endsSteps
	}
	if l.suffix != "" {
		p.put(l.suffix)
		return endsOpen
	}
	return end
}

func (p *Printer) call(op, shown *ir.Op, l *layout, breakAt int) {
	items := list{Printer: p, lineStart: len(p.text), width: breakAt}
	opener, closer := "(", ")"
	switch {
	case op.Opcode() == spec.OpFunctionCall:
	case len(l.arguments)+len(op.Edges()) == 0 && (op.Result() == nil || op.Opcode() == spec.OpVariable):
		opener, closer = "", ""
	case op.Result() == nil && len(l.others) == 0:
		opener, closer = " ", ""
	}
	if op.Opcode() == spec.OpFunctionCall {
		p.symbol(op.Attr("callee").Text())
	} else {
		p.put(l.Name)
	}
	p.put(opener)
	siblings, asked := compact.Siblings{}, false
	for _, a := range l.arguments {
		if items.next(); a.attr != nil {
			p.argument(a.attr)
			continue
		}
		if !asked && p.isLiteral(op.Operand(a.operand)) {
			if siblings, asked = p.siblings(op), true; l.describes {
				siblings.Integer = p.f32 // so that no integer goes without its type
			}
		}
		p.operand(op.Operand(a.operand), siblings)
	}
	for i := range op.Edges() {
		items.next()
		p.edge(op, i, shown.Edges()[i].Block(), &items)
	}
	for _, a := range l.trailing {
		items.next()
		p.argument(a)
	}
	p.put(closer)
}

func (p *Printer) siblings(op *ir.Op) (siblings compact.Siblings) {
	for i := range op.NumOwnOperands() {
		if v := op.Operand(i); !p.isLiteral(v) {
			siblings.Add(v.Type())
		}
	}
	return siblings
}

func (p *Printer) argument(a *ir.Attr) {
	switch a.Kind() {
	case ir.AttrArray:
		p.put("[")
		for i, index := range a.Elems() {
			if i > 0 {
				p.put(", ")
			}
			p.argument(index)
		}
		p.put("]")
	case ir.AttrInt:
		p.text = strconv.AppendUint(p.text, a.Bits(), 10)
	case ir.AttrSymbol:
		p.symbol(a.Text())
	case ir.AttrString:
		p.text = spelling.AppendReadableString(p.text, a.Text())
	default:
		p.text = p.speller.AppendValue(p.text, a)
	}
}

func (p *Printer) edge(op *ir.Op, index int, to *ir.Block, around *list) {
	if op.Opcode() == spec.OpSwitch {
		if index == 0 {
			p.put("default")
		} else {
			p.scalar(op.Operand(0).Type(), op.Attr("literals").BitsAt(int64(index-1)), "")
		}
		p.put(": ")
	}
	p.text = p.names.AppendLabel(p.text, to)
	if edge := &op.Edges()[index]; edge.NumArgs() > 0 {
		p.put("(")
		for i := range edge.NumArgs() {
			if i > 0 {
				around.next()
			}
			p.operand(edge.Arg(i), compact.Siblings{})
		}
		p.put(")")
	}
}

func (p *Printer) operand(v *ir.Value, siblings compact.Siblings) {
	switch state := p.values.Get(v); {
	case len(p.text) > p.room: // it will be refused
	case state.inline:
		p.leaf(v.Op(), siblings, 0)
	case state.fragment > 0:
		f := p.pending[state.fragment-1]
		p.text = append(p.text, p.text[f.start:f.end]...)
	default:
		if p.text = p.names.AppendUse(p.text, v); state.awaited {
			p.colonType(v.Type())
		}
	}
}
