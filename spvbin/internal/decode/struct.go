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
	byKey  map[variantKey]*ir.Type
	counts map[*ir.Type]int // of the variants of a type
	apart  map[*idEntry]bool
	noted  map[*ir.Attr]bool // the attributes of each spirv.mlir.type

	structs       map[string]int // how many have a name
	portableNames symbolNamer
	open          map[*idEntry]int // the structs whose members are being read, by depth from 1
	forward       forwardPointers
}

type variantKey struct {
	plain *ir.Type
	name  string
	owner *idEntry // of a type that merges with no other
}

func (d *decoder) newTypeVariants() typeVariants {
	v := typeVariants{byKey: map[variantKey]*ir.Type{}, counts: map[*ir.Type]int{}, apart: map[*idEntry]bool{},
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

// variant returns the type of an id, given the type that its operands and decorations describe.
func (v *typeVariants) variant(plain *ir.Type, entry *idEntry) *ir.Type {
	key := variantKey{plain: plain, name: entry.notes.name()}
	if v.apart[entry] {
		key.owner = entry
	}
	t := v.byKey[key]
	if t == nil {
		t = plain
		if s := plain.Spec(); v.counts[plain] > 0 {
			s.Distinct = v.counts[plain]
			t = plain.Context().Type(s)
		}
		v.counts[plain]++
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
		if d.types.counts[literal]++; d.types.counts[literal] == 1 {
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
