package spvbin

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A moduleHeader is what the first line of the text says.
type moduleHeader struct {
	models   []rawOperand // of OpMemoryModel
	requires ir.VCE
	seen     map[rawOperand]bool
	imports  []*ir.Attr // for opdef.Imports: one version at most of each set
}

// importOf returns the string that the instructions of a set are imported by, unless they say otherwise.
func (h *moduleHeader) importOf(set *spec.ExtSet) string {
	for _, name := range h.imports {
		if spec.FindExtSet(name.Text()) == set {
			return name.Text()
		}
	}
	return set.Name
}

func (h *moduleHeader) add(opcode spec.Opcode, operands []rawOperand) error {
	switch {
	case opcode == spec.OpMemoryModel && h.models != nil:
		return errors.New("the module already has a memory model")
	case opcode == spec.OpMemoryModel:
		h.models = operands
	case h.seen[operands[0]]:
	case opcode == spec.OpCapability:
		h.requires.Capabilities = append(h.requires.Capabilities, spec.Capability(operands[0].word))
	default:
		h.requires.Extensions = append(h.requires.Extensions, operands[0].text)
	}
	h.seen[operands[0]] = true
	return nil
}

func (h *moduleHeader) attrs(ctx *ir.Context, version spec.Version) *ir.Attr {
	h.requires.Version = version
	var imports *ir.Attr
	if len(h.imports) > 0 {
		imports = ctx.ArrayAttr(h.imports...)
	}
	return ctx.DictAttr(
		attrEntry(opdef.Imports, imports),
		attrEntry("addressing_model", ctx.EnumAttr(spec.KindAddressingModel, h.models[0].word)),
		attrEntry("memory_model", ctx.EnumAttr(spec.KindMemoryModel, h.models[1].word)),
		attrEntry("vce_triple", ctx.VCEAttr(h.requires)))
}

// declareAll decodes everything outside the bodies.
func (d *decoder) declareAll() error {
	d.header.seen = map[rawOperand]bool{}
	d.types = d.newTypeVariants()
	// What stands before the declarations and names them goes second, so that these keep their order.
	var statements []int
	for _, global := range d.layout.globals {
		at := int(global.at)
		if entry := d.resultOf(at); entry == nil {
			statements = append(statements, at)
		} else if err := d.declareInOrder(at, entry); err != nil {
			return d.locate(at, err)
		}
	}
	for _, at := range statements {
		if err := d.decodeStatement(d.words.inst(at)); err != nil {
			return d.locate(at, err)
		}
	}
	if d.header.models == nil {
		return d.locate(0, errors.New("the module has no OpMemoryModel"))
	}
	return d.declareDecorationOperands()
}

func (d *decoder) declareInOrder(at int, entry *idEntry) error {
	if entry.declared.Load() != nil {
		return nil
	}
	inst := d.words.inst(at)
	if isPutOff(inst.opcode, entry) {
		_, err := d.numberType(inst)
		return err
	}
	return d.declare(inst, entry)
}

// decodeStatement decodes an instruction that has no result.
func (d *decoder) decodeStatement(inst rawInst) error {
	operands, err := inst.operands()
	if err != nil {
		return err
	}
	switch inst.opcode {
	case spec.OpCapability, spec.OpExtension, spec.OpMemoryModel:
		return d.header.add(inst.opcode, operands)
	case spec.OpLine:
		_, err = d.declarationBy(operands[0].word, spec.OpString)
		return err
	case spec.OpNoLine:
		return nil
	case spec.OpTypeForwardPointer:
		return d.checkForwardPointer(operands[0].word, spec.StorageClass(operands[1].word))
	case spec.OpEntryPoint:
		return d.placeEntryPoint(inst, operands[1:], attrEntry("execution_model", d.literalAttr(operands[0])))
	case spec.OpGraphEntryPointARM:
		return d.placeEntryPoint(inst, operands)
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return d.placeExecutionMode(inst, operands)
	case spec.OpSource, spec.OpSourceExtension, spec.OpModuleProcessed:
		if d.options.Portable {
			return nil
		}
		return d.placeSourceNote(inst, operands)
	}
	return d.placeUniform(inst)
}

func (d *decoder) placeEntryPoint(inst rawInst, operands []rawOperand, attrs ...ir.NamedAttr) error {
	definer := spec.OpFunction
	if inst.opcode == spec.OpGraphEntryPointARM {
		definer = spec.OpGraphARM
	}
	function, err := d.symbolOf(operands[0].word, definer)
	if err != nil {
		return err
	}
	variables, err := d.operandAttrs(operands[2:], func(id uint32) (*ir.Attr, error) {
		return d.symbolOf(id, spec.OpVariable, spec.OpUntypedVariableKHR)
	})
	if err != nil {
		return err
	}
	entry := d.ids.find(operands[0].word)
	if operands[1].text != function.Text() || d.needsNameAttr(entry) {
		attrs = append(attrs, attrEntry("name", d.literalAttr(operands[1])))
	}
	attrs = append(attrs, attrEntry("fn", function), attrEntry("interface", d.ctx.ArrayAttr(variables...)))
	d.place(inst.at, dialect.Info(inst.opcode), d.ctx.DictAttr(attrs...))
	if definer == spec.OpGraphARM {
		d.placed[len(d.placed)-1].rank = int(entry.at) - 1 // before its graph, as in MLIR
		entry.declared.Load().used.Store(true)
	}
	return nil
}

func (d *decoder) placeExecutionMode(inst rawInst, operands []rawOperand) error {
	function, err := d.symbolOf(operands[0].word, spec.OpFunction)
	if err != nil {
		return err
	}
	values, takesIDs := d.wordsAttr(operands[2:]), slices.ContainsFunc(operands[2:], rawOperand.isID)
	if takesIDs != (inst.opcode == spec.OpExecutionModeId) {
		return errors.New("a mode takes OpExecutionModeId if its operands are ids, and only then")
	}
	if takesIDs {
		arguments, err := d.operandAttrs(operands[2:], d.argument)
		if err != nil {
			return err
		}
		values = d.ctx.ArrayAttr(arguments...)
	}
	d.place(inst.at, dialect.Info(inst.opcode), d.ctx.DictAttr(
		attrEntry("fn", function), attrEntry("execution_mode", d.literalAttr(operands[1])), attrEntry("values", values)))
	return nil
}

// placeSourceNote joins the text of an OpSource with its continuations.
func (d *decoder) placeSourceNote(inst rawInst, operands []rawOperand) error {
	last := &operands[len(operands)-1]
	pieces := []string{last.text}
	for at := inst.next; at < len(d.words) && d.words.opcode(at) == spec.OpSourceContinued; at += d.words.length(at) {
		more, err := d.words.inst(at).operands()
		if err == nil && last.kind != spec.KindLiteralString {
			err = errors.New("the OpSource before it has no text to continue")
		}
		if err != nil {
			return d.locate(at, err)
		}
		pieces = append(pieces, more[0].text)
	}
	last.text = strings.Join(pieces, "")
	arguments, err := d.operandAttrs(operands, d.argument)
	if err == nil {
		d.place(inst.at, dialect.Info(inst.opcode), d.ctx.With(nil, opdef.Arguments, d.ctx.ArrayAttr(arguments...)))
	}
	return err
}

// A sourceLine is an OpLine in force. The zero sourceLine is none.
type sourceLine struct {
	loc  *ir.Attr
	file *declaration
}

// sourceLineAt decodes the OpLine at a word; at is 0 for none.
func (d *decoder) sourceLineAt(at int) (line sourceLine, err error) {
	if at == 0 || d.options.Portable {
		return line, nil
	}
	var buffer [3]rawOperand
	operands, err := appendOperands(buffer[:0], spec.OpLine.Instruction().Operands, d.words.inst(at).args)
	if err == nil {
		line.file, err = d.declarationBy(operands[0].word, spec.OpString)
	}
	if err != nil {
		return line, d.locate(at, err)
	}
	line.loc = d.ctx.FileLocation(line.file.literal.Text(), operands[1].word, operands[2].word)
	return line, nil
}

// keep notes that an op whose line is serialized has this one.
func (d *decoder) keep(line sourceLine) *ir.Attr {
	if line.loc != nil {
		raise(&line.file.used)
		raise(&d.keepNames)
	}
	return line.loc
}

// raise sets a flag that many workers set, without writing to it each time.
func raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

// locateInSource gives a variable at module scope its line. Those of types and constants mean nothing.
func (d *decoder) locateInSource(op *ir.Op, entry *idEntry) error {
	if !isVariable(d.definer(entry)) {
		return nil
	}
	index, _ := slices.BinarySearchFunc(d.layout.globals, entry.at, func(g globalInst, at uint32) int { return cmp.Compare(g.at, at) })
	line, err := d.sourceLineAt(int(d.layout.globals[index].line))
	op.SetLoc(d.keep(line))
	return err
}

// keepUnused gives an op to the strings and specialization constants that no other op took in.
func (d *decoder) keepUnused() error {
	var texts []globalInst
	written := map[*ir.Attr]bool{}
	for _, global := range slices.Backward(d.layout.globals) {
		switch inst := int(global.at); d.words.opcode(inst) {
		case spec.OpSpecConstantOp:
			if !d.resultOf(inst).declared.Load().used.Load() {
				if _, err := d.promote(d.words[inst+2]); err != nil {
					return err
				}
			}
		case spec.OpString:
			entry := d.resultOf(inst)
			declared := entry.declared.Load()
			written[declared.literal] = written[declared.literal] || declared.used.Load() || d.options.Portable
			if entry.symbol() == nil {
				texts = append(texts, global)
			}
		}
	}
	for _, global := range texts {
		if text := d.resultOf(int(global.at)).declared.Load().literal; !written[text] {
			written[text] = true
			d.place(int(global.at), dialect.Info(spec.OpString), d.ctx.With(nil, opdef.Arguments, d.ctx.ArrayAttr(text)))
		}
	}
	return nil
}
