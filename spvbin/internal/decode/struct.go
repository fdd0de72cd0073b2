package decode

import (
	"errors"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin/internal/portable"
)

// typeVariants keeps apart the types that a binary declares twice. Structs always stay
// apart. Others do if merging them would lose a name, shorten a cycle or make OpCopyLogical invalid.
type typeVariants struct {
	byKey  map[variantKey]*ir.Type // all but the first of each type
	ofType []variants              // by Type.ID
	apart  map[*idEntry]bool
	noted  map[*ir.Attr]bool // the attributes of each spirv.mlir.type

	structs       map[string]int // how many have a name
	portableNames symbolNamer
	open          map[*idEntry]int // the structs whose members are being read, by depth from 1
	forward       forwardPointers
}

// variants are those of one type. The first is the type itself.
type variants struct {
	count int
	first *idEntry
}

type variantKey struct {
	plain *ir.Type
	name  string
	owner *idEntry // of a type that merges with no other
}

func (d *decoder) newTypeVariants() typeVariants {
	v := typeVariants{byKey: map[variantKey]*ir.Type{}, apart: map[*idEntry]bool{},
		noted: map[*ir.Attr]bool{}, structs: map[string]int{}, portableNames: newSymbolNamer(), open: map[*idEntry]int{},
		forward: forwardPointers{inCycle: map[*idEntry]bool{}}}
	for _, inst := range d.layout.apart {
		if inst.Opcode == spec.OpTypeForwardPointer {
			v.apart[d.find(inst.ID(0))] = true
		} else {
			v.apart[d.find(inst.Type)], v.apart[d.find(d.binary.Def(inst.ID(0)).Type)] = true, true
		}
	}
	return v
}

func (v *typeVariants) of(t *ir.Type) *variants {
	if t.ID() >= len(v.ofType) {
		v.ofType = append(v.ofType, make([]variants, t.ID()+1)...)
	}
	return &v.ofType[t.ID()]
}

func (v *typeVariants) keyOf(plain *ir.Type, entry *idEntry) variantKey {
	key := variantKey{plain: plain, name: entry.notes.name()}
	if v.apart[entry] {
		key.owner = entry
	}
	return key
}

// variant returns the type of an id, given the type that its operands and decorations describe.
func (v *typeVariants) variant(plain *ir.Type, entry *idEntry) *ir.Type {
	known := v.of(plain)
	if known.count == 0 {
		*known = variants{1, entry}
		return plain
	}
	key := v.keyOf(plain, entry)
	if key == v.keyOf(plain, known.first) {
		return plain
	}
	t := v.byKey[key]
	if t == nil {
		s := plain.Spec()
		s.Distinct = known.count
		t = plain.Context().Type(s)
		known.count++
		v.byKey[key] = t
	}
	return t
}

func (d *decoder) declareStruct(entry *idEntry) error {
	if d.types.open[entry] != 0 { // a member points back to it
		return d.setType(entry, d.newIdentifiedStruct(entry))
	}
	d.types.open[entry] = len(d.types.open) + 1
	members, err := d.members(entry.Inst, entry.notes)
	if err != nil {
		return err
	}
	decorations, err := d.typeDecorations(entry.notes)
	if err != nil {
		return err
	}
	delete(d.types.open, entry)

	var t *ir.Type
	if declared := entry.declared.Load(); declared != nil {
		t = declared.typ
	} else if firstName(entry.notes) == "" {
		literal := d.ctx.Type(ir.TypeSpec{Kind: ir.TypeStruct, Members: members, Decorations: decorations})
		if known := d.types.of(literal); known.count == 0 {
			*known = variants{1, entry}
			return d.setType(entry, literal)
		}
	}
	if t == nil {
		t = d.newIdentifiedStruct(entry)
	}
	if err := t.SetBody(members, decorations); err != nil {
		return err
	}
	return d.setType(entry, t)
}

// newIdentifiedStruct returns a struct without a body that no other id has.
func (d *decoder) newIdentifiedStruct(entry *idEntry) *ir.Type {
	if d.options.Portable {
		return d.ctx.IdentifiedStruct(d.types.portableNames.like(portable.StructName(firstName(entry.notes))), 0)
	}
	name := entry.notes.name()
	distinct := d.types.structs[name]
	d.types.structs[name]++
	if name == "" {
		distinct++ // without a name, only its number identifies it
	}
	return d.ctx.IdentifiedStruct(name, distinct)
}

func (d *decoder) members(inst *stream.Inst, notes *idNotes) (members []ir.Member, err error) {
	members = make([]ir.Member, len(inst.Args))
	allHaveOffsets := true
	for i := range members {
		member := &members[i]
		if member.Type, err = d.typeBefore(inst.ID(i), inst); err != nil {
			return nil, err
		}
		d.types.forward.meet(d.types.open[d.find(inst.ID(i))])
		if !holdsData(member.Type) {
			return nil, errors.New("void and function types cannot be members")
		}
		member.Name = notes.member(i).name()
		if member.Decorations, err = d.typeDecorations(notes.member(i)); err != nil {
			return nil, err
		}
		allHaveOffsets = allHaveOffsets && onlyDecoration(member.Decorations, spec.DecorationOffset) >= 0
	}
	for i := 0; allHaveOffsets && i < len(members); i++ {
		member := &members[i]
		at := onlyDecoration(member.Decorations, spec.DecorationOffset)
		member.Offset, member.HasOffset = uint32(member.Decorations[at].Args[0].Bits()), true
		member.Decorations = slices.Delete(member.Decorations, at, at+1)
	}
	return members, nil
}
