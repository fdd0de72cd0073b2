package read

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// spirv.Branch ^next(%a : f32) {...}
func readBranch(r *reader) *ir.Op {
	r.target()
	r.attrDict()
	return r.create()
}

// spirv.BranchConditional %condition [5, 10], ^then, ^else
func readConditional(r *reader) *ir.Op {
	r.addOperand(r.use(), r.Ctx.Bool())
	if r.Accept('[') {
		first := r.attrOfKind(ir.AttrInt)
		r.Expect(',', "")
		r.set("branch_weights", r.Ctx.ArrayAttr(first, r.attrOfKind(ir.AttrInt)))
		r.Expect(']', "")
	}
	for range 2 {
		r.Expect(',', "")
		r.target()
	}
	return r.create()
}

// spirv.Switch %selector : i32, [default: ^other, 1: ^one] {...}
func readSwitch(r *reader) *ir.Op {
	selector := r.use()
	r.Expect(':', "")
	t := r.fieldType(r.draft.row.Field("selector"))
	r.Expect(',', "")
	r.Expect('[', "")
	r.expectText("default")
	r.Expect(':', "")
	r.target()
	var literals []uint64
	for r.Accept(',') {
		offset, literal := r.Offset(), r.integer(t.Width())
		if literals = append(literals, literal); t.Sign() == ir.Unsigned {
			r.WarnIfNegative(offset, literal&(1<<t.Width()-1))
		}
		r.Expect(':', "")
		r.target()
	}
	r.Expect(']', "")
	r.attrDict()
	if len(literals) > 0 {
		r.set("literals", r.Ctx.DenseOf(r.Ctx.Vector(t, int64(len(literals))), literals...))
	}
	r.addOperand(selector, t)
	return r.create()
}

// spirv.mlir.selection control(Flatten) -> f32 {...}
func readConstruct(r *reader) *ir.Op {
	r.control()
	if r.AcceptText("->") {
		r.draft.results = r.typeList(r.draft.results)
	}
	return r.body(r.create(), nil)
}

// spirv.SelectionMerge ^merge control(Flatten)
// spirv.LoopMerge ^merge, ^continue control(DependencyLength, 4)
func readMarker(r *reader) *ir.Op {
	r.successor()
	if r.draft.row.Edges > 1 {
		r.Expect(',', "")
		r.successor()
	}
	r.control()
	return r.create()
}

func (r *reader) control() {
	field, parameters := conventions.ControlFields(r.draft.row)
	if !r.AcceptText("control") {
		r.set(field.Name, r.enum(enumSpelling{field.Attr.Enum, "None"}, field.Name, r.Offset()))
		return
	}
	r.Expect('(', "")
	r.set(field.Name, r.bareEnum(field.Attr.Enum, field.Name))
	if parameters && r.Peek() == ',' {
		r.set("parameters", r.commaAttrs(ir.AttrInt))
	}
	r.Expect(')', "")
}
