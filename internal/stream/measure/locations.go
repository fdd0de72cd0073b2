package measure

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Locations returns how many locations a type takes in a stage's inputs or outputs.
func (ts *Types) Locations(t stream.Type) uint64 {
	switch {
	case t.IsArray() || t.IsStruct():
		return ts.of(t).locations
	case t.IsMatrix():
		return product(uint64(t.Arg(1)), (ts.Components(t.Element())+3)/4)
	}
	return (ts.Components(t) + 3) / 4
}

// Components returns how many of a location's four components a scalar, vector or pointer takes; 0 for other types.
func (ts *Types) Components(t stream.Type) uint64 {
	each := uint64(1)
	if ts.scalarSize(t) == 8 {
		each = 2
	}
	switch {
	case t.IsVector():
		return product(ts.Length(t), each)
	case t.IsScalar() || t.IsPointer():
		return each
	}
	return 0
}

// IsArrayed reports whether a stage sees an input or output as an array with an element for each vertex or primitive.
func IsArrayed(m *stream.Module, model spec.ExecutionModel, variable *stream.Inst) bool {
	input := spec.StorageClass(variable.Arg(0)) == spec.StorageClassInput
	switch model {
	case spec.ExecutionModelTessellationControl:
		return !m.Has(variable.Result, spec.DecorationPatch)
	case spec.ExecutionModelTessellationEvaluation:
		return input && !m.Has(variable.Result, spec.DecorationPatch)
	case spec.ExecutionModelGeometry:
		return input
	case spec.ExecutionModelFragment:
		return input && m.Has(variable.Result, spec.DecorationPerVertexKHR)
	case spec.ExecutionModelMeshNV, spec.ExecutionModelMeshEXT:
		return !input && !m.Has(variable.Result, spec.DecorationPerTaskNV)
	}
	return false
}

// InterfaceType returns the type that gives an input or output its locations: its own, less the array of [IsArrayed].
func InterfaceType(m *stream.Module, model spec.ExecutionModel, variable *stream.Inst) stream.Type {
	t := m.DataType(variable)
	if t.IsArray() && IsArrayed(m, model, variable) {
		return t.Element()
	}
	return t
}
