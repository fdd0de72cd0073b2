package edit

import (
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Allowed says what a module's requires let a pass write. With none stated, it assumes a shader of version 1.0.
type Allowed struct {
	// Structured says that control flow must obey the rules of constructs, as in a shader.
	Structured bool
	// SelectsComposites says that one condition may choose between more than scalars.
	SelectsComposites bool

	declared *availability.Env // nil if nothing is stated
}

// AllowedIn returns what may be written in a spirv.module.
func AllowedIn(module *ir.Op) Allowed {
	requires, stated := availability.Requires(module)
	if !stated {
		return Allowed{Structured: true}
	}
	declared := availability.Declared(requires)
	return Allowed{declared.Has(spec.CapabilityShader), requires.Version >= spec.V1_4, declared}
}

// Chooses reports whether a phi may have type t. Handles and logical pointers may
// not be chosen, nor narrow numbers that the module can only load and store.
func (a Allowed) Chooses(t *ir.Type) bool {
	const mostParts = 1024 // shared parts can make a type exponential
	pending := []*ir.Type{t}
	for i := 0; i < len(pending); i++ {
		switch t := pending[i]; t.Kind() {
		case ir.TypeVector, ir.TypeMatrix, ir.TypeArray:
			pending = append(pending, t.Elem())
		case ir.TypeStruct:
			for _, member := range t.Members() {
				pending = append(pending, member.Type)
			}
		default:
			if !a.choosesLeaf(t) {
				return false
			}
		}
		if len(pending) > mostParts {
			return false
		}
	}
	return true
}

func (a Allowed) choosesLeaf(t *ir.Type) bool {
	switch width := t.Width(); {
	case t.Kind() == ir.TypePointer:
		return !a.Structured || t.Storage() == spec.StorageClassPhysicalStorageBuffer
	case t.Kind() == ir.TypeCoopMatrix:
		return true
	case !t.IsScalar() || t.IsEncoded():
		return false
	case a.declared == nil || width != 8 && width != 16:
		return true
	case t.IsFloat():
		return a.declared.Has(spec.CapabilityFloat16)
	case width == 8:
		return a.declared.Has(spec.CapabilityInt8)
	}
	return a.declared.Has(spec.CapabilityInt16)
}
