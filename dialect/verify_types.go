package dialect

import (
	"fmt"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// touchesUnmodelledType reports whether op works on a type that the rows' rules do not
// know, such as an untyped pointer or a vector whose length is an id. They cannot judge it.
func touchesUnmodelledType(op *ir.Op) bool {
	for _, operand := range op.Operands() {
		if isUnmodelled(operand.Type()) {
			return true
		}
	}
	return isUnmodelled(op.Type())
}

// isUnmodelled looks through pointers, arrays and the like, but not into structs.
func isUnmodelled(t *ir.Type) bool {
	for ; t != nil; t = t.Elem() {
		if t.Kind() == ir.TypeInstruction && len(t.Params()) > 0 {
			return true
		}
	}
	return false
}

// unmodelledComponent returns what an index picks in such a type, or nil if it holds nothing.
func unmodelledComponent(t *ir.Type) *ir.Type {
	if params := t.Params(); len(params) > 0 && params[0].Kind() == ir.AttrType {
		return params[0].Type()
	}
	return nil
}

// checkTypeSymbols checks the symbols inside the types that op brings in.
func (v *verifier) checkTypeSymbols(op *ir.Op) error {
	if v.typesSeen == nil {
		v.typesSeen = map[*ir.Type]bool{}
	}
	pending := append(make([]*ir.Type, 0, 8), op.Type())
	for _, entry := range op.Attrs().Entries() {
		pending = append(pending, entry.Value.Type())
	}
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if t == nil || v.typesSeen[t] {
			continue
		}
		v.typesSeen[t] = true
		for symbol := range t.Symbols() {
			if err := checkTypeSymbol(t, symbol, v.scope.Symbols[symbol]); err != nil {
				return err
			}
		}
		for part := range t.Parts() {
			pending = append(pending, part)
		}
	}
	return nil
}

func checkTypeSymbol(t *ir.Type, symbol string, definition *ir.Op) error {
	switch {
	case definition == nil:
		return fmt.Errorf("has a type that uses @%s, which is not defined", symbol)
	case t.Kind() == ir.TypeArray && t.Spec().Len.Symbol == symbol && !SymbolType(definition).IsInt():
		return fmt.Errorf("has an array whose length @%s is not an integer constant", symbol)
	case definition.Opcode() == spec.OpFunction:
		return fmt.Errorf("has a type that uses the function @%s", symbol)
	}
	return nil
}
