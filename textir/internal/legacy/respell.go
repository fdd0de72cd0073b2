package legacy

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

const Prefix = "spv."

// Respell returns a copy of the text from start on with today's types and attributes,
// or nil if nothing in it is old.
func Respell(text string, start int) *Copy {
	s := respeller{original: text[start:], Scanner: lexer.New(text[start:], 0), Copy: Copy{base: start}}
	for token := s.Scan(); token.Kind != lexer.EOF && token.Kind != lexer.Invalid; token = s.Scan() {
		s.token(token)
		s.previous = token
	}
	if !s.oldOps && len(s.edits) == 0 {
		return nil
	}
	s.Text = string(append(s.out, s.original[s.copied:]...))
	return &s.Copy
}

type respeller struct {
	lexer.Scanner
	Copy
	original string
	copied   int // how much of it out stands for
	out      []byte
	previous lexer.Token
	angles   []angle // those that are open
	oldOps   bool
}

// An angle says what a pair of angle brackets holds.
type angle uint8

const (
	angleOther       angle = iota
	angleBareMembers       // the members of a struct, without parentheses
	angleArray
	angleTargetEnv
)

func (s *respeller) replace(start, end int, text string) {
	s.out = append(s.out, s.original[s.copied:start]...)
	s.edits = append(s.edits, edit{start, end, len(s.out), text})
	s.out, s.copied = append(s.out, text...), end
}

func (s *respeller) token(token lexer.Token) {
	start := int(token.Offset)
	end := start + len(token.Text)
	switch token.Kind {
	case lexer.Bang, lexer.Hash:
		if strings.HasPrefix(token.Text[1:], Prefix) {
			s.replace(start, end, token.Text[:1]+"spirv."+token.Text[1+len(Prefix):])
		}
	case lexer.String:
		s.oldOps = s.oldOps || strings.HasPrefix(token.Text[1:], Prefix) && s.Peek() == '('
	case lexer.Word:
		s.word(token.Text, start, end)
	case lexer.Mark:
		s.mark(token.Text, start)
	}
}

func (s *respeller) word(word string, start, end int) {
	switch word {
	case "spv.target_env", "spv.entry_point_abi", "spv.interface_var_abi":
		modern := "spirv." + word[len(Prefix):]
		s.replace(start, end, modern)
		if s.Accept('=') && s.Peek() == '{' {
			s.record("#"+modern, s.Offset())
		}
	case "operand_segment_sizes":
		s.replace(start, end, conventions.OperandSegments)
		if match := oldPatterns().segments.FindStringSubmatch(s.original[end:]); match != nil {
			s.replace(end, end+len(match[0]), " = array<i32: "+match[1]+">")
			s.Seek(s.copied)
		}
	case "type": // !alias = type f32
		if s.previous.Text == "=" && s.Peek() != '=' {
			s.replace(start, end, "")
		}
	default:
		_, renamed := oldForeignOps[word]
		s.oldOps = s.oldOps || strings.HasPrefix(word, Prefix) || renamed && word != "constant"
	}
}

func (s *respeller) mark(mark string, start int) {
	inside := angleOther
	if len(s.angles) > 0 {
		inside = s.angles[len(s.angles)-1]
	}
	switch {
	case mark == "<":
		s.openAngle(start)
	case mark == ">" && len(s.angles) > 0:
		if s.angles = s.angles[:len(s.angles)-1]; inside == angleBareMembers {
			s.replace(start, start, ")")
		}
	case mark == "[" && inside == angleArray:
		if stride := s.Scan(); stride.Kind == lexer.Integer && s.Accept(']') {
			s.replace(start, s.Offset(), ", stride="+stride.Text)
		}
	case mark == "{" && inside == angleTargetEnv:
		s.record("#spirv.resource_limits", start)
	}
}

func (s *respeller) openAngle(start int) {
	opened := angleOther
	switch s.previous.Text {
	case "!spv.struct":
		if hasBareMembers(s.Scanner) {
			opened = angleBareMembers
			s.replace(start+1, start+1, "(")
		}
	case "!spv.array", "!spv.rtarray":
		opened = angleArray
	case "#spv.target_env":
		opened = angleTargetEnv
	case "#spv.entry_point_abi":
		s.record("", start)
		return
	}
	s.angles = append(s.angles, opened)
}

// hasBareMembers tells <f32, i32> from <(f32, i32)>, <Name, (f32)> and <Name>.
func hasBareMembers(ahead lexer.Scanner) bool {
	if ahead.Peek() == '(' {
		return false
	}
	name := ahead.Word()
	if ahead.Accept(',') {
		return ahead.Peek() != '('
	}
	return name == "" || ahead.Peek() != '>' || oldPatterns().scalar.MatchString(name)
}

// record turns the entries between the bracket at start and its partner into an attribute's parameters.
func (s *respeller) record(attribute string, start int) {
	end := partner(s.original, start)
	if end < 0 {
		s.Seek(len(s.original)) // the reader will stop here too
		return
	}
	entries, patterns := s.original[start+1:end], oldPatterns()
	entries = patterns.list.ReplaceAllString(entries, "$1")
	entries = patterns.splat.ReplaceAllString(entries, "[$1, $1, $1]")
	entries = strings.Replace(patterns.intType.ReplaceAllString(entries, ""), "local_size", "workgroup_size", 1)
	if attribute == "#spirv.interface_var_abi" {
		entries = interfaceParameters(entries)
	}
	s.replace(start, end+1, attribute+"<"+entries+">")
	s.Seek(end + 1)
}

// partner returns the offset of the bracket that closes the one at start, or -1.
func partner(text string, start int) int {
	scanner, depth := lexer.New(text, start), 0
	for token := scanner.Scan(); token.Kind != lexer.EOF && token.Kind != lexer.Invalid; token = scanner.Scan() {
		switch token.Text {
		case "{", "<":
			depth++
		case "}", ">":
			if depth--; depth == 0 {
				return int(token.Offset)
			}
		}
	}
	return -1
}

func interfaceParameters(entries string) string {
	values := map[string]string{}
	for entry := range strings.SplitSeq(entries, ",") {
		name, value, _ := strings.Cut(entry, "=")
		values[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	parameters := "(" + values["descriptor_set"] + ", " + values["binding"] + ")"
	if storage, err := strconv.ParseUint(values["storage_class"], 10, 32); err == nil {
		parameters += ", " + spec.StorageClass(storage).String()
	}
	return parameters
}

type legacyPatterns struct{ scalar, list, splat, intType, segments *regexp.Regexp }

var oldPatterns = sync.OnceValue(func() legacyPatterns {
	const vectorType = `\s*:\s*vector<\s*\d+\s*x\s*i32\s*>`
	return legacyPatterns{
		scalar:   regexp.MustCompile(`^([su]?i|b?f)\d+$`),
		list:     regexp.MustCompile(`dense<(\[[^\]]*\])>` + vectorType),
		splat:    regexp.MustCompile(`dense<(\d+)>` + vectorType),
		intType:  regexp.MustCompile(`\s*:\s*i32\b`),
		segments: regexp.MustCompile(`^\s*=\s*dense<\[([\d,\s]*)\]>` + vectorType),
	}
})
