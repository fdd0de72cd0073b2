package decode

import (
	"fmt"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// declareConstant declares a value that is written out at each use, as in MLIR. It gets a symbol
// instead if it has a name or a decoration, if no op in a body can say it, or if it is too costly to repeat.
func (d *decoder) declareConstant(entry *idEntry) error {
	declared, err := d.readConstant(entry.Inst)
	if err != nil || entry.declared.Load() != nil { // a decoration of its type has led here before
		return err
	}
	if declared.depth > limit.AttrNesting {
		return fmt.Errorf("constants nest more deeply than the limit of %d", limit.AttrNesting)
	}
	if entry.symbol() == nil {
		if declared.use != nil && d.affordsRepeating(entry.Result, declared.weight) {
			entry.declared.Store(declared)
			return nil
		}
		d.makeUpSymbol(entry)
	}
	return d.placeConstant(entry, declared)
}

// placeConstant creates the op that defines the symbol of what declareConstant reads.
func (d *decoder) placeConstant(entry *idEntry, declared *declaration) (err error) {
	switch {
	case entry.Opcode == spec.OpSpecConstantOp:
		return d.placeSpecOperation(entry)
	case declared.literal == nil:
		return d.placeUniform(entry.Inst)
	}
	_, err = d.placeSymbol(opdef.ForOpcode(dialect.OpGlobalConstant), entry, declared.typ,
		attrEntry("type", d.ctx.TypeAttr(declared.typ)), attrEntry("value", declared.literal))
	return err
}

func (d *decoder) readConstant(inst *stream.Inst) (*declaration, error) {
	switch inst.Opcode {
	case spec.OpConstant, spec.OpConstantTrue, spec.OpConstantFalse:
		scalar, err := d.scalar(inst)
		if err != nil {
			return nil, err
		}
		return d.plainConstant(scalar.Type(), scalar), nil
	case spec.OpConstantComposite:
		return d.readComposite(inst)
	case spec.OpSpecConstantOp:
		return d.readSpecOperation(inst)
	}
	p, err := d.parse(inst, nil)
	switch {
	case err != nil:
		return nil, err
	case !holdsData(p.typ):
		return nil, d.mismatch(inst.Type, "the type of a value")
	case inst.Opcode == spec.OpConstantNull && d.layout.trueNulls[inst.Result]:
		return d.plainConstant(p.typ, d.ctx.NullAttr(p.typ)), nil
	case inst.Opcode == spec.OpConstantNull:
		return d.plainConstant(p.typ, d.null(p.typ)), nil
	case inst.Opcode == spec.OpUndef:
		return &declaration{typ: p.typ, literal: d.ctx.UndefAttr(p.typ), use: dialect.Info(spec.OpUndef), weight: 1}, nil
	case inst.Opcode == spec.OpGraphConstantARM:
		return &declaration{typ: p.typ, use: dialect.Info(inst.Opcode), weight: 1,
			useAttrs: d.ctx.With(nil, "graph_constant_id", d.literalAttr(p.operands[0]))}, nil
	}
	return d.readReplicated(inst, p.typ)
}

func (d *decoder) plainConstant(t *ir.Type, literal *ir.Attr) *declaration {
	return &declaration{typ: t, literal: literal, weight: 1,
		use: dialect.Info(spec.OpConstant), useAttrs: d.ctx.DictAttr(attrEntry("value", literal))}
}

// declareNumber changes nothing but its entry, so bodies may race to call it.
func (d *decoder) declareNumber(entry *idEntry) error {
	declared, err := d.readConstant(entry.Inst)
	if err == nil {
		entry.declared.Store(declared)
	}
	return err
}

// scalar returns the value of a constant, or the default of a specialization constant.
func (d *decoder) scalar(inst *stream.Inst) (*ir.Attr, error) {
	if inst.Opcode == spec.OpConstant || inst.Opcode == spec.OpSpecConstant {
		t, err := d.numberType(inst)
		if err != nil {
			return nil, err
		}
		if t.Width() > 64 {
			return d.ctx.WordsAttr(t, inst.Args), nil
		}
		return d.ctx.NumberAttr(t, joinWords(inst.Args)), nil
	}
	p, err := d.parse(inst, nil)
	if err == nil && !p.typ.IsBool() {
		err = d.mismatch(inst.Type, "the bool type")
	}
	return d.ctx.BoolAttr(inst.Opcode == spec.OpConstantTrue || inst.Opcode == spec.OpSpecConstantTrue), err
}

// numberType returns the type of an OpConstant or OpSpecConstant, and checks its length.
func (d *decoder) numberType(inst *stream.Inst) (*ir.Type, error) {
	t, err := d.typeBefore(inst.Type, inst)
	switch {
	case err != nil:
		return nil, err
	case !t.IsInt() && !t.IsFloat():
		return nil, d.mismatch(inst.Type, "an integer or float type")
	case len(inst.Args) != wordsOfNumber(t):
		return nil, fmt.Errorf("a number of %d bits takes %d word(s), not %d", t.Width(), wordsOfNumber(t), len(inst.Args))
	}
	return t, nil
}

func wordsOfNumber(t *ir.Type) int { return (t.Width() + 31) / 32 }

// joinWords returns the number in one word or two.
func joinWords(words []uint32) uint64 {
	if len(words) == 1 {
		return uint64(words[0])
	}
	return uint64(words[0]) | uint64(words[1])<<32
}

// integer returns the value of an id, if it is a plain integer constant of up to 64 bits.
func (d *decoder) integer(id stream.ID) (value uint64, known bool) {
	entry := d.find(id)
	if entry == nil || entry.Opcode != spec.OpConstant && entry.Opcode != spec.OpConstantNull {
		return 0, false
	}
	declared, err := d.declarationOf(id)
	if err != nil || !declared.typ.IsInt() || declared.typ.Width() > 64 {
		return 0, false
	}
	if entry.Opcode == spec.OpConstant {
		value = joinWords(entry.Args)
	}
	return value, true
}

// plainWord is integer for a constant of type i32 that has no name or decoration.
func (d *decoder) plainWord(id stream.ID) (value uint32, known bool) {
	wide, known := d.integer(id)
	entry := d.find(id)
	return uint32(wide), known && entry.declared.Load().typ == d.ctx.I32() && entry.notes.isBlank()
}

// null spells OpConstantNull as zeros where MLIR does.
func (d *decoder) null(t *ir.Type) *ir.Attr {
	switch {
	case t.IsScalar():
		return d.ctx.NumberAttr(t, 0)
	case hasDenseLiteral(t):
		return d.ctx.DenseOf(t, 0)
	}
	return d.ctx.NullAttr(t)
}

func hasDenseLiteral(t *ir.Type) bool {
	shaped := t.Kind() == ir.TypeCoopMatrix || (t.Kind() == ir.TypeVector || t.Kind() == ir.TypeTensorARM) && t.Len() > 0
	return shaped && t.Elem().IsScalar() && t.Elem().Width() <= 64
}

// A repetitionBudget bounds how much longer the text gets because constants are written out at
// each use. Without it, constants that each hold the one before twice would never end.
type repetitionBudget struct {
	mentions map[stream.ID]int // at least as many as each id has uses; counted when first needed
	spent    int
	expanded int64 // elements of tensors
}

func (d *decoder) affordsRepeating(id stream.ID, weight int) bool {
	const negligible, budget = 64, 1 << 20
	if weight <= negligible {
		return true
	}
	if d.repetition.mentions == nil {
		d.repetition.mentions = d.countMentions()
	}
	repeats := d.repetition.mentions[id] - 1
	if repeats > (budget-d.repetition.spent)/weight {
		return false
	}
	d.repetition.spent += max(repeats, 0) * weight
	return true
}

// countMentions counts, for each constant that has parts, the words that could be a use of it.
func (d *decoder) countMentions() map[stream.ID]int {
	hasParts := func(opcode spec.Opcode) bool {
		return opcode == spec.OpConstantComposite || opcode == spec.OpConstantCompositeReplicateEXT || opcode == spec.OpSpecConstantOp
	}
	mentions := map[stream.ID]int{}
	for i := range d.binary.Insts {
		inst := &d.binary.Insts[i]
		opcode := inst.Opcode
		if opcode == spec.OpConstant || opcode == spec.OpLine || stream.Continued(opcode) != spec.OpNop || opcode.Instruction().Class == spec.ClassAnnotation {
			continue
		}
		for _, word := range inst.Args {
			if id := stream.ID(word); hasParts(d.binary.Def(id).Opcode) {
				mentions[id]++
			}
		}
	}
	return mentions
}
