package opdef

import (
	"github.com/spvir/spvir/ir"
)

// TouchesUnmodelledType reports whether op works on a type that the rows' rules do not
// know, such as an untyped pointer or a vector whose length is an id. They cannot judge it.
func TouchesUnmodelledType(op *ir.Op) bool {
	for _, operand := range op.Operands() {
		if IsUnmodelled(operand.Type()) {
			return true
		}
	}
	return IsUnmodelled(op.Type())
}

// IsUnmodelled looks through pointers, arrays and the like, but not into structs.
func IsUnmodelled(t *ir.Type) bool {
	for ; t != nil; t = t.Elem() {
		if t.Kind() == ir.TypeInstruction && len(t.Params()) > 0 {
			return true
		}
	}
	return false
}

// UnmodelledComponent returns what an index picks in such a type, or nil if it holds nothing.
func UnmodelledComponent(t *ir.Type) *ir.Type {
	if params := t.Params(); len(params) > 0 && params[0].Kind() == ir.AttrType {
		return params[0].Type()
	}
	return nil
}
