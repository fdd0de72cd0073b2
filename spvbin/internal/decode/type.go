package decode

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func (d *decoder) declareType(entry *idEntry) error {
	if entry.Opcode == spec.OpTypeStruct {
		return d.declareStruct(entry)
	}
	operands, err := operandsOf(entry.Inst)
	if err != nil {
		return err
	}
	r := typeReader{decoder: d, inst: entry.Inst, operands: operands}
	s := r.read()
	if r.err != nil {
		return r.err
	}
	if (entry.Opcode == spec.OpTypeInt || entry.Opcode == spec.OpTypeFloat) && s.Width < 32 {
		d.types.forward.seenNarrow = true
	}
	spelled := hasPlaceForDecorations(s.Kind)
	if spelled {
		if s.Decorations, err = d.typeDecorations(entry.notes); err != nil {
			return err
		}
		takeStride(&s)
	}
	if entry.declared.Load() != nil {
		return nil // on the way round a cycle
	}
	t := d.ctx.Type(s)
	if spelled {
		t = d.types.variant(t, entry)
	}
	if err := d.setType(entry, t); err != nil || entry.notes == nil {
		return err
	}
	return d.placeTypeNote(entry, t, !spelled)
}

func (d *decoder) setType(entry *idEntry, t *ir.Type) error {
	if t.Depth() > limit.TypeNesting {
		return fmt.Errorf("types nest more deeply than the limit of %d", limit.TypeNesting)
	}
	entry.declared.Store(&declaration{isType: true, typ: t})
	return nil
}

func hasPlaceForDecorations(kind ir.TypeKind) bool {
	return kind == ir.TypePointer || kind == ir.TypeArray || kind == ir.TypeRuntimeArray || kind == ir.TypeInstruction
}

// typeDecorations returns decorations as types hold them, with a number for each enum.
func (d *decoder) typeDecorations(notes *idNotes) ([]ir.Decoration, error) {
	decorations, err := d.decorations(notes)
	for _, decoration := range decorations {
		for i, arg := range decoration.Args {
			if arg.Kind() == ir.AttrEnum {
				decoration.Args[i] = d.ctx.I32Attr(int64(arg.Enum()))
			}
		}
	}
	return decorations, err
}

// takeStride moves ArrayStride to its own field, unless it is 0, which there means none.
func takeStride(s *ir.TypeSpec) {
	if i := onlyDecoration(s.Decorations, spec.DecorationArrayStride); i >= 0 && s.Kind != ir.TypeInstruction {
		if s.Stride = uint32(s.Decorations[i].Args[0].Bits()); s.Stride != 0 {
			s.Decorations = slices.Delete(s.Decorations, i, i+1)
		}
	}
}

// onlyDecoration returns the index of a decoration that occurs exactly once, or -1.
func onlyDecoration(decorations []ir.Decoration, kind spec.Decoration) int {
	isKind := func(d ir.Decoration) bool { return d.Kind == kind }
	if i := slices.IndexFunc(decorations, isKind); i >= 0 && !slices.ContainsFunc(decorations[i+1:], isKind) {
		return i
	}
	return -1
}

// placeTypeNote keeps what the spelling of a type has no place for.
func (d *decoder) placeTypeNote(entry *idEntry, t *ir.Type, withDecorations bool) (err error) {
	attrs := d.withName(nil, entry.notes)
	if withDecorations {
		attrs, err = d.decorate(nil, attrs, entry.notes)
	}
	if attrs != nil && err == nil {
		d.noteType(entry, t, attrs)
	}
	return err
}

func (d *decoder) noteType(entry *idEntry, t *ir.Type, attrs *ir.Attr) {
	if attrs = d.ctx.With(attrs, "type", d.ctx.TypeAttr(t)); !d.types.noted[attrs] {
		d.types.noted[attrs] = true
		d.place(entry.Inst, dialect.Info(dialect.OpTypeNote), attrs)
	}
}
