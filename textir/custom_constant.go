package textir

import (
	"slices"
	"strconv"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// ownType returns the type that the spelling of a constant includes, or nil.
func ownType(value *ir.Attr) *ir.Type {
	switch value.Kind() {
	case ir.AttrInt, ir.AttrFloat, ir.AttrDense, ir.AttrNull, ir.AttrUndef:
		return value.Type()
	}
	return nil
}

// needsType reports whether the type of a constant follows its value: a list has no type,
// and a tensor is none of SPIR-V's.
func needsType(value *ir.Attr) bool {
	t := ownType(value)
	return t == nil || t.Kind() == ir.TypeTensor
}

// constantValue reads the attribute "value", and returns the type of the constant.
func (r *reader) constantValue() *ir.Type {
	value := r.readAttr(nil)
	r.set("value", value)
	if needsType(value) || value.Type().Kind() == ir.TypeTensorARM && r.Peek() == ':' {
		return r.colonType()
	}
	return value.Type()
}

func (p *printer) constantValue(value *ir.Attr, t *ir.Type) bool {
	p.char(' ')
	p.attr(value)
	if !needsType(value) {
		return value.Type() == t
	}
	p.colonType(t)
	return value.Kind() == ir.AttrArray || value.Kind() == ir.AttrDense || value.Kind() == ir.AttrSymbol
}

// spirv.Constant 1 : i32
// spirv.Constant [1 : i32] : !spirv.array<1 x i32>
func readConstant(r *reader) *ir.Op {
	r.addResults(r.constantValue())
	return r.create()
}

func printConstant(p *printer, op *ir.Op) bool { return p.constantValue(p.take("value"), op.Type()) }

// arith.constant {...} 1 : i32
func readArithConstant(r *reader) *ir.Op {
	r.attrDict()
	offset, value := r.Offset(), r.readAttr(nil)
	if ownType(value) == nil {
		r.failOp(offset, "invalid kind of attribute specified")
	}
	r.set("value", value)
	r.addResults(value.Type())
	return r.create()
}

func printArithConstant(p *printer, op *ir.Op) bool {
	value := p.take("value")
	p.attrDict()
	p.char(' ')
	p.attr(value)
	return ownType(value) == op.Type()
}

// spirv.GlobalConstant @name {...} = 1 : i32
func readGlobalConstant(r *reader) *ir.Op {
	r.symbolName()
	r.attrDict()
	r.expect('=', "")
	r.set("type", r.ctx.TypeAttr(r.constantValue()))
	return r.create()
}

func printGlobalConstant(p *printer, _ *ir.Op) bool {
	p.symbolName()
	value, typ := p.take("value"), p.take("type")
	p.attrDict()
	p.text(" =")
	return p.constantValue(value, typ.Type())
}

// spirv.SpecConstant @name spec_id(3) {...} = 1 : i32
func readSpecConstant(r *reader) *ir.Op {
	r.symbolName()
	if r.AcceptText("spec_id") {
		r.expect('(', "")
		r.set("spec_id", r.ctx.NumberAttr(r.ctx.Int(64, ir.Signless), r.integer(64)))
		r.expect(')', "")
	}
	r.attrDict()
	r.expect('=', "")
	r.set("default_value", r.readAttr(nil))
	return r.create()
}

func printSpecConstant(p *printer, op *ir.Op) bool {
	p.symbolName()
	if id := op.Attr("spec_id"); id.Kind() == ir.AttrInt {
		p.text(" spec_id(")
		p.buf = strconv.AppendUint(p.buf, p.take("spec_id").Bits(), 10)
		p.char(')')
	}
	value := p.take("default_value")
	p.attrDict()
	p.text(" = ")
	p.attr(value)
	return true
}

// spirv.SpecConstantComposite @name (@a, 1 : i32) {...} : vector<2xi32>
// spirv.EXT.SpecConstantCompositeReplicate has one part.
func readSpecComposite(r *reader) *ir.Op {
	r.symbolName()
	r.expect('(', "")
	switch {
	case r.draft.row.Opcode != spec.OpSpecConstantComposite:
		r.set("constituent", r.readAttr(nil))
	case r.Peek() == ')':
		r.set("constituents", r.ctx.ArrayAttr())
	default:
		r.set("constituents", r.attrList(0))
	}
	r.expect(')', "")
	r.attrDict()
	r.set("type", r.ctx.TypeAttr(r.colonType()))
	return r.create()
}

func printSpecComposite(p *printer, op *ir.Op) bool {
	p.symbolName()
	p.text(" (")
	if op.Opcode() == spec.OpSpecConstantComposite {
		p.attrList(p.take("constituents"))
	} else {
		p.attr(p.take("constituent"))
	}
	p.char(')')
	p.attrDictAndType()
	return true
}

// attrDictAndType ends an op at module scope that has its type in an attribute.
func (p *printer) attrDictAndType() {
	typ := p.take("type")
	p.attrDict()
	p.colonType(typ.Type())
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
	r.builder.Simple(dialect.Info(dialect.OpYield), nil, nil, wrapped.Result()).SetLoc(wrapped.Loc())
	r.builder.AtEnd(outer)
	r.attrDict()
	r.addResults(wrapped.Type())
	op := r.create()
	op.AddRegion(region)
	op.SetLoc(wrapped.Loc())
	return op
}

func printSpecOperation(p *printer, op *ir.Op) bool {
	if !hasPlainBody(op) || !p.isWrapper(op) {
		return false
	}
	own := slices.Clone(p.unprinted)
	p.text(" wraps ")
	p.generic(op.Body().First())
	p.dict(own)
	return true
}

// isWrapper reports whether op does nothing but yield the result of one op that has no name
// or location of its own.
func (p *printer) isWrapper(op *ir.Op) bool {
	wrapped, yield := op.Body().First(), op.Body().Last()
	if yield.Opcode() != dialect.OpYield || wrapped.Next() != yield || !hasShapeOf(opdef.Of(yield), yield) {
		return false
	}
	return yield.Attrs() == nil && yield.Operand(0) == wrapped.Result() && wrapped.NumResults() == 1 &&
		wrapped.Type() == op.Type() && wrapped.Region() == nil && len(wrapped.Edges()) == 0 && wrapped.Result().HasOneUse() &&
		!(p.keepNames && (wrapped.Result().Name() != "" || wrapped.Loc() != nil && wrapped.Loc() != op.Loc()))
}

// spirv.SpecConstantOp @name {...} : i32 {...}
func readGlobalSpecOperation(r *reader) *ir.Op {
	r.symbolName()
	r.attrDict()
	r.set("type", r.ctx.TypeAttr(r.colonType()))
	return r.body(r.create(), nil)
}

func printGlobalSpecOperation(p *printer, op *ir.Op) bool {
	p.symbolName()
	p.attrDictAndType()
	return p.body(op, entryUnsaid)
}
