package print

import (
	"slices"
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

func (p *printer) constantValue(value *ir.Attr, t *ir.Type) bool {
	p.char(' ')
	p.attr(value)
	if !conventions.NeedsType(value) {
		return value.Type() == t
	}
	p.colonType(t)
	return value.Kind() == ir.AttrArray || value.Kind() == ir.AttrSymbol || value.Type() != nil
}

func printConstant(p *printer, op *ir.Op) bool { return p.constantValue(p.take("value"), op.Type()) }

func printArithConstant(p *printer, op *ir.Op) bool {
	value := p.take("value")
	p.attrDict()
	p.char(' ')
	p.attr(value)
	return conventions.OwnType(value) == op.Type()
}

func printGlobalConstant(p *printer, _ *ir.Op) bool {
	p.symbolName()
	value, typ := p.take("value"), p.take("type")
	p.attrDict()
	p.text(" =")
	return p.constantValue(value, typ.Type())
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

func printSpecOperation(p *printer, op *ir.Op) bool {
	if !conventions.HasPlainBody(op) || !p.isWrapper(op) {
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
	if yield.Opcode() != opdef.OpYield || wrapped.Next() != yield || !hasShapeOf(opdef.Of(yield), yield) {
		return false
	}
	return yield.Attrs() == nil && yield.Operand(0) == wrapped.Result() && wrapped.NumResults() == 1 &&
		wrapped.Type() == op.Type() && wrapped.Region() == nil && len(wrapped.Edges()) == 0 && wrapped.Result().HasOneUse() &&
		!(p.keepNames && (wrapped.Result().Name() != "" || wrapped.Loc() != nil && wrapped.Loc() != op.Loc()))
}

func printGlobalSpecOperation(p *printer, op *ir.Op) bool {
	p.symbolName()
	p.attrDictAndType()
	return p.body(op, entryUnsaid)
}
