package read

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// shareOperands moves operands of an op in generic form to the edges that they go along.
func shareOperands(ctx *ir.Context, op *ir.OpSpec) error {
	switch row := op.Info.Definition.(*opdef.Row); {
	case row.Opcode == spec.OpBranch && len(op.Targets) > 0:
		op.Operands, op.Targets[0].Args = nil, op.Operands
		return nil
	case !conventions.HasSegments(row.Opcode):
		return nil
	case len(op.Targets) == 2, len(op.Targets) > 0 && row.Edges == opdef.AnyEdges:
		if err := shareSegments(op); err != nil {
			return err
		}
	}
	op.Attrs = ctx.With(ctx.With(op.Attrs, conventions.OperandSegments, nil), conventions.CaseSegments, nil)
	return nil
}

func shareSegments(op *ir.OpSpec) error {
	groups, err := segments(op.Operands, op.Attrs, conventions.OperandSegments, 3)
	if err != nil {
		return err
	}
	op.Operands, op.Targets[0].Args = groups[0], groups[1]
	others := groups[2:]
	if op.Info.Opcode == spec.OpSwitch {
		cases := op.Attrs.Get(conventions.CaseSegments)
		if cases.Kind() == ir.AttrDenseArray && cases.Len() != int64(len(op.Targets)-1) {
			return errors.New("number of targets and number of case operand lists must match")
		}
		others, err = segments(groups[2], op.Attrs, conventions.CaseSegments, len(op.Targets)-1)
	}
	for i, args := range others {
		op.Targets[i+1].Args = args
	}
	return err
}

// segments cuts values into count groups, whose sizes an attribute gives.
func segments(values []*ir.Value, attrs *ir.Attr, name string, count int) ([][]*ir.Value, error) {
	sizes := attrs.Get(name)
	switch {
	case sizes.Kind() != ir.AttrDenseArray || sizes.Type().Width() != 32:
		return nil, fmt.Errorf("requires dense i32 array attribute '%s'", name)
	case sizes.Len() != int64(count):
		return nil, fmt.Errorf("'%s' attribute for specifying operand segments must have %d elements, but got %d", name, count, sizes.Len())
	}
	total := uint64(0)
	for i := range sizes.Len() {
		total += sizes.BitsAt(i)
	}
	if total != uint64(len(values)) {
		return nil, fmt.Errorf("operand count (%d) does not match with the total size (%d) specified in attribute '%s'", len(values), total, name)
	}
	groups := make([][]*ir.Value, count)
	for i := range groups {
		size := sizes.BitsAt(int64(i))
		groups[i], values = values[:size], values[size:]
	}
	return groups, nil
}
