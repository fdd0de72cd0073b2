package read

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// formatState holds what has been read of an op with a format.
type formatState struct {
	layout  *opdef.Layout
	slots   []slot
	types   []*ir.Type
	storage *ir.Attr
	// miscounted says that a list does not fit the fields that it is for. MLIR reports that
	// only once the rest of the op has been read.
	miscounted bool
}

// A slot says which of the uses and types are those of one field.
type slot struct {
	uses, types span
	offset      int      // of the uses
	derived     *ir.Type // in place of types
}

type span struct{ start, end int }

func (s span) len() int { return s.end - s.start }

// formatted reads an op as the format of its row says.
func (r *reader) formatted() *ir.Op {
	r.beginFormat()
	r.elements(r.format.layout.Elements)
	return r.finishFormat()
}

func (r *reader) beginFormat() {
	f := &r.format
	f.layout, f.types, f.miscounted = r.draft.row.Layout(), f.types[:0], false
	f.slots = append(f.slots[:0], make([]slot, len(f.layout.Operands)+1)...)
}

func (r *reader) elements(elements []opdef.Element) {
	for i := range elements {
		switch element := &elements[i]; element.Kind {
		case opdef.ElementLiteral:
			r.expectText(element.Text)
		case opdef.ElementValues:
			r.fieldUses(element)
		case opdef.ElementTypes:
			r.fieldTypes(element)
		case opdef.ElementAttr:
			r.set(element.Fields[0].Name, r.attrField(element.Fields[0], element.Style))
		case opdef.ElementAttrDict:
			r.attrDict()
		case opdef.ElementOptional:
			if r.atGroup(&element.Group[0]) {
				r.elements(element.Group)
			}
		case opdef.ElementStorage:
			r.format.storage = r.storageClass()
		case opdef.ElementMemory:
			r.memoryAccess(element.Fields[0].Name, element.Fields[1].Name)
		case opdef.ElementImage:
			r.imageOperands(element.Fields[0].Name)
		}
	}
}

// atGroup reports whether the first element of an optional group comes next.
func (r *reader) atGroup(first *opdef.Element) bool {
	switch first.Kind {
	case opdef.ElementLiteral:
		ahead := r.Scanner
		return ahead.AcceptText(first.Text)
	case opdef.ElementValues:
		return r.Peek() == '%'
	case opdef.ElementTypes:
		return r.AtType()
	}
	return r.Peek() == '<'
}

func (r *reader) fieldUses(element *opdef.Element) {
	d, f := &r.draft, &r.format
	start, offset := len(d.uses), r.Offset()
	switch field := element.Fields[0]; {
	case len(element.Fields) > 1 && f.layout.HasStorage:
		r.countedUses(len(element.Fields))
	case len(element.Fields) > 1, field.Quantifier == spec.Variadic:
		r.useList()
	case field.Quantifier == spec.One, r.Peek() == '%':
		d.uses = append(d.uses, r.use())
	}
	for _, i := range element.Slots {
		f.slots[i].uses, f.slots[i].offset = r.share(element, i, span{start, len(d.uses)}), offset
	}
}

// countedUses reads so many operands, with the messages of MLIR's ops that access memory.
func (r *reader) countedUses(count int) []use {
	offset := r.Offset()
	uses := r.useList()
	switch len(uses) {
	case count:
	case 0:
		r.FailAt(offset, "expected operand")
	default:
		r.failOp(offset, "expected %d operands", count)
	}
	return uses
}

// share returns the part of a list that belongs to one of the slots of its element.
func (r *reader) share(element *opdef.Element, slot int, list span) span {
	f, count := &r.format, list.len()
	switch {
	case len(element.Slots) == 1:
		return list
	case !conventions.AllowsOperands(f.layout.Shape, count):
		f.miscounted = true
		return list
	}
	start, end := f.layout.Span(slot, count)
	return span{list.start + start, list.start + end}
}

func (r *reader) fieldTypes(element *opdef.Element) {
	f := &r.format
	start := len(f.types)
	switch field := element.Fields[0]; {
	case len(element.Fields) == 1 && field.Quantifier == spec.One:
		f.types = append(f.types, r.fieldType(field))
	case len(element.Fields) == 1 && f.slots[element.Slots[0]].uses.len() == 0 && !r.AtType():
	case len(element.Fields) == 1 && field.Quantifier == spec.Optional:
		f.types = append(f.types, r.fieldType(field))
	default:
		f.types = r.typeList(f.types)
	}
	for _, i := range element.Slots {
		f.slots[i].types = r.share(element, i, span{start, len(f.types)})
	}
}

func (r *reader) fieldType(field *opdef.Field) *ir.Type {
	offset := r.Offset()
	t := r.ReadType()
	if want := field.Type.Builtin; want != 0 && t.Kind() != want && field.Type.RefusesOutright(t) {
		name := "integer"
		if want == ir.TypeVector {
			name = "vector"
		}
		r.failOp(offset, "invalid kind of type specified: expected builtin.%s, but found '%s'", name, t)
	}
	return t
}

func (r *reader) attrField(field *opdef.Field, style opdef.Style) *ir.Attr {
	switch {
	case style == opdef.StyleQuoted:
		return r.quotedEnum(field.Attr.Enum, field.Name)
	case style == opdef.StyleBare:
		return r.bareEnum(field.Attr.Enum, field.Name)
	case field.Attr.Kind == ir.AttrEnum:
		return r.ReadEnum(field.Attr.Enum)
	}
	return r.attrOfKind(field.Attr.Kind)
}

func (r *reader) imageOperands(name string) {
	if r.Accept('[') {
		r.set(name, r.quotedEnum(spec.KindImageOperands, name))
		r.Expect(']', "")
	}
}

// finishFormat derives the types that are not written, and creates the op.
func (r *reader) finishFormat() *ir.Op {
	d, f := &r.draft, &r.format
	if f.miscounted {
		r.failMiscounted()
	}
	for i := range f.layout.Ties {
		r.derive(&f.layout.Ties[i])
	}
	result := len(f.slots) - 1
	for i := range f.slots[:result] {
		s := &f.slots[i]
		uses := d.uses[s.uses.start:s.uses.end]
		if s.derived == nil && len(uses) != s.types.len() {
			r.failCounts(s.offset, len(uses), s.types.len())
		}
		for j, u := range uses {
			t := s.derived
			if t == nil {
				t = f.types[s.types.start+j]
			}
			r.addOperand(u, t)
		}
	}
	if s := &f.slots[result]; s.derived != nil {
		r.addResults(s.derived)
	} else {
		r.addResults(f.types[s.types.start:s.types.end]...)
	}
	return r.create()
}

func (r *reader) failMiscounted() {
	f := &r.format
	first, types := &f.slots[0], f.layout.Required
	if first.types == f.slots[1].types && first.types.len() > 0 { // the list of types does not fit
		types = first.types.len()
	}
	if types == len(r.draft.uses) {
		r.failOp(first.offset, "expected %d operands, but found %d", f.layout.Required, types)
	}
	r.failCounts(first.offset, len(r.draft.uses), types)
}

func (r *reader) derive(tie *opdef.Tie) {
	t, err := tie.Apply(r.slotType(tie.From), r.attrs())
	if err != nil {
		r.failOp(r.draft.offset, "%v", err)
	}
	if tie.Pointer {
		t = r.pointer(t, r.format.storage)
	}
	r.format.slots[tie.Slot].derived = t
}

// slotType returns the type that a tie starts from.
func (r *reader) slotType(i int) *ir.Type {
	if i < 0 {
		return r.Ctx.I32()
	}
	s := &r.format.slots[i]
	if s.derived != nil {
		return s.derived
	}
	if s.types.len() == 0 {
		r.FailBefore(r.Offset(), "expected non-function type")
	}
	return r.format.types[s.types.start]
}
