package print

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// formatted prints op as the format of its row says.
func (p *printer) formatted(op *ir.Op, layout *opdef.Layout) bool {
	if len(layout.Ties) > 0 && !p.tiesHold(op, layout) {
		return false
	}
	for _, field := range layout.Attrs {
		p.take(field.Name)
	}
	return p.elements(op, layout, layout.Elements)
}

// tiesHold reports whether the reader would derive the types that op has.
func (p *printer) tiesHold(op *ir.Op, layout *opdef.Layout) bool {
	for i := range layout.Ties {
		tie := &layout.Ties[i]
		from := p.module.Context.I32()
		if tie.From >= 0 {
			from = slotType(op, layout, tie.From)
		}
		if from == nil {
			return false
		}
		want, err := tie.Apply(from, op.Attrs())
		if err != nil || !slotHolds(op, layout, tie, want) {
			return false
		}
	}
	return true
}

// slotType returns the type of the first value in a slot, or nil.
func slotType(op *ir.Op, layout *opdef.Layout, slot int) *ir.Type {
	if slot == len(layout.Operands) {
		return op.Type()
	}
	if start, end := layout.Span(slot, op.NumOperands()); start < end {
		return op.Operand(start).Type()
	}
	return nil
}

func slotHolds(op *ir.Op, layout *opdef.Layout, tie *opdef.Tie, want *ir.Type) bool {
	if tie.Slot == len(layout.Operands) {
		return op.Type() == want
	}
	for i, end := layout.Span(tie.Slot, op.NumOperands()); i < end; i++ {
		got := op.Operand(i).Type()
		if tie.Pointer {
			got = plainPointee(got)
		}
		if got != want {
			return false
		}
	}
	return true
}

// plainPointee returns what t points to, if that and the storage class are all there is to t.
func plainPointee(t *ir.Type) *ir.Type {
	if t.Kind() != ir.TypePointer || t.Stride() != 0 || len(t.Decorations()) > 0 || t.Spec().Distinct != 0 {
		return nil
	}
	return t.Elem()
}

func (p *printer) elements(op *ir.Op, layout *opdef.Layout, elements []opdef.Element) bool {
	for i := range elements {
		element := &elements[i]
		if element.Kind == opdef.ElementOptional && !isPresent(op, layout, element) {
			continue
		}
		if element.Space {
			p.char(' ')
		}
		if !p.element(op, layout, element) {
			return false
		}
	}
	return true
}

func isPresent(op *ir.Op, layout *opdef.Layout, group *opdef.Element) bool {
	if len(group.Slots) > 0 {
		return slotType(op, layout, group.Slots[0]) != nil
	}
	return op.Attr(group.Fields[0].Name) != nil
}

func (p *printer) element(op *ir.Op, layout *opdef.Layout, element *opdef.Element) bool {
	switch element.Kind {
	case opdef.ElementLiteral:
		p.text(element.Text)
	case opdef.ElementValues:
		start, end := operandRange(op, layout, element.Slots)
		p.operands(op, start, end)
	case opdef.ElementTypes:
		p.slotTypes(op, layout, element)
	case opdef.ElementAttr:
		return p.attrField(op.Attr(element.Fields[0].Name), element)
	case opdef.ElementAttrDict:
		p.attrDict()
	case opdef.ElementOptional:
		return p.elements(op, layout, element.Group)
	case opdef.ElementStorage:
		return p.storageOf(slotType(op, layout, element.Slots[0]))
	case opdef.ElementMemory:
		return p.memoryAccess(op.Attr(element.Fields[0].Name), op.Attr(element.Fields[1].Name))
	case opdef.ElementImage:
		p.imageOperands(op.Attr(element.Fields[0].Name))
	}
	return true
}

// operandRange returns the operands in neighbouring slots.
func operandRange(op *ir.Op, layout *opdef.Layout, slots []int) (start, end int) {
	start, _ = layout.Span(slots[0], op.NumOperands())
	_, end = layout.Span(slots[len(slots)-1], op.NumOperands())
	return start, end
}

func (p *printer) slotTypes(op *ir.Op, layout *opdef.Layout, element *opdef.Element) {
	if element.Slots[0] == len(layout.Operands) {
		p.resultTypes(op)
	} else {
		start, end := operandRange(op, layout, element.Slots)
		p.operandTypes(op, start, end)
	}
}

func (p *printer) attrField(attr *ir.Attr, element *opdef.Element) bool {
	switch kind := element.Fields[0].Attr.Kind; {
	case attr == nil:
		return false
	case element.Style == opdef.StyleQuoted:
		p.quotedEnum(attr)
	case element.Style == opdef.StyleBare:
		p.enumName(attr)
	case kind == ir.AttrEnum, kind == ir.AttrInt:
		p.attrValue(attr)
	default:
		p.attr(attr)
	}
	return true
}

func (p *printer) storageOf(pointer *ir.Type) bool {
	if pointer.Kind() != ir.TypePointer {
		return false
	}
	p.buf = append(spec.KindStorageClass.Append(append(p.buf, '"'), uint32(pointer.Storage())), '"')
	return true
}

func (p *printer) memoryAccess(access, alignment *ir.Attr) bool {
	if access != nil {
		p.text(" [")
		p.quotedEnum(access)
		if alignment != nil {
			p.text(", ")
			p.attrValue(alignment)
		}
		p.char(']')
	}
	return conventions.IsAligned(access) == (alignment != nil)
}

func (p *printer) imageOperands(operands *ir.Attr) {
	p.char(' ')
	if operands != nil {
		p.char('[')
		p.quotedEnum(operands)
		p.char(']')
	}
}
