package decode

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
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
	var statements []*stream.Inst
	for _, global := range d.layout.globals {
		if entry := d.resultOf(global.Inst); entry == nil {
			statements = append(statements, global.Inst)
		} else if err := d.declareInOrder(entry); err != nil {
			return d.locate(global.Inst, err)
		}
	}
	for _, inst := range statements {
		if err := d.decodeStatement(inst); err != nil {
			return d.locate(inst, err)
		}
	}
	if d.header.models == nil {
		return d.source.Errorf(diag.At(0), "the module has no OpMemoryModel")
	}
	return d.declareDecorationOperands()
}

func (d *decoder) declareInOrder(entry *idEntry) error {
	if entry.declared.Load() != nil {
		return nil
	}
	if entry.isPutOff() {
		_, err := d.numberType(entry.Inst)
		return err
	}
	return d.declare(entry)
}

// decodeStatement decodes an instruction that has no result.
func (d *decoder) decodeStatement(inst *stream.Inst) error {
	operands, err := operandsOf(inst)
	if err != nil {
		return err
	}
	switch inst.Opcode {
	case spec.OpCapability, spec.OpExtension, spec.OpMemoryModel:
		return d.header.add(inst.Opcode, operands)
	case spec.OpLine:
		_, err = d.declarationBy(operands[0].id(), spec.OpString)
		return err
	case spec.OpNoLine:
		return nil
	case spec.OpTypeForwardPointer:
		return d.keepForwardPointer(operands[0].id(), spec.StorageClass(operands[1].word))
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

func (d *decoder) placeEntryPoint(inst *stream.Inst, operands []rawOperand, attrs ...ir.NamedAttr) error {
	definer := spec.OpFunction
	if inst.Opcode == spec.OpGraphEntryPointARM {
		definer = spec.OpGraphARM
	}
	function, err := d.symbolOf(operands[0].id(), definer)
	if err != nil {
		return err
	}
	variables, err := d.operandAttrs(operands[2:], func(id stream.ID) (*ir.Attr, error) {
		return d.symbolOf(id, spec.OpVariable, spec.OpUntypedVariableKHR)
	})
	if err != nil {
		return err
	}
	entry := d.find(operands[0].id())
	if operands[1].text != function.Text() || d.needsNameAttr(entry) {
		attrs = append(attrs, attrEntry("name", d.literalAttr(operands[1])))
	}
	attrs = append(attrs, attrEntry("fn", function), attrEntry("interface", d.ctx.ArrayAttr(variables...)))
	d.place(inst, dialect.Info(inst.Opcode), d.ctx.DictAttr(attrs...))
	if definer == spec.OpGraphARM {
		d.placed[len(d.placed)-1].rank = int(entry.At) - 1 // before its graph, as in MLIR
		entry.declared.Load().used.Store(true)
	}
	return nil
}

func (d *decoder) placeExecutionMode(inst *stream.Inst, operands []rawOperand) error {
	function, err := d.symbolOf(operands[0].id(), spec.OpFunction)
	if err != nil {
		return err
	}
	values, takesIDs := d.wordsAttr(operands[2:]), slices.ContainsFunc(operands[2:], rawOperand.isID)
	if takesIDs != (inst.Opcode == spec.OpExecutionModeId) {
		return errors.New("a mode takes OpExecutionModeId if its operands are ids, and only then")
	}
	if takesIDs {
		arguments, err := d.operandAttrs(operands[2:], d.argument)
		if err != nil {
			return err
		}
		values = d.ctx.ArrayAttr(arguments...)
	}
	d.place(inst, dialect.Info(inst.Opcode), d.ctx.DictAttr(
		attrEntry("fn", function), attrEntry("execution_mode", d.literalAttr(operands[1])), attrEntry("values", values)))
	return nil
}

// placeSourceNote joins the text of an OpSource with its continuations.
func (d *decoder) placeSourceNote(inst *stream.Inst, operands []rawOperand) error {
	last := &operands[len(operands)-1]
	pieces := []string{last.text}
	for rest := d.binary.Insts[inst.Index+1:]; len(rest) > 0 && rest[0].Opcode == spec.OpSourceContinued; rest = rest[1:] {
		more, err := operandsOf(&rest[0])
		if err == nil && last.kind != spec.KindLiteralString {
			err = errors.New("the OpSource before it has no text to continue")
		}
		if err != nil {
			return d.locate(&rest[0], err)
		}
		pieces = append(pieces, more[0].text)
	}
	last.text = strings.Join(pieces, "")
	arguments, err := d.operandAttrs(operands, d.argument)
	if err == nil {
		d.place(inst, dialect.Info(inst.Opcode), d.ctx.With(nil, opdef.Arguments, d.ctx.ArrayAttr(arguments...)))
	}
	return err
}

// A sourceLine is an OpLine in force. The zero sourceLine is none.
type sourceLine struct {
	loc  *ir.Attr
	file *declaration
}

// sourceLineOf decodes an OpLine, which may be nil.
func (d *decoder) sourceLineOf(inst *stream.Inst) (line sourceLine, err error) {
	if inst == nil || d.options.Portable {
		return line, nil
	}
	var buffer [3]rawOperand
	operands, err := appendOperands(buffer[:0], spec.OpLine.Instruction().Operands, inst.Args)
	if err == nil {
		line.file, err = d.declarationBy(operands[0].id(), spec.OpString)
	}
	if err != nil {
		return line, d.locate(inst, err)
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
	if !entry.IsVariable() {
		return nil
	}
	index, _ := slices.BinarySearchFunc(d.layout.globals, entry.At, func(g globalInst, at uint32) int { return cmp.Compare(g.At, at) })
	line, err := d.sourceLineOf(d.layout.globals[index].line)
	op.SetLoc(d.keep(line))
	return err
}

// keepUnused gives an op to the strings and specialization constants that no other op took in.
func (d *decoder) keepUnused() error {
	var texts []globalInst
	written := map[*ir.Attr]bool{}
	for _, global := range slices.Backward(d.layout.globals) {
		switch inst := global.Inst; inst.Opcode {
		case spec.OpSpecConstantOp:
			if !d.resultOf(inst).declared.Load().used.Load() {
				if _, err := d.promote(inst.Result); err != nil {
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
		if text := d.resultOf(global.Inst).declared.Load().literal; !written[text] {
			written[text] = true
			d.place(global.Inst, dialect.Info(spec.OpString), d.ctx.With(nil, opdef.Arguments, d.ctx.ArrayAttr(text)))
		}
	}
	return nil
}
