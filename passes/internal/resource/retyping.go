package resource

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// A retyping holds the new pointee of each pointer into a variable.
type retyping map[*ir.Value]*ir.Type

func (r retyping) planVariable(variable *ir.Op, addresses []*ir.Op, pointee *ir.Type) bool {
	for _, address := range addresses {
		if !r.plan(address.Result(), pointee) {
			return false
		}
	}
	return variable.Attr("initializer") == nil
}

// plan reports whether every user of pointer can follow it to a new pointee.
func (r retyping) plan(pointer *ir.Value, pointee *ir.Type) bool {
	if pointer.Type().Elem() == pointee {
		return true
	}
	r[pointer] = pointee
	for use := range pointer.Uses() {
		switch user := use.Op(); user.Opcode() {
		case spec.OpArrayLength:
		case spec.OpAccessChain, spec.OpInBoundsAccessChain:
			if part := selectedPart(user, pointee); part == nil || walk.InSpecConstantOp(user) || !r.plan(user.Result(), part) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func (r retyping) apply() {
	for pointer, pointee := range r {
		pointer.SetType(pointingTo(pointer.Type(), pointee))
	}
}

// selectedPart returns the part of t that an access chain selects, or nil if that is not plain to see.
func selectedPart(chain *ir.Op, t *ir.Type) *ir.Type {
	for i := 1; i < chain.NumOperands() && t != nil; i++ {
		switch index := chain.Operand(i).Op(); {
		case t.Kind() != ir.TypeStruct:
			t = t.Elem()
		case index.Opcode() == spec.OpConstant:
			t = t.At(index.Attr("value").Int())
		default:
			return nil
		}
	}
	return t
}

func pointingTo(pointer, pointee *ir.Type) *ir.Type {
	changed := pointer.Spec()
	changed.Elem = pointee
	return pointer.Context().Type(changed)
}

// addressesOf returns the addressof ops that name a variable.
func addressesOf(uses *symbols.Uses, variable *ir.Op) (addresses []*ir.Op) {
	for _, use := range uses.Of(variable) {
		if use.Op.Opcode() == dialect.OpAddressOf {
			addresses = append(addresses, use.Op)
		}
	}
	return addresses
}
