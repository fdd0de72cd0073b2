package print

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// generic prints op in the form that any op can take.
func (p *printer) generic(op *ir.Op) {
	p.quoted(op.Name())
	p.char('(')
	p.operands(op, 0, op.NumOperands())
	p.char(')')
	if edges := op.Edges(); len(edges) > 0 {
		p.char('[')
		for i := range edges {
			p.comma(i)
			p.label(edges[i].Block())
		}
		p.char(']')
	}
	properties, others := splitProperties(p.module.Context, op)
	if properties != nil {
		p.text(" <")
		p.attr(properties)
		p.char('>')
	}
	p.regionList(op.Regions())
	p.dict(others)
	p.functionalType(op, 0)
	p.unprinted = p.unprinted[:0]
}

func (p *printer) regionList(regions []*ir.Region) {
	if len(regions) == 0 {
		return
	}
	p.text(" (")
	for i, region := range regions {
		p.comma(i)
		p.region(region, entryUnsaid)
	}
	p.char(')')
}

// splitProperties tells the attributes that op's row lists from the others.
func splitProperties(ctx *ir.Context, op *ir.Op) (properties *ir.Attr, others []ir.NamedAttr) {
	row, inherent := opdef.Of(op), segmentAttrs(ctx, op)
	for _, entry := range op.Attrs().Entries() {
		switch field := row.Field(entry.Name); {
		case field != nil && field.Attr != nil:
			inherent = append(inherent, entry)
		case entry.Name == conventions.ForeignProperties && op.Has(ir.Unregistered):
			properties = entry.Value
		default:
			others = append(others, entry)
		}
	}
	if len(inherent) > 0 {
		properties = ctx.DictAttr(inherent...)
	}
	return properties, others
}

// functionalType prints the types of op's operands, from the given one on, and of its results.
func (p *printer) functionalType(op *ir.Op, firstOperand int) {
	p.text(" : (")
	p.operandTypes(op, firstOperand, op.NumOperands())
	p.text(") -> ")
	if op.NumResults() == 1 && op.Type().Kind() != ir.TypeFunction {
		p.typ(op.Type())
		return
	}
	p.char('(')
	p.resultTypes(op)
	p.char(')')
}

func segmentAttrs(ctx *ir.Context, op *ir.Op) []ir.NamedAttr {
	edges := op.Edges()
	if !conventions.HasSegments(op.Opcode()) || len(edges) == 0 {
		return nil
	}
	own, first := op.NumOwnOperands(), edges[0].NumArgs()
	sizes := ctx.DenseArrayAttr(ctx.I32(), uint64(own), uint64(first), uint64(op.NumOperands()-own-first))
	attrs := []ir.NamedAttr{{Name: conventions.OperandSegments, Value: sizes}}
	if op.Opcode() != spec.OpSwitch {
		return attrs
	}
	cases := make([]uint64, len(edges)-1)
	for i := range cases {
		cases[i] = uint64(edges[i+1].NumArgs())
	}
	return append(attrs, ir.NamedAttr{Name: conventions.CaseSegments, Value: ctx.DenseArrayAttr(ctx.I32(), cases...)})
}
