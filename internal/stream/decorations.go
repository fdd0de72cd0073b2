package stream

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/spec"
)

// A Member is the number of a struct's member, or [Whole].
type Member int64

// Whole stands for an id itself, as against one of its members.
const Whole Member = -1

// A Decoration is one decoration on one target, be it given directly or through a group.
type Decoration struct {
	Inst   *Inst // the OpDecorate or its like; for a group's, the one on the group
	Member Member
	Target ID
	Kind   spec.Decoration
}

// Args returns the decoration's parameters.
func (d *Decoration) Args() []uint32 {
	if decoratesMember(d.Inst.Opcode) {
		return d.Inst.From(3)
	}
	return d.Inst.From(2)
}

// Value returns the decoration's first parameter; 0 if it has none, or for a nil decoration.
func (d *Decoration) Value() uint32 {
	if d == nil || len(d.Args()) == 0 {
		return 0
	}
	return d.Args()[0]
}

func decoratesMember(opcode spec.Opcode) bool {
	return opcode == spec.OpMemberDecorate || opcode == spec.OpMemberDecorateString || opcode == spec.OpMemberDecorateIdEXT
}

type decorationIndex struct {
	all      []Decoration // by target, then member, then place in the binary
	starts   []uint32     // by the index of the target's definition; one more than a place in all
	overflow *Inst
	crowded  map[decorationKey]*Decoration // the first of each kind, where one target has more than a few
}

type decorationKey struct {
	target ID
	member Member
	kind   spec.Decoration
}

// fewDecorations is the most on one target that are searched one by one.
const fewDecorations = 16

func (m *Module) decorationIndex() *decorationIndex {
	m.decorationsOnce.Do(m.indexDecorations)
	return &m.decorations
}

// AllDecorations returns every decoration, ordered by target and member.
func (m *Module) AllDecorations() []Decoration { return m.decorationIndex().all }

// GroupOverflow returns the instruction at which groups had handed out more decorations
// than the limit, or nil. Those after it are left out of the index.
func (m *Module) GroupOverflow() *Inst { return m.decorationIndex().overflow }

// Decorations returns those on an id itself, in the binary's order.
func (m *Module) Decorations(id ID) []Decoration { return m.MemberDecorations(id, Whole) }

// MemberDecorations returns those on one member of a struct, or with [Whole] on the id itself.
func (m *Module) MemberDecorations(id ID, member Member) []Decoration {
	index, def := m.decorationIndex(), m.Def(id)
	if !def.Exists() || index.starts == nil || index.starts[def.Index] == 0 {
		return nil
	}
	found, key := index.all[index.starts[def.Index]-1:], Decoration{Target: id, Member: member}
	if member != Whole {
		start, _ := slices.BinarySearchFunc(found, key, byTarget)
		found = found[start:]
	}
	end := 0
	for end < len(found) && byTarget(found[end], key) == 0 {
		if end++; end > fewDecorations {
			key.Member++
			end, _ = slices.BinarySearchFunc(found, key, byTarget)
			break
		}
	}
	return found[:end]
}

// Decoration returns the first decoration of a kind on an id itself, or nil.
func (m *Module) Decoration(id ID, kind spec.Decoration) *Decoration {
	return m.MemberDecoration(id, Whole, kind)
}

// MemberDecoration returns the first decoration of a kind on a member, or nil.
func (m *Module) MemberDecoration(id ID, member Member, kind spec.Decoration) *Decoration {
	found := m.MemberDecorations(id, member)
	if len(found) > fewDecorations {
		return m.decorations.crowded[decorationKey{id, member, kind}]
	}
	for i := range found {
		if found[i].Kind == kind {
			return &found[i]
		}
	}
	return nil
}

// Has reports whether an id itself has a decoration.
func (m *Module) Has(id ID, kind spec.Decoration) bool { return m.Decoration(id, kind) != nil }

func byTarget(a, b Decoration) int {
	if a.Target != b.Target {
		return cmp.Compare(a.Target, b.Target)
	}
	return cmp.Compare(a.Member, b.Member)
}

func (m *Module) indexDecorations() {
	index := &m.decorations
	count := 0
	for i := range m.annotationsEnd {
		if opcode := m.Insts[i].Opcode; opcode == spec.OpDecorate || opcode == spec.OpMemberDecorate {
			count++
		}
	}
	index.all = slices.Grow(index.all, count)
	var applications []*Inst
	for i := range m.annotationsEnd {
		switch in := &m.Insts[i]; {
		case in.Opcode == spec.OpDecorate || in.Opcode == spec.OpDecorateId || in.Opcode == spec.OpDecorateString:
			index.all = append(index.all, Decoration{in, Whole, in.ID(0), spec.Decoration(in.Arg(1))})
		case decoratesMember(in.Opcode):
			index.all = append(index.all, Decoration{in, Member(in.Arg(1)), in.ID(0), spec.Decoration(in.Arg(2))})
		case in.Opcode == spec.OpGroupDecorate || in.Opcode == spec.OpGroupMemberDecorate:
			applications = append(applications, in)
		}
	}
	if len(index.all) == 0 {
		return
	}
	if len(applications) > 0 {
		index.applyGroups(applications)
	}
	slices.SortFunc(index.all, func(a, b Decoration) int { return cmp.Or(byTarget(a, b), cmp.Compare(a.Inst.At, b.Inst.At)) })
	index.starts = make([]uint32, len(m.Insts))
	for i, d := range slices.Backward(index.all) {
		if def := m.Def(d.Target); def.Exists() {
			index.starts[def.Index] = uint32(i) + 1
		}
	}
	index.findCrowds()
}

func (index *decorationIndex) findCrowds() {
	for start, end := 0, 0; start < len(index.all); start = end {
		for end < len(index.all) && byTarget(index.all[start], index.all[end]) == 0 {
			end++
		}
		for i := end - 1; end-start > fewDecorations && i >= start; i-- {
			if index.crowded == nil {
				index.crowded = map[decorationKey]*Decoration{}
			}
			d := &index.all[i]
			index.crowded[decorationKey{d.Target, d.Member, d.Kind}] = d
		}
	}
}

func (index *decorationIndex) applyGroups(applications []*Inst) {
	direct, onGroup := len(index.all), map[ID][]Decoration{}
	for _, d := range index.all {
		if d.Member == Whole {
			onGroup[d.Target] = append(onGroup[d.Target], d)
		}
	}
	for _, in := range applications {
		for at := 1; at < len(in.Args); at++ {
			target, member := in.ID(at), Whole
			if in.Opcode == spec.OpGroupMemberDecorate {
				at++
				member = Member(in.Arg(at))
			}
			for _, d := range onGroup[in.ID(0)] {
				index.all = append(index.all, Decoration{d.Inst, member, target, d.Kind})
			}
			if len(index.all)-direct > limit.GroupDecorations {
				index.overflow = in
				return
			}
		}
	}
}
