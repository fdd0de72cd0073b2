package validator

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// inAlias returns where a type alias spells the struct that an instruction declares, or the member
// that it decorates; else 0. The IR keeps no position for a type, so the text is asked.
func inAlias(m *stream.Module, from *stream.Origins, in *stream.Inst) diag.Pos {
	id, member := in.Result, ""
	if in.Opcode == spec.OpMemberDecorate {
		id, member = in.ID(0), m.MemberName(in.ID(0), stream.Member(in.Arg(1)))
	}
	if !m.Type(id).IsStruct() || from.Source == nil || from.Source.IsBinary() {
		return 0
	}
	const equals = "= "
	text, head := from.Source.Text(), equals+"!spirv.struct<"+from.Name(id)+","
	if strings.Count(text, head) != 1 {
		return 0
	}
	at := strings.Index(text, head) + len(equals)
	line, _, _ := strings.Cut(text[at:], "\n")
	for _, before := range [...]string{"(", " "} {
		if i := strings.Index(line, before+member+": "); member != "" && i >= 0 {
			return diag.At(at + i + len(before))
		}
	}
	return diag.At(at)
}
