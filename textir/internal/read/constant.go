package read

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// constantValue reads the attribute "value", and returns the type of the constant.
func (r *reader) constantValue() *ir.Type {
	value := r.ReadAttr(nil)
	r.set("value", value)
	if conventions.NeedsType(value) || value.Type().Kind() == ir.TypeTensorARM && r.Peek() == ':' {
		return r.colonType()
	}
	return value.Type()
}

// spirv.Constant 1 : i32
// spirv.Constant [1 : i32] : !spirv.array<1 x i32>
func readConstant(r *reader) *ir.Op {
	r.addResults(r.constantValue())
	return r.create()
}

// arith.constant {...} 1 : i32
func readArithConstant(r *reader) *ir.Op {
	r.attrDict()
	offset, value := r.Offset(), r.ReadAttr(nil)
	if conventions.OwnType(value) == nil {
		r.failOp(offset, "invalid kind of attribute specified")
	}
	r.set("value", value)
	r.addResults(value.Type())
	return r.create()
}

// spirv.GlobalConstant @name {...} = 1 : i32
func readGlobalConstant(r *reader) *ir.Op {
	r.symbolName()
	r.attrDict()
	r.Expect('=', "")
	r.set("type", r.Ctx.TypeAttr(r.constantValue()))
	return r.create()
}

// spirv.SpecConstant @name spec_id(3) {...} = 1 : i32
func readSpecConstant(r *reader) *ir.Op {
	r.symbolName()
	if r.AcceptText("spec_id") {
		r.Expect('(', "")
		r.set("spec_id", r.Ctx.NumberAttr(r.Ctx.Int(64, ir.Signless), r.integer(64)))
		r.Expect(')', "")
	}
	r.attrDict()
	r.Expect('=', "")
	r.set("default_value", r.ReadAttr(nil))
	return r.create()
}

// spirv.SpecConstantComposite @name (@a, 1 : i32) {...} : vector<2xi32>
// spirv.EXT.SpecConstantCompositeReplicate has one part.
func readSpecComposite(r *reader) *ir.Op {
	r.symbolName()
	r.Expect('(', "")
	switch {
	case r.draft.row.Opcode != spec.OpSpecConstantComposite:
		r.set("constituent", r.ReadAttr(nil))
	case r.Peek() == ')':
		r.set("constituents", r.Ctx.ArrayAttr())
	default:
		r.set("constituents", r.attrList(0))
	}
	r.Expect(')', "")
	r.attrDict()
	r.set("type", r.Ctx.TypeAttr(r.colonType()))
	return r.create()
}

// spirv.SpecConstantOperation wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32 {...}
func readSpecOperation(r *reader) *ir.Op {
	r.expectText("wraps")
	row, offset, outer, region := r.draft.row, r.draft.offset, r.builder.Block, new(ir.Region)
	r.builder.AtEnd(region.AddBlock())
	wrapped := r.generic()
	r.trailingLocation(wrapped)
	r.begin(row, offset)
	if wrapped.NumResults() == 0 {
		r.failOp(offset, "wraps an op that has no result")
	}
	r.builder.Simple(ops.Info(opdef.OpYield), nil, nil, wrapped.Result()).SetLoc(wrapped.Loc())
	r.builder.AtEnd(outer)
	r.attrDict()
	r.addResults(wrapped.Type())
	op := r.create()
	op.AddRegion(region)
	op.SetLoc(wrapped.Loc())
	return op
}

// spirv.SpecConstantOp @name {...} : i32 {...}
func readGlobalSpecOperation(r *reader) *ir.Op {
	r.symbolName()
	r.attrDict()
	r.set("type", r.Ctx.TypeAttr(r.colonType()))
	return r.body(r.create(), nil)
}
