package dead

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// volatility holds the global variables of which any part is decorated Volatile or Coherent.
type volatility map[string]bool

func findVolatile(module *ir.Op) volatility {
	found := volatility{}
	for op := range module.Body().Ops() {
		if opdef.IsGlobalVariable(op) && (saysVolatile(op.Attrs()) || holdsVolatile(opdef.SymbolType(op).Elem(), 0)) {
			found[op.SymbolName()] = true
		}
	}
	return found
}

func saysVolatile(dict *ir.Attr) bool {
	return dict.Get("volatile") != nil || dict.Get("coherent") != nil
}

func holdsVolatile(t *ir.Type, depth int) bool {
	const deepest = 8
	switch t.Kind() {
	case ir.TypeArray, ir.TypeRuntimeArray:
		return holdsVolatile(t.Elem(), depth)
	case ir.TypeStruct:
		return depth > deepest || slices.ContainsFunc(t.Members(), func(m ir.Member) bool {
			return holdsVolatile(m.Type, depth+1) || slices.ContainsFunc(m.Decorations, func(d ir.Decoration) bool {
				return d.Kind == spec.DecorationVolatile || d.Kind == spec.DecorationCoherent
			})
		})
	}
	return false
}

// reaches reports whether an access through a pointer may be one that must stay.
func (v volatility) reaches(pointer *ir.Value) bool {
	switch base := baseOf(pointer); base.Op().Opcode() {
	case dialect.OpAddressOf:
		return v[base.Op().Attr("variable").Text()]
	case spec.OpVariable:
		return saysVolatile(base.Op().Attrs())
	default:
		return true
	}
}

// baseOf returns the pointer that another is derived from by access chains.
func baseOf(pointer *ir.Value) *ir.Value {
	const longest = 64 // code that never runs may derive one from itself
	for i := 0; i < longest && derivesPointer(pointer.Op()); i++ {
		pointer = pointer.Op().Operand(0)
	}
	return pointer
}

func derivesPointer(op *ir.Op) bool {
	code := op.Opcode()
	return code == spec.OpAccessChain || code == spec.OpInBoundsAccessChain || code == spec.OpCopyObject
}
