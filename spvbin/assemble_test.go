package spvbin_test

import (
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

var (
	assemblyComment = regexp.MustCompile(`(?m)^;.*`)
	assemblyToken   = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\S+`)
)

// A looseAssembler reads enough of Khronos's assembly for tests, and checks nothing, so that
// it can make broken binaries too. Ids are numbered as they first appear.
type looseAssembler struct {
	words []uint32
	ids   map[string]uint32
}

// assembleLoosely takes one instruction to a line, or several with " | " between them.
func assembleLoosely(text string) []byte {
	a := looseAssembler{words: []uint32{0x07230203, uint32(spec.V1_6), 0, 0, 0}, ids: map[string]uint32{}}
	for line := range strings.Lines(strings.ReplaceAll(assemblyComment.ReplaceAllString(text, ""), " | ", "\n")) {
		if tokens := assemblyToken.FindAllString(line, -1); len(tokens) > 0 {
			a.instruction(tokens)
		}
	}
	a.words[3] = uint32(len(a.ids) + 1)
	data, _ := binary.Append(nil, binary.LittleEndian, a.words)
	return data
}

func (a *looseAssembler) instruction(tokens []string) {
	var result string
	if len(tokens) > 2 && tokens[1] == "=" {
		result, tokens = tokens[0], tokens[2:]
	}
	grammar, start := spec.FindInstruction(strings.TrimPrefix(tokens[0], "Op")), len(a.words)
	a.words, tokens = append(a.words, uint32(grammar.Opcode)), tokens[1:]
	if _, typed := stream.Results(grammar); typed {
		a.operand(spec.KindIdRef, tokens[0])
		tokens = tokens[1:]
	}
	if result != "" {
		a.operand(spec.KindIdRef, result)
	}
	var cursor stream.Cursor
	cursor.Reset(grammar.Operands)
	for _, token := range tokens {
		kind := cursor.Next()
		if a.operand(kind, token); stream.IsEnum(kind) {
			cursor.Enum(kind, a.words[len(a.words)-1])
		}
	}
	a.words[start] |= uint32(len(a.words)-start) << 16
}

func (a *looseAssembler) operand(kind spec.Kind, token string) {
	word, _ := kind.Parse(token)
	switch {
	case token[0] == '"':
		text, _ := strconv.Unquote(token)
		for bytes := append([]byte(text), 0, 0, 0, 0); len(bytes) >= 4; bytes = bytes[4:] {
			a.words = append(a.words, binary.LittleEndian.Uint32(bytes))
		}
		return
	case token[0] == '%':
		if a.ids[token] == 0 {
			a.ids[token] = uint32(len(a.ids) + 1)
		}
		word = a.ids[token]
	case kind == spec.KindLiteralSpecConstantOpInteger && spec.FindInstruction(token) != nil:
		word = uint32(spec.FindInstruction(token).Opcode)
	}
	a.words = append(a.words, word)
}

// commonAssembly takes words 5 to 27 and ids 1 to 6.
const commonAssembly = `OpCapability Shader | OpMemoryModel Logical GLSL450
%void = OpTypeVoid | %int = OpTypeInt 32 0 | %bool = OpTypeBool | %two = OpConstant %int 2
%true = OpConstantTrue %bool | %action = OpTypeFunction %void
`

// inFunction returns a function whose first block, %entry, begins with body.
func inFunction(body string) string {
	return "\n%f = OpFunction %void None %action | %entry = OpLabel | " + body + " | OpFunctionEnd\n"
}

func decodedText(t testing.TB, options spvbin.DecodeOptions, data []byte) string {
	t.Helper()
	m, err := options.Decode("test.spv", data)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := textir.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func expectDecodeError(t *testing.T, options spvbin.DecodeOptions, data []byte, want string) {
	t.Helper()
	if _, err := options.Decode("test.spv", data); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
