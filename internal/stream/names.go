package stream

import (
	"fmt"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/spec"
)

type nameKey struct {
	id     ID
	member Member
}

// Name returns the first OpName of an id, or "".
func (m *Module) Name(id ID) string { return m.MemberName(id, Whole) }

// MemberName returns the first OpMemberName of a struct's member, or "".
func (m *Module) MemberName(id ID, member Member) string {
	m.namesOnce.Do(m.indexNames)
	in := m.names[nameKey{id, member}]
	if in == nil {
		return ""
	}
	at := 1
	if member != Whole {
		at = 2
	}
	name, _ := in.String(at)
	return name
}

func (m *Module) indexNames() {
	m.names = map[nameKey]*Inst{}
	for i := len(m.Insts) - 1; i >= 0; i-- {
		switch in := &m.Insts[i]; in.Opcode {
		case spec.OpName:
			m.names[nameKey{in.ID(0), Whole}] = in
		case spec.OpMemberName:
			m.names[nameKey{in.ID(0), Member(in.Arg(1))}] = in
		}
	}
}

// DescribeID names an id for a message, as in `%7 "color"`.
func (m *Module) DescribeID(id ID) string {
	if name := m.Name(id); name != "" {
		return fmt.Sprintf("%%%d %.80q", id, name)
	}
	return fmt.Sprintf("%%%d", id)
}

// Source returns the source for diagnostics about the binary. It describes the word that
// begins an instruction as in `OpLoad %7 "color"`, even if that one could not be read.
func (m *Module) Source(name string) *diag.Source {
	return diag.BinarySource(name, func(at int) string {
		if at < HeaderWords || at >= len(m.Words) || spec.Opcode(m.Words[at]).Instruction() == nil || m.Words[at] == spec.Magic || m.Words[at] == 0 {
			return ""
		}
		opcode := spec.Opcode(m.Words[at])
		result := ResultWord(opcode.Instruction())
		if result == 0 || result >= int(m.Words[at]>>16) || at+result >= len(m.Words) {
			return opcode.String()
		}
		return opcode.String() + " " + m.DescribeID(ID(m.Words[at+result]))
	})
}
