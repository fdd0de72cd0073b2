package decode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A rawOperand is a word or a string, with the kind that the grammar gives it.
type rawOperand struct {
	kind spec.Kind
	word uint32
	text string
}

func (o rawOperand) isID() bool { return o.kind.Category() == spec.CategoryID }

func (o rawOperand) id() stream.ID { return stream.ID(o.word) }

// appendOperands splits the words that follow an instruction's result into its operands.
func appendOperands(dst []rawOperand, grammar []spec.Operand, words []uint32) ([]rawOperand, error) {
	var cursor stream.Cursor
	cursor.Reset(grammar)
	for len(words) > 0 {
		operand, rest := rawOperand{kind: cursor.Next(), word: words[0]}, words[1:]
		switch kind := operand.kind; {
		case kind == spec.KindIdRef:
		case kind == spec.KindNone:
			return nil, fmt.Errorf("the instruction has %d word(s) after its last operand", len(words))
		case kind == spec.KindLiteralString:
			var terminated bool
			if operand.text, rest, terminated = stream.CutString(words); !terminated {
				return nil, errors.New("a string runs past the end of the instruction")
			}
		case stream.IsEnum(kind) && !cursor.Enum(kind, operand.word):
			return nil, fmt.Errorf("unknown %v %d (%#[2]x)", kind, operand.word)
		}
		dst, words = append(dst, operand), rest
	}
	if missing := cursor.Missing(); missing != nil {
		return nil, fmt.Errorf("the instruction ends before its operand '%s'", missing.Name)
	}
	return dst, nil
}

// operandsOf returns those of a core instruction, without its result and the result's type.
func operandsOf(inst *stream.Inst) ([]rawOperand, error) {
	return appendOperands(make([]rawOperand, 0, min(len(inst.Args), 8)), inst.Opcode.Instruction().Operands, inst.Args)
}

// A parsedInst is an instruction on its way to becoming an op.
type parsedInst struct {
	grammar  *spec.Instruction // for OpExtInst, that of its set if the grammar has it
	result   *idEntry          // or nil
	typ      *ir.Type          // of the result, or nil
	operands []rawOperand
	attrs    *ir.Attr // what the op needs to say about its extended set
	isRemark bool     // debug information or otherwise non-semantic
}

// parse appends the instruction's operands to buffer.
func (d *decoder) parse(inst *stream.Inst, buffer []rawOperand) (p parsedInst, err error) {
	words, err := d.parseHead(&p, inst)
	if err == nil {
		p.operands, err = appendOperands(buffer, p.grammar.Operands, words)
	}
	return p, err
}

// parseHead fills in all but the operands, and returns their words.
func (d *decoder) parseHead(p *parsedInst, inst *stream.Inst) (words []uint32, err error) {
	p.grammar = inst.Opcode.Instruction()
	if p.result = d.resultOf(inst); isTyped(inst) {
		if p.typ, err = d.typeBefore(inst.Type, inst); err != nil {
			return nil, err
		}
	}
	words = inst.Args
	if stream.IsExtInst(inst.Opcode) && len(words) >= 2 {
		return d.enterSet(p, words)
	}
	return words, nil
}

// isTyped reports whether an instruction has a result type, even if that is the id 0.
func isTyped(inst *stream.Inst) bool {
	return inst.Type != 0 || inst.Result != 0 && stream.ResultWord(inst.Opcode.Instruction()) == stream.TypedResultWord
}

// enterSet makes p the instruction of its extended set, and returns that one's words.
func (d *decoder) enterSet(p *parsedInst, words []uint32) ([]uint32, error) {
	imported, err := d.declarationBy(stream.ID(words[0]), spec.OpExtInstImport)
	if err != nil {
		return nil, err
	}
	if p.grammar.Opcode == spec.OpExtInstWithForwardRefsKHR {
		p.attrs = d.ctx.With(nil, opdef.ForwardRefs, d.ctx.UnitAttr())
	}
	name := imported.literal.Text()
	p.grammar, p.isRemark = nil, imported.isRemark
	if imported.set != nil {
		p.grammar = imported.set.Lookup(words[1])
	}
	switch {
	case opdef.IsNonSemanticSet(name) && !fitsGrammar(p.grammar, words[2:]): // a later version may add instructions and operands
		p.grammar = spec.OpExtInst.Instruction()
		if slices.ContainsFunc(words[2:], func(word uint32) bool { return d.isImport(stream.ID(word)) }) {
			return nil, errors.New("the text has no place for an instruction set as an operand")
		}
		return words, nil
	case p.grammar == nil:
		return nil, fmt.Errorf("unknown instruction %d of the set %q", words[1], name)
	case name != d.header.importOf(imported.set):
		p.attrs = d.ctx.With(p.attrs, opdef.ImportName, imported.literal)
	}
	return words[2:], nil
}

func (d *decoder) isImport(id stream.ID) bool {
	return d.binary.Def(id).Opcode == spec.OpExtInstImport
}

func fitsGrammar(grammar *spec.Instruction, words []uint32) bool {
	if grammar == nil {
		return false
	}
	_, err := appendOperands(make([]rawOperand, 0, 16), grammar.Operands, words)
	return err == nil
}

// literalAttr returns an operand that is no id as an attribute.
func (d *decoder) literalAttr(operand rawOperand) *ir.Attr {
	switch {
	case operand.kind == spec.KindLiteralString:
		return d.ctx.StringAttr(operand.text)
	case operand.kind == spec.KindLiteralFloat:
		return d.ctx.NumberAttr(d.ctx.Float(32), uint64(operand.word))
	case stream.IsEnum(operand.kind):
		return d.ctx.EnumAttr(operand.kind, operand.word)
	}
	return d.ctx.I32Attr(int64(operand.word))
}

// operandAttrs returns operands in the form of opdef.Arguments; idAttr gives that of an id.
func (d *decoder) operandAttrs(operands []rawOperand, idAttr func(id stream.ID) (*ir.Attr, error)) (attrs []*ir.Attr, err error) {
	attrs = make([]*ir.Attr, len(operands))
	for i, operand := range operands {
		if !operand.isID() {
			attrs[i] = d.literalAttr(operand)
		} else if attrs[i], err = idAttr(operand.id()); err != nil {
			return nil, err
		}
	}
	return attrs, nil
}

// wordsAttr returns the words of operands as an array of i32.
func (d *decoder) wordsAttr(operands []rawOperand) *ir.Attr {
	elems := make([]*ir.Attr, 0, 8)
	for _, operand := range operands {
		elems = append(elems, d.ctx.I32Attr(int64(operand.word)))
	}
	return d.ctx.ArrayAttr(elems...)
}
