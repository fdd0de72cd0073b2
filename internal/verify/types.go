package verify

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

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
	case t.Kind() == ir.TypeArray && t.Spec().Len.Symbol == symbol && !opdef.SymbolType(definition).IsInt():
		return fmt.Errorf("has an array whose length @%s is not an integer constant", symbol)
	case definition.Opcode() == spec.OpFunction:
		return fmt.Errorf("has a type that uses the function @%s", symbol)
	}
	return nil
}
