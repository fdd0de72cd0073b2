package textir

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// foreignProperties is the attribute that holds the <{...}> of an unregistered op.
const foreignProperties = "<>"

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
		case entry.Name == foreignProperties && op.Has(ir.Unregistered):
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
