package textir

import (
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// spirv.Branch ^next(%a : f32) {...}
func readBranch(r *reader) *ir.Op {
	r.target()
	r.attrDict()
	return r.create()
}

func printBranch(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.target(&op.Edges()[0])
	p.attrDict()
	return true
}

// spirv.BranchConditional %condition [5, 10], ^then, ^else
func readConditional(r *reader) *ir.Op {
	r.addOperand(r.use(), r.ctx.Bool())
	if r.Accept('[') {
		first := r.attrOfKind(ir.AttrInt)
		r.expect(',', "")
		r.set("branch_weights", r.ctx.ArrayAttr(first, r.attrOfKind(ir.AttrInt)))
		r.expect(']', "")
	}
	for range 2 {
		r.expect(',', "")
		r.target()
	}
	return r.create()
}

func printConditional(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.value(op.Operand(0))
	if weights := p.take("branch_weights"); weights != nil {
		if weights.Len() != 2 {
			return false
		}
		p.text(" [")
		p.attrValue(weights.Elems()[0])
		p.text(", ")
		p.attrValue(weights.Elems()[1])
		p.char(']')
	}
	for i := range op.Edges() {
		p.text(", ")
		p.target(&op.Edges()[i])
	}
	return op.Operand(0).Type() == p.module.Context.Bool()
}

// spirv.Switch %selector : i32, [default: ^other, 1: ^one] {...}
func readSwitch(r *reader) *ir.Op {
	selector := r.use()
	r.expect(':', "")
	t := r.fieldType(r.draft.row.Field("selector"))
	r.expect(',', "")
	r.expect('[', "")
	r.expectText("default")
	r.expect(':', "")
	r.target()
	var literals []uint64
	for r.Accept(',') {
		literals = append(literals, r.integer(t.Width()))
		r.expect(':', "")
		r.target()
	}
	r.expect(']', "")
	r.attrDict()
	if len(literals) > 0 {
		r.set("literals", r.ctx.DenseOf(r.ctx.Vector(t, int64(len(literals))), literals...))
	}
	r.addOperand(selector, t)
	return r.create()
}

func printSwitch(p *printer, op *ir.Op) bool {
	t, literals, cases := op.Operand(0).Type(), p.take("literals"), op.Edges()[1:]
	if literals == nil && len(cases) > 0 || literals != nil && (literals.Len() != int64(len(cases)) || literals.Type().Elem() != t) {
		return false
	}
	p.char(' ')
	p.value(op.Operand(0))
	p.colonType(t)
	p.text(", [\n")
	p.indent(p.depth + 1)
	p.text("default: ")
	p.target(&op.Edges()[0])
	for i := range cases {
		p.text(",\n")
		p.indent(p.depth + 1)
		p.buf = strconv.AppendUint(p.buf, literals.BitsAt(int64(i)), 10)
		p.text(": ")
		p.target(&cases[i])
	}
	if len(cases) > 0 {
		p.char('\n')
		p.indent(p.depth)
	}
	p.char(']')
	p.attrDict()
	return t.Kind() == ir.TypeInt
}

// spirv.mlir.selection control(Flatten) -> f32 {...}
func readConstruct(r *reader) *ir.Op {
	r.control()
	if r.AcceptText("->") {
		r.draft.results = r.typeList(r.draft.results)
	}
	return r.body(r.create(), nil)
}

func printConstruct(p *printer, op *ir.Op) bool {
	p.control(op)
	if op.NumResults() > 0 {
		p.text(" -> ")
		p.resultTypes(op)
	}
	return p.body(op, entryUnsaid)
}

// spirv.SelectionMerge ^merge control(Flatten)
// spirv.LoopMerge ^merge, ^continue control(DependencyLength, 4)
func readMarker(r *reader) *ir.Op {
	r.successor()
	if r.draft.row.Edges > 1 {
		r.expect(',', "")
		r.successor()
	}
	r.control()
	return r.create()
}

func printMarker(p *printer, op *ir.Op) bool {
	p.char(' ')
	for i := range op.Edges() {
		p.comma(i)
		p.label(op.Edges()[i].Block())
	}
	p.control(op)
	return true
}

// controlFields returns the attribute with the control of a construct or a marker,
// and whether parameters may follow it.
func controlFields(row *opdef.Row) (control *opdef.Field, parameters bool) {
	attrs := row.Shape().Attrs
	return attrs[0], len(attrs) > 1
}

func (r *reader) control() {
	field, parameters := controlFields(r.draft.row)
	if !r.AcceptText("control") {
		r.set(field.Name, r.enum(enumSpelling{field.Attr.Enum, "None"}, field.Name, r.Offset()))
		return
	}
	r.expect('(', "")
	r.set(field.Name, r.bareEnum(field.Attr.Enum, field.Name))
	if parameters && r.Peek() == ',' {
		r.set("parameters", r.commaAttrs(ir.AttrInt))
	}
	r.expect(')', "")
}

func (p *printer) control(op *ir.Op) {
	field, hasParameters := controlFields(opdef.Of(op))
	var parameters *ir.Attr
	if hasParameters {
		parameters = p.take("parameters")
	}
	if control := p.take(field.Name); control.Enum() != 0 || parameters.Len() > 0 {
		p.text(" control(")
		p.enumName(control)
		p.commaValues(parameters)
		p.char(')')
	}
}
