package validator

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// inAlias returns where a type alias spells a struct, one of its members, or an image type; else 0.
// The IR keeps no position for a type, so the text is asked.
func inAlias(m *stream.Module, from *stream.Origins, id stream.ID, member stream.Member) diag.Pos {
	const equals = "= "
	var head string
	switch t := m.Type(id); {
	case from.Positions == nil || from.Source == nil || from.Source.IsBinary():
		return 0
	case t.IsStruct() && !strings.HasPrefix(from.Name(id), "!"):
		head = equals + "!spirv.struct<" + from.Name(id) + ","
	case t.IsStruct() || t.Opcode == spec.OpTypeImage:
		head = equals + from.Name(id) + "\n"
	default:
		return 0
	}
	text := from.Source.Text()
	if strings.Count(text, head) != 1 {
		return 0
	}
	at := strings.Index(text, head) + len(equals)
	if member != stream.Whole {
		at += findMember(text[at:], member)
	}
	return diag.At(at)
}

// findMember returns the offset of a member in text that begins with a struct type, or 0.
func findMember(text string, member stream.Member) int {
	const amongMembers = 2 // inside the struct's "<" and "("
	depth, begun, quoted := 0, stream.Member(0), false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case quoted:
			quoted = char != '"'
		case strings.HasPrefix(text[i:], "//"):
			i += max(0, strings.IndexByte(text[i:], '\n'))
		case char <= ' ':
		case begun > member:
			return i
		case char == '"':
			quoted = true
		case strings.IndexByte(">)]}", char) >= 0:
			if depth--; depth < amongMembers {
				return 0
			}
		case char == '(' && depth == amongMembers-1, char == ',' && depth == amongMembers:
			depth, begun = amongMembers, begun+1
		case strings.IndexByte("<([{", char) >= 0:
			depth++
		}
	}
	return 0
}
