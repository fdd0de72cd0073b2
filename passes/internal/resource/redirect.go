package resource

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// longestVector is the most components that need no further capability.
const longestVector = 4

// obstacle returns an op that keeps the uses of b from moving to kept, or nil.
func (u *unifier) obstacle(b, kept buffer) *ir.Op {
	for _, use := range u.uses.Of(b.variable) {
		if use.Op.Opcode() != dialect.OpAddressOf && use.Op.Opcode() != spec.OpEntryPoint {
			return b.variable
		}
	}
	if dialect.SymbolType(b.variable) == dialect.SymbolType(kept.variable) {
		return nil
	}
	for _, address := range addressesOf(u.uses, b.variable) {
		for use := range address.Result().Uses() {
			chain := use.Op()
			if chain.Opcode() != spec.OpAccessChain || chain.NumOperands() != 3 || chain.Operand(2).Type().Width() < 32 || walk.InSpecConstantOp(chain) {
				return chain
			}
			for access := range chain.Result().Uses() {
				if !canMove(access.Op(), b, kept) {
					return access.Op()
				}
			}
		}
	}
	return nil
}

func canMove(access *ir.Op, b, kept buffer) bool {
	switch units := b.unitsIn(kept); access.Opcode() {
	case spec.OpStore:
		return units == 1 && access.Operand(1).Type() == b.element
	case spec.OpLoad:
		unit := b.unitIn(kept)
		return units == 1 || access.Attr("alignment") == nil && (castsByUnit(unit, b.element) || units*unit.Len() <= longestVector)
	}
	return false
}

// castsByUnit reports whether each unit holds whole components of an element.
func castsByUnit(unit, element *ir.Type) bool {
	return element.Kind() == ir.TypeVector && bytesOf(unit)%bytesOf(element.Scalar()) == 0
}

// redirect moves the uses of b to kept, and erases b.
func (u *unifier) redirect(b, kept buffer) {
	symbol, t := u.Context.SymbolAttr(kept.variable.SymbolName()), dialect.SymbolType(kept.variable)
	for _, address := range addressesOf(u.uses, b.variable) {
		address.SetAttr(u.Context, "variable", symbol)
		if address.Type() == t {
			continue
		}
		address.Result().SetType(t)
		for _, use := range slices.Collect(address.Result().Uses()) {
			u.redirectChain(use.Op(), b, kept)
		}
	}
	u.successors[u.Context.SymbolAttr(b.variable.SymbolName())] = symbol
	b.variable.Erase()
}

func (u *unifier) redirectChain(chain *ir.Op, b, kept buffer) {
	u.At(chain)
	operands, index, unit := chain.AppendOperands(nil), chain.Operand(2), b.unitIn(kept)
	if unit != kept.element {
		perVector := u.Splat(index.Type(), uint64(bytesOf(kept.element)/bytesOf(b.element)))
		operands = append(operands[:2], u.Binary(spec.OpSDiv, index, perVector), u.Binary(spec.OpSMod, index, perVector))
	} else if units := b.unitsIn(kept); units > 1 {
		operands[2] = u.Binary(spec.OpIMul, index, u.Splat(index.Type(), uint64(units)))
	}
	chain.SetOperands(operands)
	chain.Result().SetType(u.Context.Pointer(unit, chain.Type().Storage()))
	if unit == b.element {
		return
	}
	for _, use := range slices.Collect(chain.Result().Uses()) {
		access := use.Op()
		if u.At(access); access.Opcode() == spec.OpStore {
			access.SetOperand(1, u.cast(access.Operand(1), unit))
		} else {
			edit.Supplant(access, u.assemble(u.loadUnits(access, b.unitsIn(kept)), b.element))
		}
	}
}

// loadUnits repeats a load at count successive places, the first of which its access chain points to.
func (u *unifier) loadUnits(load *ir.Op, count int64) []*ir.Value {
	pointer, chain := load.Operand(0), load.Operand(0).Op()
	units := make([]*ir.Value, count)
	for i := range units {
		if i > 0 {
			operands := pointer.Op().AppendOperands(nil)
			last := &operands[len(operands)-1]
			*last = u.Binary(spec.OpIAdd, *last, u.Splat((*last).Type(), 1))
			pointer = u.Simple(chain.Info(), chain.Type(), chain.Attrs(), operands...).Result()
		}
		units[i] = u.Simple(load.Info(), chain.Type().Elem(), load.Attrs(), pointer).Result()
	}
	return units
}

// assemble makes an element from the units that hold its bytes.
func (u *unifier) assemble(units []*ir.Value, element *ir.Type) *ir.Value {
	unit := units[0].Type()
	switch {
	case len(units) == 1:
		return u.cast(units[0], element)
	case !castsByUnit(unit, element):
		whole := u.Context.Vector(unit.Scalar(), int64(len(units))*unit.Len())
		return u.cast(u.Op(spec.OpCompositeConstruct, whole, units...), element)
	}
	piece := element.Scalar()
	if length := bytesOf(unit) / bytesOf(piece); length > 1 {
		piece = u.Context.Vector(piece, length)
	}
	for i := range units {
		units[i] = u.cast(units[i], piece)
	}
	return u.Op(spec.OpCompositeConstruct, element, units...)
}

func (u *unifier) cast(v *ir.Value, t *ir.Type) *ir.Value {
	if v.Type() == t {
		return v
	}
	return u.Op(spec.OpBitcast, t, v)
}
