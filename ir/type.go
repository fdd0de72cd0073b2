package ir

import (
	"iter"
	"sync/atomic"

	"github.com/spvir/spvir/spec"
)

// TypeKind says what a [Type] is, and so which fields of its [TypeSpec] count.
type TypeKind uint8

// The kinds of type, each with its fields.
const (
	TypeInt          TypeKind = iota + 1 // Width, Sign; i1 is SPIR-V's bool
	TypeFloat                            // Width, Encoding if Encoded
	TypeNone                             // SPIR-V's void
	TypeVector                           // Elem, Shape
	TypeFunction                         // Inputs, Results
	TypePointer                          // Elem, Storage, Stride
	TypeArray                            // Elem, Len, Stride
	TypeRuntimeArray                     // Elem, Stride
	TypeStruct                           // Members, Name
	TypeMatrix                           // Elem (a column), Len
	TypeImage                            // Elem, Image
	TypeSampledImage                     // Elem
	TypeCoopMatrix                       // Elem, Coop
	TypeTensorARM                        // Elem, Shape (nil if unranked)
	TypeInstruction                      // Opcode, Params: any other OpType instruction
	TypeTensor                           // Elem, Shape: MLIR's tensor, the type of dense literals
	TypeForeign                          // Name is the spelling: index, memref<4xf32>, !llvm.ptr
)

// Signedness tells i32, si32 and ui32 apart. A binary knows only the first two.
type Signedness uint8

// The signednesses.
const (
	Signless Signedness = iota
	Signed
	Unsigned
)

// Dynamic is the extent, written "?", of a dimension that is not known.
const Dynamic = -1

// A Size is a number in a type: a literal, or the symbol of a specialization constant.
type Size struct {
	N      int64
	Symbol string
}

// Image holds the operands of OpTypeImage, as the specification numbers them.
type Image struct {
	Dim                                   spec.Dim
	Depth, Arrayed, Multisampled, Sampled uint32
	Format                                spec.ImageFormat
	Access                                spec.AccessQualifier
	HasAccess                             bool
}

// Coop holds the operands of a cooperative matrix type.
type Coop struct {
	Rows, Columns Size
	Scope, Use    Size // values of spec.Scope and spec.CooperativeMatrixUse
}

// A Decoration is one decoration with its operands.
type Decoration struct {
	Kind spec.Decoration
	Args []*Attr
}

// A Member is one member of a struct.
type Member struct {
	Type        *Type
	Name        string
	Offset      uint32
	HasOffset   bool // the same for all members; otherwise Offset is among the decorations
	Decorations []Decoration
}

// A TypeSpec describes a type. Fields that its kind does not use stay zero.
type TypeSpec struct {
	Kind     TypeKind
	Sign     Signedness
	Encoded  bool // a float that is not IEEE 754, such as bf16
	Width    int
	Encoding spec.FPEncoding
	Storage  spec.StorageClass
	Stride   uint32 // the ArrayStride decoration; 0 for none
	Opcode   spec.Opcode
	Elem     *Type
	Len      Size
	Shape    []int64
	Image    Image
	Coop     Coop
	Inputs   []*Type
	Results  []*Type
	Members  []Member
	Params   []*Attr // the operands of the instruction, in its order

	// Name is the identifier and debug name of a struct, or the spelling of a foreign type.
	Name string
	// Distinct, written #N, tells apart SPIR-V types that are otherwise the same.
	Distinct int
	// Decorations are those of a struct, an array, a pointer or a TypeInstruction.
	Decorations []Decoration
}

// A Type is the type of a value. Make one with the methods of [Context].
// The methods that test or classify a type accept nil.
type Type struct {
	spec    typeFields
	key     string // empty once a struct is redefined, so that no look-up finds it
	id      uint32
	depth   int32
	pending bool // an identified struct whose body is not set yet
	ctx     *Context

	vectors [3]atomic.Pointer[Type] // of 2 to 4 of this type: the verifier asks often
}

// Spec returns the description of t. Its slices are shared and must not be changed.
func (t *Type) Spec() TypeSpec { return t.spec.whole() }

// Context returns the context that owns t.
func (t *Type) Context() *Context { return t.ctx }

// ID returns a small number that is unique among the types of the context.
func (t *Type) ID() int { return int(t.id) }

// Depth returns how deeply types nest in t; a scalar has depth 1.
func (t *Type) Depth() int { return int(t.depth) }

// Kind returns the kind of t, or 0 for nil.
func (t *Type) Kind() TypeKind {
	if t == nil {
		return 0
	}
	return t.spec.Kind
}

// Width returns the bits of an integer or a float, and 0 for other types.
func (t *Type) Width() int { return t.spec.Width }

// Sign returns the signedness of an integer.
func (t *Type) Sign() Signedness { return t.spec.Sign }

// Elem returns the element, column, pointee, sampled type or image that t is made of, or nil.
func (t *Type) Elem() *Type { return t.spec.Elem }

// Storage returns the storage class of a pointer.
func (t *Type) Storage() spec.StorageClass { return t.spec.Storage }

// Stride returns the ArrayStride of an array or a pointer, or 0.
func (t *Type) Stride() uint32 { return t.spec.Stride }

// Shape returns the dimensions of a vector or a tensor.
func (t *Type) Shape() []int64 { return t.spec.Shape }

// Image returns the operands of an image type.
func (t *Type) Image() Image { return t.spec.Image }

// Coop returns the operands of a cooperative matrix type.
func (t *Type) Coop() Coop { return t.spec.Coop }

// Inputs returns the parameter types of a function type.
func (t *Type) Inputs() []*Type { return t.spec.Inputs }

// Results returns the result types of a function type.
func (t *Type) Results() []*Type { return t.spec.Results }

// Members returns the members of a struct.
func (t *Type) Members() []Member { return t.spec.Members }

// Name returns the name of a struct, or "".
func (t *Type) Name() string { return t.spec.Name }

// Opcode returns the instruction that declares a [TypeInstruction], and 0 for other types.
func (t *Type) Opcode() spec.Opcode { return t.spec.Opcode }

// Params returns the operands of a [TypeInstruction].
func (t *Type) Params() []*Attr { return t.spec.Params }

// Decorations returns the decorations of t itself, other than its stride.
func (t *Type) Decorations() []Decoration { return t.spec.Decorations }

// IsBool reports whether t is i1.
func (t *Type) IsBool() bool {
	return t.Kind() == TypeInt && t.spec.Width == 1 && t.spec.Sign == Signless
}

// IsInt reports whether t is an integer other than i1. ui1 and si1 are integers of one bit.
func (t *Type) IsInt() bool { return t.Kind() == TypeInt && !t.IsBool() }

// IsFloat reports whether t is a float.
func (t *Type) IsFloat() bool { return t.Kind() == TypeFloat }

// IsEncoded reports whether t is a float that is not IEEE 754, such as bf16.
func (t *Type) IsEncoded() bool { return t.IsFloat() && t.spec.Encoded }

// IsScalar reports whether t is a bool, an integer or a float.
func (t *Type) IsScalar() bool { return t.Kind() == TypeInt || t.Kind() == TypeFloat }

// Scalar returns the component type of a vector, and any other type as it is.
func (t *Type) Scalar() *Type {
	if t.Kind() == TypeVector {
		return t.spec.Elem
	}
	return t
}

// Len returns how many components, columns, elements or members t has. It is 1 for a
// scalar, and -1 where a literal does not say or the question does not apply.
func (t *Type) Len() int64 {
	switch t.Kind() {
	case TypeInt, TypeFloat:
		return 1
	case TypeStruct:
		return int64(len(t.spec.Members))
	case TypeArray, TypeMatrix:
		if t.spec.Len.Symbol == "" {
			return t.spec.Len.N
		}
	case TypeVector, TypeTensor, TypeTensorARM:
		return product(t.spec.Shape)
	}
	return -1
}

// product saturates far below overflow, and is -1 for an unranked or dynamic shape.
func product(shape []int64) int64 {
	const most = 1 << 62
	if shape == nil {
		return -1
	}
	count := int64(1)
	for _, extent := range shape {
		switch {
		case extent < 0:
			return -1
		case extent > 0 && count > most/extent:
			count = most
		default:
			count *= extent
		}
	}
	return count
}

// At returns the type of the part of a composite at index, or nil if there is none.
func (t *Type) At(index int64) *Type {
	if count := t.Len(); index < 0 || count >= 0 && index >= count {
		return nil
	}
	switch t.Kind() {
	case TypeStruct:
		return t.spec.Members[index].Type
	case TypeVector, TypeArray, TypeRuntimeArray, TypeMatrix, TypeCoopMatrix, TypeTensorARM:
		return t.spec.Elem
	}
	return nil
}

// Parts yields the types that t names directly. Structs can make these a cycle.
func (t *Type) Parts() iter.Seq[*Type] {
	return func(yield func(*Type) bool) { t.spec.parts(yield) } // unlike a method value, this is inlined
}

func (s *typeFields) parts(yield func(*Type) bool) {
	if s.Elem != nil && !yield(s.Elem) {
		return
	}
	for _, list := range [...][]*Type{s.Inputs, s.Results} {
		for _, part := range list {
			if !yield(part) {
				return
			}
		}
	}
	for i := range s.Members {
		if !yield(s.Members[i].Type) {
			return
		}
	}
	for _, param := range s.Params {
		if param.Kind() == AttrType && !yield(param.Type()) {
			return
		}
	}
}

// Symbols yields the symbols that t itself names, leaving out those of its parts.
func (t *Type) Symbols() iter.Seq[string] { return t.spec.symbols }

func (s *typeFields) symbols(yield func(string) bool) {
	for _, size := range [...]Size{s.Len, s.Coop.Rows, s.Coop.Columns, s.Coop.Scope, s.Coop.Use} {
		if size.Symbol != "" && !yield(size.Symbol) {
			return
		}
	}
	inAttrs := func(attrs []*Attr) bool {
		for _, attr := range attrs {
			if !attr.symbols(yield) {
				return false
			}
		}
		return true
	}
	inDecorations := func(decorations []Decoration) bool {
		for _, decoration := range decorations {
			if !inAttrs(decoration.Args) {
				return false
			}
		}
		return true
	}
	more := inAttrs(s.Params) && inDecorations(s.Decorations)
	for i := 0; more && i < len(s.Members); i++ {
		more = inDecorations(s.Members[i].Decorations)
	}
}
