package stream

import "github.com/spvir/spvir/spec"

// A Type is the instruction that declares a type. Types are equal with == if their ids are.
// Asked for a part that it lacks, it gives zero, or a type that does not exist.
type Type struct {
	*Inst
	m *Module
}

// Type returns the type that has an id.
func (m *Module) Type(id ID) Type { return Type{m.Def(id), m} }

// TypeOf returns the type of the value that has an id.
func (m *Module) TypeOf(value ID) Type { return m.Type(m.Def(value).Type) }

// DeclaresType reports whether an opcode's result is a type.
func DeclaresType(opcode spec.Opcode) bool {
	grammar := opcode.Instruction()
	return ResultWord(grammar) == UntypedResultWord && len(grammar.Name) > 4 && grammar.Name[:4] == "Type"
}

// IsBool is true of the scalar type alone, as are its like.
func (t Type) IsBool() bool { return t.Opcode == spec.OpTypeBool }

// IsInt is true of an integer type of either signedness.
func (t Type) IsInt() bool { return t.Opcode == spec.OpTypeInt }

// IsUnsigned is true of an integer type whose signedness is 0.
func (t Type) IsUnsigned() bool { return t.IsInt() && t.Arg(1) == 0 }

// IsFloat is true of a floating-point type in any encoding.
func (t Type) IsFloat() bool { return t.Opcode == spec.OpTypeFloat }

// IsScalar is true of a Boolean, integer or floating-point type.
func (t Type) IsScalar() bool { return t.IsBool() || t.IsInt() || t.IsFloat() }

// IsVector is true of a vector, be its length a literal or an id.
func (t Type) IsVector() bool {
	return t.Opcode == spec.OpTypeVector || t.Opcode == spec.OpTypeVectorIdEXT
}

// IsMatrix is true of a matrix that is not cooperative.
func (t Type) IsMatrix() bool { return t.Opcode == spec.OpTypeMatrix }

// IsCooperativeMatrix is true of Khronos's and NVIDIA's.
func (t Type) IsCooperativeMatrix() bool {
	return t.Opcode == spec.OpTypeCooperativeMatrixKHR || t.Opcode == spec.OpTypeCooperativeMatrixNV
}

// IsArray is true of runtime arrays too.
func (t Type) IsArray() bool {
	return t.Opcode == spec.OpTypeArray || t.Opcode == spec.OpTypeRuntimeArray
}

// IsStruct is true of a struct.
func (t Type) IsStruct() bool { return t.Opcode == spec.OpTypeStruct }

// IsPointer is true of untyped pointers too.
func (t Type) IsPointer() bool {
	return t.Opcode == spec.OpTypePointer || t.Opcode == spec.OpTypeUntypedPointerKHR
}

// part returns the type at an operand. One that is declared later counts only if it is a
// pointer, so that following parts other than pointees always ends.
func (t Type) part(i int) Type {
	if part := t.m.Type(t.ID(i)); part.At < t.At || part.IsPointer() {
		return part
	}
	return t.m.Type(0)
}

// Element returns what a vector, matrix, array or tensor is made of; of a matrix, that is a column.
func (t Type) Element() Type {
	switch t.Opcode {
	case spec.OpTypeVector, spec.OpTypeVectorIdEXT, spec.OpTypeMatrix, spec.OpTypeArray, spec.OpTypeRuntimeArray, spec.OpTypeNodePayloadArrayAMDX,
		spec.OpTypeCooperativeMatrixKHR, spec.OpTypeCooperativeMatrixNV, spec.OpTypeTensorARM:
		return t.part(0)
	}
	return t.m.Type(0)
}

// Component returns the scalar type of a vector or of any matrix; of another type, the type itself.
func (t Type) Component() Type {
	if t.IsMatrix() {
		t = t.Element()
	}
	if t.IsVector() || t.IsCooperativeMatrix() {
		return t.Element()
	}
	return t
}

// Width returns the bits of the type's Component, or 0 if that is no number.
func (t Type) Width() uint32 {
	if component := t.Component(); component.IsInt() || component.IsFloat() {
		return component.Arg(0)
	}
	return 0
}

// Count returns the length of a vector or array, the columns of a matrix, the members of a
// struct, and 1 for a scalar. It is not known for other types, nor if specializing can change it.
func (t Type) Count() (count uint64, known bool) {
	switch t.Opcode {
	case spec.OpTypeVector, spec.OpTypeMatrix:
		return uint64(t.Arg(1)), true
	case spec.OpTypeArray, spec.OpTypeVectorIdEXT:
		return t.m.Integer(t.ID(1))
	case spec.OpTypeStruct:
		return uint64(len(t.Args)), true
	}
	if t.IsScalar() {
		return 1, true
	}
	return 0, false
}

// Lanes returns the length of a vector, 0 if that is not known, and 1 for any other type.
func (t Type) Lanes() uint32 {
	if !t.IsVector() {
		return 1
	}
	count, _ := t.Count()
	return uint32(count)
}

// Member returns the type of a struct's member.
func (t Type) Member(i int) Type {
	if !t.IsStruct() {
		return t.m.Type(0)
	}
	return t.part(i)
}

// WithoutArrays returns the innermost element of arrays, or else the type itself.
func (t Type) WithoutArrays() Type {
	for t.IsArray() {
		t = t.Element()
	}
	return t
}

// Storage returns the storage class of a pointer type.
func (t Type) Storage() spec.StorageClass { return spec.StorageClass(t.Arg(0)) }

// Pointee returns what a typed pointer points to.
func (t Type) Pointee() Type {
	if t.Opcode != spec.OpTypePointer {
		return t.m.Type(0)
	}
	return t.m.Type(t.ID(1))
}

// IsVariable reports whether an instruction declares a variable, typed or not.
func (in *Inst) IsVariable() bool {
	return in.Opcode == spec.OpVariable || in.Opcode == spec.OpUntypedVariableKHR
}

// DataType returns the type of what a variable holds.
func (m *Module) DataType(variable *Inst) Type {
	if variable.Opcode == spec.OpUntypedVariableKHR {
		return m.Type(variable.ID(1))
	}
	return m.Type(variable.Type).Pointee()
}
