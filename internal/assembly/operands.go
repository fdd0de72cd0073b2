package assembly

import (
	"strings"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

var anyIDs = []spec.Operand{{Kind: spec.KindIdRef, Quantifier: spec.Variadic}}

func isNonSemantic(set string) bool { return strings.HasPrefix(set, "NonSemantic.") }

// operands reads what follows the result and its type.
func (a *assembler) operands(grammar *spec.Instruction) error {
	a.cursor.Reset(grammar.Operands)
	a.moreIDs = false
	for !a.atBoundary() {
		kind := a.cursor.Next()
		if kind == spec.KindNone && a.moreIDs {
			kind = spec.KindIdRef
		}
		switch {
		case kind == spec.KindNone:
			return nil
		case a.next.begins('!'):
			return a.rawOperands()
		}
		if err := a.operand(grammar.Opcode, kind, a.take()); err != nil {
			return err
		}
	}
	if operand := a.cursor.Missing(); operand != nil {
		if grammar.Opcode == spec.OpSpecConstantOp && len(a.Words) == a.first+1+stream.TypedResultWord && a.next.isOpcode() {
			t := a.take()
			return a.errorf(t, "OpSpecConstantOp names its operation without 'Op': write %.60s", t.text[2:])
		}
		return a.missing(operand.Name)
	}
	return nil
}

func (a *assembler) operand(opcode spec.Opcode, kind spec.Kind, t token) error {
	switch {
	case stream.IsID(kind):
		return a.id(t)
	case stream.IsEnum(kind):
		return a.enum(kind, t)
	case kind == spec.KindLiteralString:
		return a.string(t)
	case kind == spec.KindLiteralContextDependentNumber:
		return a.typedNumber(t, stream.ID(a.Words[a.first+1]), "the type of a constant must be an OpTypeInt or OpTypeFloat that stands before it")
	case opcode == spec.OpSwitch:
		return a.typedNumber(t, a.valueTypes[stream.ID(a.Words[a.first+1])], "the selector of a switch must be an integer that is defined before it")
	case kind == spec.KindLiteralExtInstInteger:
		return a.extendedInstruction(t)
	case kind == spec.KindLiteralSpecConstantOpInteger:
		return a.constantOperation(t)
	case kind == spec.KindLiteralFloat:
		return a.number(t, float32Type)
	}
	return a.number(t, uint32Type)
}

// rawOperands reads the rest of an instruction, which after a !word need not fit the grammar.
func (a *assembler) rawOperands() error {
	for !a.atBoundary() {
		if err := a.rawOperand(a.take()); err != nil {
			return err
		}
	}
	return nil
}

func (a *assembler) rawOperand(t token) error {
	switch c := t.text[0]; {
	case c == '!':
		return a.number(token{t.text[1:], t.at}, uint32Type)
	case c == '%':
		return a.id(t)
	case c == '"':
		return a.string(t)
	case c > '9':
		return a.errorf(t, "only numbers, strings and ids can stand among raw words, unlike %v", t)
	case strings.Contains(t.text, "."):
		return a.number(t, float32Type)
	case c == '-':
		return a.number(t, int32Type)
	}
	return a.number(t, uint32Type)
}

func (a *assembler) string(t token) error {
	if !t.begins('"') {
		return a.errorf(t, "expected a string in quotes, found %v", t)
	}
	switch end := closingQuote(t.text, 0); {
	case end == len(t.text):
		return a.errorf(t, "the string has no closing quote")
	case end != len(t.text)-1:
		return a.errorf(token{at: t.at + end + 1}, "expected a blank after the string's closing quote")
	case strings.IndexByte(t.text, 0) >= 0:
		return a.errorf(t, "a string cannot hold a zero byte")
	}
	a.Words = stream.AppendString(a.Words, unescape(t.text[1:len(t.text)-1]))
	return nil
}

func (a *assembler) number(t token, as numberType) error {
	bits, err := as.parse(t.text)
	if err != nil {
		return a.errorf(t, "%v %v", t, err)
	}
	a.emit(uint32(bits))
	if as.width > 32 {
		a.emit(uint32(bits >> 32))
	}
	return nil
}

func (a *assembler) typedNumber(t token, typeID stream.ID, otherwise string) error {
	as, known := a.numberTypes[typeID]
	switch {
	case known:
		return a.number(t, as)
	case len(a.faults) > 0:
		return errFollows
	}
	return a.errorf(t, "%s", otherwise)
}

func (a *assembler) enum(kind spec.Kind, t token) error {
	var value uint32
	for part, more := t, true; more; {
		rest := ""
		if more = false; kind.Category() == spec.CategoryBitEnum {
			part.text, rest, more = strings.Cut(part.text, "|")
		}
		enumerant := kind.Find(part.text)
		if enumerant == nil {
			return a.explainNoEnumerant(kind, part)
		}
		value |= enumerant.Value
		part = token{rest, part.at + len(part.text) + 1}
	}
	a.emit(value)
	a.cursor.Enum(kind, value)
	return nil
}

func (a *assembler) explainNoEnumerant(kind spec.Kind, t token) error {
	if t.text == "" {
		return a.errorf(t, "expected a %v on each side of '|', with no blank", kind)
	}
	hint := suggest.Hint(t.text, func(yield func(string) bool) {
		for _, enumerant := range kind.Enumerants() {
			if !yield(enumerant.GrammarName()) {
				return
			}
		}
	})
	if _, isNumber := parseMagnitude(t.text); isNumber {
		hint = "; to give it by number, write !" + t.text
	}
	return a.errorf(t, "unknown %v %v%s", kind, t, hint)
}

func (a *assembler) extendedInstruction(t token) error {
	imported, known := a.imports[stream.ID(a.Words[len(a.Words)-1])]
	if !known && len(a.faults) > 0 {
		return errFollows
	} else if !known {
		return a.errorf(t, "the set of %v must be an OpExtInstImport that stands before it", t)
	}
	a.moreIDs = isNonSemantic(imported.name) // a later version of the set may add operands
	var extended *spec.Instruction
	if imported.set != nil {
		extended = imported.set.Find(t.text)
	}
	_, isNumber := parseMagnitude(t.text)
	switch {
	case extended != nil:
		a.emit(uint32(extended.Opcode))
		a.cursor.Reset(extended.Operands)
		return nil
	case isNumber && (a.moreIDs || imported.set == nil):
		a.cursor.Reset(anyIDs)
		return a.number(t, uint32Type)
	case imported.set == nil:
		sets := suggest.Hint(imported.name, func(yield func(string) bool) {
			for _, set := range spec.ExtSets() {
				if !yield(set.Name) {
					return
				}
			}
		})
		return a.errorf(t, "the set %.80q is unknown, so its instructions go by number%s", imported.name, sets)
	}
	return a.errorf(t, "%s has no instruction %v%s", imported.name, t, suggest.Hint(t.text, namesOf(imported.set.Instructions, "")))
}

func (a *assembler) constantOperation(t token) error {
	inner := spec.FindInstruction(t.text)
	if inner == nil {
		return a.errorf(t, "unknown operation %v%s", t, suggest.Hint(t.text, namesOf(spec.Instructions(), "")))
	}
	if stream.ResultWord(inner) != stream.TypedResultWord || inner.Class == spec.ClassConstantCreation || stream.IsExtInst(inner.Opcode) {
		return a.errorf(t, "%v is no operation on constants", t)
	}
	a.emit(uint32(inner.Opcode))
	a.cursor.Reset(inner.Operands)
	return nil
}
