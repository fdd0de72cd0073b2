package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func (d *decoder) readComposite(inst *stream.Inst) (*declaration, error) {
	t, err := d.typeBefore(inst.Type, inst)
	if err != nil {
		return nil, err
	}
	ids := inst.Args
	if count, ok := partCount(t); !ok {
		return nil, d.mismatch(inst.Type, "a composite type")
	} else if count >= 0 && count != int64(len(ids)) {
		return nil, fmt.Errorf("the type has %d part(s), but the constant has %d", count, len(ids))
	}
	if numbers := d.packedNumbers(t, inst); numbers != nil {
		declared := d.plainConstant(t, d.ctx.NumberList(t.Elem(), numbers))
		declared.weight, declared.depth = len(numbers), 1
		return declared, nil
	}
	elems, weight, depth := make([]*ir.Attr, len(ids)), 0, 0
	for i := range ids {
		id := inst.ID(i)
		part, err := d.valueBefore(id, inst)
		if err != nil {
			return nil, err
		}
		if !isPartOf(part.typ, t, i) {
			return nil, fmt.Errorf("part %d, %s, does not have the type that the composite has there", i, d.binary.DescribeID(id))
		}
		// A list does not say its type, so it needs a composite that does.
		if elems[i] = part.literal; elems[i] == nil || elems[i].Kind() == ir.AttrArray && t.At(int64(i)) != part.typ {
			if elems[i], err = d.promote(id); err != nil {
				return nil, err
			}
			part = d.find(id).declared.Load()
		}
		weight, depth = weight+part.weight, max(depth, part.depth)
	}
	literal, err := d.compositeLiteral(t, elems)
	if err != nil {
		return nil, err
	}
	declared := d.plainConstant(t, literal)
	if declared.depth = depth + 1; literal.Kind() == ir.AttrArray {
		declared.weight = max(weight, 1)
	} else if !literal.IsSplat() {
		declared.weight = int(literal.Len())
	}
	return declared, nil
}

// packedNumbers returns the bits of an array's elements without declaring any, or nil unless
// all are plain numbers of its element type.
func (d *decoder) packedNumbers(t *ir.Type, composite *stream.Inst) []uint64 {
	if t.Kind() != ir.TypeArray || !t.Elem().IsScalar() || t.Elem().Width() > 64 {
		return nil
	}
	var numbers []uint64
	var first *stream.Inst // which the others must be like
	for _, id := range composite.Args {
		entry := d.find(stream.ID(id))
		if entry == nil || entry.At > composite.At || !entry.isPutOff() {
			return nil
		}
		if first == nil {
			if element, _ := d.numberType(entry.Inst); element != t.Elem() {
				return nil
			}
			numbers, first = make([]uint64, 0, len(composite.Args)), entry.Inst
		}
		if !areAlike(entry.Inst, first) {
			return nil
		}
		numbers = append(numbers, joinWords(entry.Args))
	}
	return numbers
}

// partCount returns how many constituents a constant of type t has, or -1 if t does not say.
func partCount(t *ir.Type) (count int64, isComposite bool) {
	switch t.Kind() {
	case ir.TypeVector, ir.TypeMatrix, ir.TypeArray, ir.TypeStruct:
		return t.Len(), true
	case ir.TypeCoopMatrix:
		return 1, true
	case ir.TypeTensorARM:
		if t.Len() < 0 {
			return 0, false
		}
		return t.Shape()[0], true
	}
	return -1, t.Kind() == ir.TypeInstruction
}

func isPartOf(part, whole *ir.Type, index int) bool {
	switch {
	case whole.Kind() == ir.TypeInstruction:
		return true
	case whole.Kind() == ir.TypeTensorARM && len(whole.Shape()) > 1:
		return part.Kind() == ir.TypeTensorARM && part.Elem() == whole.Elem() && slices.Equal(part.Shape(), whole.Shape()[1:])
	}
	return part == whole.At(int64(index))
}

// compositeLiteral returns a dense literal where the type and the elements allow one, and else a list.
func (d *decoder) compositeLiteral(t *ir.Type, elems []*ir.Attr) (*ir.Attr, error) {
	isOther := func(a *ir.Attr) bool {
		return a.Kind() != ir.AttrInt && a.Kind() != ir.AttrFloat && a.Kind() != ir.AttrDense
	}
	if !hasDenseLiteral(t) || slices.ContainsFunc(elems, isOther) {
		return d.ctx.ArrayAttr(elems...), nil
	}
	if elems[0].Kind() == ir.AttrDense {
		return d.stackTensors(t, elems)
	}
	bits := make([]uint64, len(elems))
	for i, elem := range elems {
		bits[i] = elem.Bits()
	}
	return d.ctx.DenseOf(t, bits...), nil
}

func (d *decoder) stackTensors(t *ir.Type, rows []*ir.Attr) (*ir.Attr, error) {
	if rows[0].IsSplat() && !slices.ContainsFunc(rows, func(row *ir.Attr) bool { return row != rows[0] }) {
		return d.ctx.DenseAttr(t, rows[0].Text()), nil
	}
	// Each rank copies the elements again, so the limit is on all of them together.
	if d.repetition.expanded += t.Len(); d.repetition.expanded > limit.ConstantElements {
		return nil, fmt.Errorf("the tensor constants expand past the limit of %d elements", limit.ConstantElements)
	}
	pieces := make([]string, len(rows))
	for i, row := range rows {
		if pieces[i] = row.Text(); row.IsSplat() {
			pieces[i] = strings.Repeat(row.Text(), int(row.Len()))
		}
	}
	return d.ctx.DenseAttr(t, strings.Join(pieces, "")), nil
}

// readReplicated gives MLIR's op if its value tells at which level it is repeated.
func (d *decoder) readReplicated(inst *stream.Inst, t *ir.Type) (*declaration, error) {
	part, err := d.valueBefore(inst.ID(0), inst)
	if err != nil {
		return nil, err
	}
	declared := &declaration{typ: t, weight: part.weight, depth: part.depth}
	replicate := dialect.Info(spec.OpConstantCompositeReplicateEXT)
	if part.typ == t.At(0) && (part.use == replicate || isUniformLiteral(part.literal, part.typ)) {
		declared.use, declared.useAttrs = replicate, part.useAttrs
	}
	return declared, nil
}

// isUniformLiteral reports whether a literal is numbers, in lists only for arrays.
func isUniformLiteral(literal *ir.Attr, t *ir.Type) bool {
	if literal.Kind() != ir.AttrArray {
		return literal.Kind() == ir.AttrInt || literal.Kind() == ir.AttrFloat || literal.Kind() == ir.AttrDense
	}
	return t.Kind() == ir.TypeArray && t.Len() > 0 &&
		!slices.ContainsFunc(literal.Elems(), func(elem *ir.Attr) bool { return !isUniformLiteral(elem, t.Elem()) })
}
