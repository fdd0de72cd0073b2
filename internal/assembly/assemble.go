package assembly

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Options change how text is assembled.
type Options struct {
	// The header gets Version, or else the one in the text's first comments, or else DefaultVersion, or else 1.6.
	Version, DefaultVersion spec.Version
	PreserveNumericIDs      bool
}

type assembler struct {
	*Program
	scanner
	cursor stream.Cursor
	faults diag.List

	reserved map[stream.ID]bool // by numeric names; nil unless those are preserved
	lastID   stream.ID          // that a name was given
	bound    uint32

	numberTypes map[stream.ID]numberType
	valueTypes  map[stream.ID]stream.ID // of the values that are numbers
	imports     map[stream.ID]importedSet

	// Of the instruction at hand:
	first   int // its first word
	opcode  token
	moreIDs bool // may follow the operands that the grammar knows
}

type importedSet struct {
	name string
	set  *spec.ExtSet // nil if the grammar lacks it
}

// errFollows stands for a fault that an earlier one may have caused.
var errFollows = errors.New("follows from an earlier error")

// Assemble turns text into words. An error is a diag.List.
func Assemble(name, text string, options Options) (*Program, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	source := diag.TextSource(name, text)
	if len(text) > limit.InputBytes {
		return nil, source.Errorf(diag.At(0), "the input is larger than the limit of %d bytes", limit.InputBytes)
	}
	const bytesPerWord, bytesPerInstruction = 8, 48 // only guesses
	a := &assembler{
		Program: &Program{
			Words:  make([]uint32, stream.HeaderWords, stream.HeaderWords+len(text)/bytesPerWord),
			Source: source,
			starts: make([]start, 0, len(text)/bytesPerInstruction),
			ids:    make(map[string]stream.ID, len(text)/bytesPerInstruction/2),
		},
		scanner:     newScanner(text),
		bound:       1,
		numberTypes: map[stream.ID]numberType{},
		valueTypes:  map[stream.ID]stream.ID{},
		imports:     map[stream.ID]importedSet{},
	}
	header := readHeader(text[:a.next.at])
	if options.PreserveNumericIDs || header.PreserveNumericIDs {
		a.reserveNumericIDs()
	}
	if text == "" {
		return nil, source.Errorf(diag.At(0), "the input is empty")
	}
	for a.next.text != "" && len(a.faults) < limit.Errors {
		if err := a.instruction(); err != nil {
			a.faults = append(a.faults, diag.ListOf(err)...)
			a.skipInstruction()
		}
	}
	if len(a.faults) > 0 {
		return nil, a.faults
	}
	a.Words[0], a.Words[stream.BoundWord] = spec.Magic, a.bound
	a.Words[stream.VersionWord] = uint32(cmp.Or(options.Version, header.Version, options.DefaultVersion, spec.V1_6))
	return a.Program, nil
}

func (a *assembler) errorf(t token, format string, args ...any) error {
	return a.Source.Errorf(diag.At(t.at), format, args...)
}

func (a *assembler) skipInstruction() {
	for !a.atBoundary() {
		a.take()
	}
}

func (a *assembler) emit(word uint32) { a.Words = append(a.Words, word) }

func (a *assembler) instruction() error {
	begin := a.next
	a.first = len(a.Words)
	a.starts = append(a.starts, start{a.first, diag.At(begin.at)})
	if begin.begins('!') {
		return a.rawOperands()
	}
	var result token
	if begin.begins('%') && a.after.text == "=" {
		result = a.take()
		a.take()
	}
	previous := a.opcode
	a.opcode = a.take()
	var grammar *spec.Instruction
	if name, ok := strings.CutPrefix(a.opcode.text, "Op"); ok {
		grammar = spec.FindInstruction(name)
	}
	if grammar == nil {
		if name, _, _ := strings.Cut(a.opcode.text, "("); name == "OpUnknown" {
			return a.unknownInstruction(result)
		}
		return a.explainNoOpcode(previous, result)
	}
	a.emit(uint32(grammar.Opcode))
	if err := a.resultAndOperands(grammar, result); err != nil {
		return err
	}
	length := len(a.Words) - a.first
	if length > limit.InstructionWords {
		return a.errorf(begin, "the instruction has %d words, and the limit is %d", length, limit.InstructionWords)
	}
	a.Words[a.first] |= uint32(length) << 16
	a.remember(grammar, a.Words[a.first+1:])
	return nil
}

func (a *assembler) explainNoOpcode(previous, result token) error {
	t := a.opcode
	hint := suggest.Hint(t.text, namesOf(spec.Instructions(), "Op"))
	switch {
	case t.isOpcode():
		return a.errorf(t, "unknown opcode %v%s", t, hint)
	case result.text != "":
		return a.errorf(t, "expected an opcode after '=', found %v%s", t, hint)
	case t.begins('%') && (strings.Contains(t.text, "=") || a.next.begins('=')):
		if strings.HasSuffix(t.text, "=") {
			a.take() // the opcode would seem to lack its result
		}
		return a.errorf(t, "the '=' after a result needs a blank on each side")
	case previous.isOpcode() && !strings.Contains(a.text[previous.at:t.at], "\n"):
		return a.errorf(t, "%s takes no more operands, but %v follows", previous.text, t)
	}
	return a.errorf(t, "expected an opcode or '%%name =', found %v%s", t, hint)
}

// namesOf yields the names of instructions, for a suggestion.
func namesOf(instructions []spec.Instruction, prefix string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for i := range instructions {
			if !yield(prefix + instructions[i].Name) {
				return
			}
		}
	}
}

func (a *assembler) resultAndOperands(grammar *spec.Instruction, result token) error {
	hasResult, typed := stream.Results(grammar)
	switch {
	case hasResult && result.text == "":
		return a.errorf(a.opcode, "%s has a result, so it needs '%%name =' before it", a.opcode.text)
	case !hasResult && result.text != "":
		return a.errorf(result, "%s has no result to call %s", a.opcode.text, result.text)
	}
	raw := false
	if typed {
		if a.atBoundary() {
			return a.missing("result_type")
		}
		var err error
		if raw = a.next.begins('!'); raw {
			err = a.rawOperand(a.take())
		} else {
			err = a.id(a.take())
		}
		if err != nil {
			return err
		}
	}
	if hasResult {
		if err := a.id(result); err != nil {
			return err
		}
	}
	if raw {
		return a.rawOperands()
	}
	return a.operands(grammar)
}

func (a *assembler) missing(operand string) error {
	end := token{at: a.last.at + len(a.last.text)}
	return a.errorf(end, "%s ends before its operand '%s'", a.opcode.text, operand)
}

// unknownInstruction reads "OpUnknown(opcode, words)" and the words that follow the first.
func (a *assembler) unknownInstruction(result token) error {
	const longest = 256 // so that a missing ")" costs no search of the whole text
	from := a.opcode.at + len("OpUnknown")
	head, _, closed := strings.Cut(a.text[from:min(from+longest, len(a.text))], ")")
	inner, opened := strings.CutPrefix(strings.TrimSpace(head), "(")
	opcodeText, lengthText, _ := strings.Cut(inner, ",")
	opcode, opcodeOK := parseMagnitude(strings.TrimSpace(opcodeText))
	length, lengthOK := parseMagnitude(strings.TrimSpace(lengthText))
	if !opened || !closed || !opcodeOK || !lengthOK || opcode > math.MaxUint16 || length == 0 || length > limit.InstructionWords {
		return a.errorf(a.opcode, "expected OpUnknown(opcode, word count), with both below 65536 and the count above 0")
	}
	a.seek(from + len(head) + 1)
	if result.text != "" {
		return a.errorf(result, "the result of an OpUnknown stands among its operands")
	}
	a.emit(uint32(length<<16 | opcode))
	end := a.first + int(length)
	for len(a.Words) < end && !a.atBoundary() {
		if err := a.rawOperand(a.take()); err != nil {
			return err
		}
	}
	if len(a.Words) != end {
		return a.errorf(a.opcode, "the word count is %d, but the instruction has %d", length, len(a.Words)-a.first)
	}
	return nil
}

// remember keeps what decides how later operands are read. An id's first definition counts.
func (a *assembler) remember(grammar *spec.Instruction, words []uint32) {
	switch at := stream.ResultWord(grammar); {
	case at == stream.TypedResultWord:
		if _, isNumber := a.numberTypes[stream.ID(words[0])]; isNumber && a.valueTypes[stream.ID(words[1])] == 0 {
			a.valueTypes[stream.ID(words[1])] = stream.ID(words[0])
		}
	case grammar.Opcode == spec.OpTypeInt, grammar.Opcode == spec.OpTypeFloat:
		if _, defined := a.numberTypes[stream.ID(words[0])]; !defined {
			a.numberTypes[stream.ID(words[0])] = numberTypeOf(grammar.Opcode, words[1:])
		}
	case grammar.Opcode == spec.OpExtInstImport:
		if _, defined := a.imports[stream.ID(words[0])]; !defined {
			name, _, _ := stream.CutString(words[1:])
			a.imports[stream.ID(words[0])] = importedSet{name, spec.FindExtSet(name)}
		}
	}
}

func numericID(name string) (stream.ID, bool) {
	number, ok := parseMagnitude(name[1:])
	return stream.ID(number), ok && number <= math.MaxUint32
}

func (a *assembler) reserveNumericIDs() {
	a.reserved = map[stream.ID]bool{}
	for s := a.scanner; s.next.text != ""; {
		if t := s.take(); t.begins('%') {
			if id, ok := numericID(t.text); ok {
				a.reserved[id] = true
			}
		}
	}
}

// id emits the id that a token names. Names are numbered in the order of the words.
func (a *assembler) id(t token) error {
	id, known := a.ids[t.text]
	if !known {
		if err := checkName(t); err != nil {
			return a.errorf(t, "%v", err)
		}
		id = a.newID(t.text)
		a.ids[t.text] = id
		a.bound = max(a.bound, uint32(id), uint32(id)+1)
	}
	a.emit(uint32(id))
	return nil
}

func (a *assembler) newID(name string) stream.ID {
	if a.reserved != nil {
		if id, ok := numericID(name); ok {
			return id
		}
	}
	for a.lastID++; a.reserved[a.lastID]; {
		a.lastID++
	}
	return a.lastID
}

func checkName(t token) error {
	if !t.begins('%') || len(t.text) == 1 {
		return fmt.Errorf("expected an id such as %%name, found %v", t)
	}
	for i := 1; i < len(t.text); i++ {
		if !isNameByte(t.text[i]) {
			return fmt.Errorf("the name of an id has only letters, digits and '_', unlike %v", t)
		}
	}
	return nil
}
