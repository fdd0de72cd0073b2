package decode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin/internal/portable"
)

// idNotes is what other instructions say about an id or about a member of a struct.
// Its methods accept nil.
type idNotes struct {
	names       []string // none is empty or repeated
	decorations []rawDecoration
	members     map[uint32]*idNotes
	symbol      *ir.Attr // that stands for the id, if it has one
}

// A rawDecoration is the operands of an instruction, from the decoration on.
type rawDecoration struct {
	inst     *stream.Inst
	operands []rawOperand
}

// name returns the debug names as the IR holds them, or "".
func (n *idNotes) name() string {
	if n == nil {
		return ""
	}
	return strings.Join(n.names, "\x00")
}

func (n *idNotes) isBlank() bool { return n == nil || len(n.names)+len(n.decorations) == 0 }

func (n *idNotes) member(index int) *idNotes {
	if n == nil {
		return nil
	}
	return n.members[uint32(index)]
}

func (e *idEntry) symbol() *ir.Attr {
	if e.notes == nil {
		return nil
	}
	return e.notes.symbol
}

func (e *idEntry) writableNotes() *idNotes {
	if e.notes == nil {
		e.notes = new(idNotes)
	}
	return e.notes
}

// A noteGatherer drops exact repeats, which say nothing.
type noteGatherer struct {
	*decoder
	seen   map[noteKey]struct{}
	buffer []rawOperand
	copied int // decorations, from groups to their targets
}

type noteKey struct {
	notes  *idNotes
	isName bool
	text   string
}

func (g *noteGatherer) isNew(key noteKey) bool {
	count := len(g.seen)
	g.seen[key] = struct{}{}
	return len(g.seen) > count
}

// gatherNotes hands every name and decoration to its target. Groups go last, when they are complete.
func (d *decoder) gatherNotes() error {
	g := &noteGatherer{decoder: d, seen: map[noteKey]struct{}{}}
	for _, groups := range [...]bool{false, true} {
		for _, inst := range d.layout.notes {
			if groups != (inst.Opcode == spec.OpGroupDecorate || inst.Opcode == spec.OpGroupMemberDecorate) {
				continue
			}
			if err := g.gather(inst); err != nil {
				return d.locate(inst, err)
			}
		}
	}
	slices.SortStableFunc(d.layout.globals, func(a, b globalInst) int { return cmp.Compare(a.At, b.At) })
	d.layout.globals = slices.CompactFunc(d.layout.globals, func(a, b globalInst) bool { return a.At == b.At })
	return nil
}

func (g *noteGatherer) gather(inst *stream.Inst) error {
	operands, err := appendOperands(g.buffer[:0], inst.Opcode.Instruction().Operands, inst.Args)
	if err != nil {
		return err
	}
	switch g.buffer = operands; inst.Opcode {
	case spec.OpDecorationGroup:
		return nil
	case spec.OpName, spec.OpMemberName:
		return g.addName(operands[:len(operands)-1], operands[len(operands)-1].text)
	case spec.OpGroupDecorate:
		return g.addGroup(operands[0].id(), operands[1:], 1)
	case spec.OpGroupMemberDecorate:
		return g.addGroup(operands[0].id(), operands[1:], 2)
	case spec.OpMemberDecorate, spec.OpMemberDecorateString, spec.OpMemberDecorateIdEXT:
		return g.addDecorations(operands[:2], rawDecoration{inst, slices.Clone(operands[2:])})
	}
	return g.addDecorations(operands[:1], rawDecoration{inst, slices.Clone(operands[1:])})
}

// notesOf returns those of a target: an id, and perhaps the index of a member.
func (g *noteGatherer) notesOf(target []rawOperand) (*idNotes, error) {
	entry, err := g.entry(target[0].id())
	switch {
	case err != nil:
		return nil, err
	case len(target) == 1:
		if entry.isPutOff() {
			g.layout.globals = append(g.layout.globals, globalInst{Inst: entry.Inst})
		}
		return entry.writableNotes(), nil
	case entry.Opcode != spec.OpTypeStruct:
		return nil, g.mismatch(target[0].id(), "a struct type")
	}
	index, notes := target[1].word, entry.writableNotes()
	if count := len(entry.Args); uint64(index) >= uint64(count) {
		return nil, fmt.Errorf("there is no member %d among the %d of %s", index, count, g.binary.DescribeID(target[0].id()))
	}
	if notes.members == nil {
		notes.members = map[uint32]*idNotes{}
	}
	if notes.members[index] == nil {
		notes.members[index] = new(idNotes)
	}
	return notes.members[index], nil
}

func (g *noteGatherer) addName(target []rawOperand, name string) error {
	entry, err := g.entry(target[0].id())
	if err != nil || name == "" || g.options.Portable && (len(target) > 1 || !portable.KeepsNameOf(entry.Opcode) || entry.scope != idOfModule) {
		return err
	}
	notes, err := g.notesOf(target)
	if err == nil && (len(notes.names) == 0 || name != notes.names[0] && g.isNew(noteKey{notes, true, name})) {
		notes.names = append(notes.names, name)
	}
	return err
}

func (g *noteGatherer) addDecorations(target []rawOperand, decorations ...rawDecoration) error {
	notes, err := g.notesOf(target)
	if err != nil {
		return err
	}
	for _, decoration := range decorations {
		if g.isNewDecoration(notes, decoration) {
			notes.decorations = append(notes.decorations, decoration)
		}
	}
	return nil
}

// isNewDecoration compares with the first few, which are mostly all, and looks up the rest.
func (g *noteGatherer) isNewDecoration(notes *idNotes, decoration rawDecoration) bool {
	const few = 4
	for _, earlier := range notes.decorations[:min(len(notes.decorations), few)] {
		if slices.EqualFunc(earlier.operands, decoration.operands, func(a, b rawOperand) bool { return a.word == b.word && a.text == b.text }) {
			return false
		}
	}
	if len(notes.decorations) < few {
		return true
	}
	key := make([]byte, 0, 32)
	for _, operand := range decoration.operands {
		key = append(append(strconv.AppendUint(key, uint64(operand.word), 16), operand.text...), 0)
	}
	return g.isNew(noteKey{notes, false, string(key)})
}

// addGroup decorates targets that take width operands each.
func (g *noteGatherer) addGroup(id stream.ID, targets []rawOperand, width int) error {
	group, err := g.entry(id)
	if err != nil {
		return err
	}
	if group.Opcode != spec.OpDecorationGroup {
		return g.mismatch(id, "a decoration group")
	}
	decorations := group.writableNotes().decorations
	if g.copied += len(decorations) * (len(targets) / width); g.copied > limit.GroupDecorations {
		return fmt.Errorf("the groups hand out more than the limit of %d decorations", limit.GroupDecorations)
	}
	for ; len(targets) > 0; targets = targets[width:] {
		if err := g.addDecorations(targets[:width], decorations...); err != nil {
			return err
		}
	}
	return nil
}

// decorations returns those among notes. It may declare what they name, and so is safe in a
// body only because declareAll has asked before.
func (d *decoder) decorations(notes *idNotes) ([]ir.Decoration, error) {
	if notes == nil || len(notes.decorations) == 0 {
		return nil, nil
	}
	decorations := make([]ir.Decoration, len(notes.decorations))
	for i, raw := range notes.decorations {
		args, err := d.operandAttrs(raw.operands[1:], d.argument)
		if err != nil {
			return nil, d.locate(raw.inst, err)
		}
		decorations[i] = ir.Decoration{Kind: spec.Decoration(raw.operands[0].word), Args: args}
	}
	return decorations, nil
}

// declareDecorationOperands gives a symbol to each id that needs one to be a decoration's operand.
func (d *decoder) declareDecorationOperands() error {
	for _, inst := range d.layout.notes {
		if inst.Opcode != spec.OpDecorate && inst.Opcode != spec.OpDecorateId && inst.Opcode != spec.OpDecorateString {
			continue
		}
		for i, operand := range opdef.DecorationOperands(spec.Decoration(inst.Args[1])) {
			if operand.Kind.Category() != spec.CategoryID {
				break
			}
			if _, err := d.argument(inst.ID(2 + i)); err != nil {
				return d.locate(inst, err)
			}
		}
	}
	return nil
}

// decorate adds the decorations among notes to the attributes of an op; row is nil for a phi or a label.
func (d *decoder) decorate(row *opdef.Row, attrs *ir.Attr, notes *idNotes) (*ir.Attr, error) {
	decorations, err := d.decorations(notes)
	return opdef.Decorate(d.ctx, row, attrs, decorations), err
}

// withName adds the name of what has neither a symbol nor a value to carry it.
func (d *decoder) withName(attrs *ir.Attr, notes *idNotes) *ir.Attr {
	if name := notes.name(); name != "" {
		return d.ctx.With(attrs, opdef.Name, d.ctx.StringAttr(name))
	}
	return attrs
}
