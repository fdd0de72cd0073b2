package grammar

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// An operand is one word of an instruction, or the words of one string.
type operand struct {
	id      uint32 // 0 for a literal
	literal string
}

type instruction struct {
	opcode   spec.Opcode
	result   uint32
	operands []operand
}

// A lister describes a binary without its id numbers: a global by what it is, a function's
// ids by their order. It shares nothing with the decoder but the grammar.
type lister struct {
	definitions map[uint32]instruction
	notes       map[uint32][]instruction // names and decorations
	names       map[uint32]string
	sets        map[uint32]*spec.ExtSet
}

// listing returns the module's global instructions, sorted, and then its functions.
// Types and constants appear only where they are used.
func listing(data []byte) string {
	l := lister{map[uint32]instruction{}, map[uint32][]instruction{}, map[uint32]string{}, map[uint32]*spec.ExtSet{}}
	words := make([]uint32, len(data)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	var globals, bodies []instruction
	for words = words[5:]; len(words) > 0; words = words[words[0]>>16:] {
		inst := l.parse(spec.Opcode(words[0]), words[1:words[0]>>16])
		l.definitions[inst.result] = inst
		switch class := inst.opcode.Instruction().Class; {
		case len(bodies) > 0 || inst.opcode == spec.OpFunction:
			l.names[inst.result] = fmt.Sprint("%", len(bodies))
			bodies = append(bodies, inst)
		case inst.opcode == spec.OpDecorationGroup:
		case inst.opcode == spec.OpGroupDecorate:
			group, target := inst.operands[0].id, inst.operands[1].id
			l.notes[target] = append(l.notes[target], l.notes[group]...)
		case class == spec.ClassAnnotation || inst.opcode == spec.OpName || inst.opcode == spec.OpMemberName:
			target := inst.operands[0].id
			l.notes[target] = append(l.notes[target], instruction{operands: inst.operands[1:]})
		case !opdef.DeclaresType(inst.opcode.Instruction()) && inst.opcode != spec.OpConstant:
			globals = append(globals, inst)
		}
	}
	return strings.Join(slices.Concat(slices.Sorted(slices.Values(l.describeAll(globals))), l.describeAll(bodies)), "\n")
}

func (l *lister) parse(opcode spec.Opcode, words []uint32) instruction {
	inst := instruction{opcode: opcode}
	hasID, typed := stream.Results(opcode.Instruction())
	if typed {
		inst.operands, words = []operand{{id: words[0]}}, words[1:]
	}
	if hasID {
		inst.result, words = words[0], words[1:]
	}
	var cursor stream.Cursor
	for cursor.Reset(opcode.Instruction().Operands); len(words) > 0; words = words[1:] {
		next := operand{literal: fmt.Sprint(words[0])}
		switch kind := cursor.Next(); {
		case kind.Category() == spec.CategoryID:
			next = operand{id: words[0]}
		case kind == spec.KindLiteralString:
			data, _ := binary.Append(nil, binary.LittleEndian, words)
			next.literal, _, _ = strings.Cut(string(data), "\x00")
			words = words[len(next.literal)/4:]
		case kind == spec.KindLiteralExtInstInteger:
			if set := l.sets[inst.operands[1].id]; set != nil {
				cursor.Reset(set.Lookup(words[0]).Operands)
			}
		case stream.IsEnum(kind):
			cursor.Enum(kind, words[0])
			next.literal = string(kind.Append(nil, words[0]))
		}
		inst.operands = append(inst.operands, next)
	}
	if opcode == spec.OpExtInstImport {
		l.sets[inst.result] = spec.FindExtSet(inst.operands[0].literal)
	}
	return inst
}

func (l *lister) describeAll(list []instruction) (lines []string) {
	for _, inst := range list {
		lines = append(lines, l.describe(inst))
	}
	return lines
}

func (l *lister) describe(inst instruction) string {
	parts := []string{inst.opcode.String()}
	for _, o := range inst.operands {
		switch name := l.names[o.id]; {
		case o.id == 0:
			parts = append(parts, o.literal)
		case name != "":
			parts = append(parts, name)
		default:
			parts = append(parts, "("+l.describe(l.definitions[o.id])+")")
		}
	}
	for _, note := range slices.Sorted(slices.Values(l.describeAll(l.notes[inst.result]))) {
		parts = append(parts, "{"+strings.TrimPrefix(note, "OpNop ")+"}")
	}
	return strings.Join(parts, " ")
}
