package ir

import (
	"cmp"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/spvir/spvir/spec"
)

// typeFields is a [TypeSpec] as a type keeps it, in less than half the memory.
type typeFields struct {
	Kind        TypeKind
	Sign        Signedness
	Encoded     bool
	Encoding    spec.FPEncoding
	Storage     spec.StorageClass
	Stride      uint32
	Opcode      spec.Opcode
	Width       int
	Elem        *Type
	Len         Size
	Shape       []int64
	Members     []Member
	Name        string
	Distinct    int
	Decorations []Decoration
	*rareFields // never nil
}

// rareFields are those that the numerous kinds of type do not have.
type rareFields struct {
	Image           Image
	Coop            Coop
	Inputs, Results []*Type
	Params          []*Attr
}

var noRareFields rareFields

func (s *TypeSpec) fields() typeFields {
	rare := &noRareFields
	if s.Inputs != nil || s.Results != nil || s.Params != nil || s.Image != (Image{}) || s.Coop != (Coop{}) {
		rare = &rareFields{s.Image, s.Coop, s.Inputs, s.Results, s.Params}
	}
	return typeFields{s.Kind, s.Sign, s.Encoded, s.Encoding, s.Storage, s.Stride, s.Opcode, s.Width, s.Elem, s.Len,
		s.Shape, s.Members, s.Name, s.Distinct, s.Decorations, rare}
}

func structFields(name string, distinct int) typeFields {
	return typeFields{Kind: TypeStruct, Name: name, Distinct: distinct, rareFields: &noRareFields}
}

func (s *typeFields) whole() TypeSpec {
	return TypeSpec{Kind: s.Kind, Sign: s.Sign, Encoded: s.Encoded, Width: s.Width, Encoding: s.Encoding, Storage: s.Storage,
		Stride: s.Stride, Opcode: s.Opcode, Elem: s.Elem, Len: s.Len, Shape: s.Shape, Image: s.Image, Coop: s.Coop, Inputs: s.Inputs,
		Results: s.Results, Members: s.Members, Params: s.Params, Name: s.Name, Distinct: s.Distinct, Decorations: s.Decorations}
}

// Type returns the type that s describes, and may keep the slices of s. A struct with a
// Name or a Distinct number is identified by these alone: see [Context.IdentifiedStruct].
func (c *Context) Type(s TypeSpec) *Type { return c.typeWith(s.fields()) }

func (c *Context) typeWith(s typeFields) *Type {
	if s.identified() {
		t := c.IdentifiedStruct(s.Name, s.Distinct)
		_ = t.SetBody(s.Members, s.Decorations) // the first body stays
		return t
	}
	s.sortDecorations()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.internType(&s)
}

func (c *Context) internType(s *typeFields) *Type {
	c.key = s.appendKey(c.key[:0])
	hash := uint32(maphash.Bytes(textSeed, c.key))
	t := c.types.Find(hash, func(t *Type) bool { return t.key == string(c.key) })
	if t == nil {
		t = &c.typeMemory.take(1)[0]
		t.spec, t.key, t.ctx, t.id, t.pending = *s, string(c.key), c, uint32(len(c.types.All)), s.identified()
		c.types.Add(hash, t)
		t.measure()
	}
	return t
}

func (t *Type) measure() {
	depth := int32(0)
	for part := range t.spec.parts {
		depth = max(depth, part.depth)
	}
	t.depth = depth + 1
	for range t.spec.symbols {
		t.ctx.typesUseSymbols.Store(true)
	}
}

func (s *typeFields) identified() bool {
	return s.Kind == TypeStruct && (s.Name != "" || s.Distinct != 0)
}

// IdentifiedStruct returns the struct with the given name and number, which need not
// have a body yet: that is how a struct comes to point to itself.
func (c *Context) IdentifiedStruct(name string, distinct int) *Type {
	s := structFields(name, distinct)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.internType(&s)
}

// IsIdentified reports whether t is a struct with a name or a number.
func (t *Type) IsIdentified() bool { return t != nil && t.spec.identified() }

// HasBody is false only for an identified struct before [Type.SetBody].
func (t *Type) HasBody() bool {
	t.ctx.mu.Lock()
	defer t.ctx.mu.Unlock()
	return !t.pending
}

// SetBody gives an identified struct its members. Setting the same body again is fine.
// As in MLIR, such a struct keeps its decorations in the order given.
func (t *Type) SetBody(members []Member, decorations []Decoration) error {
	body := structFields(t.spec.Name, t.spec.Distinct)
	body.Members, body.Decorations = members, decorations
	t.ctx.mu.Lock()
	defer t.ctx.mu.Unlock()
	if t.pending {
		t.spec.Members, t.spec.Decorations, t.pending = body.Members, body.Decorations, false
		t.measure()
	} else if string(body.appendKey(nil)) != string(t.spec.appendKey(nil)) {
		return errors.New("the struct already has other members")
	}
	return nil
}

// sortDecorations makes their order insignificant, as it is in a binary.
func (s *typeFields) sortDecorations() {
	byKind := func(a, b Decoration) int { return cmp.Compare(a.Kind, b.Kind) }
	slices.SortStableFunc(s.Decorations, byKind)
	for i := range s.Members {
		slices.SortStableFunc(s.Members[i].Decorations, byKind)
	}
}

// typeKey builds a string that differs for any two descriptions.
type typeKey []byte

func (k *typeKey) numbers(numbers ...int64) {
	for _, n := range numbers {
		*k = binary.AppendVarint(*k, n)
	}
}

func (k *typeKey) text(s string) {
	k.numbers(int64(len(s)))
	*k = append(*k, s...)
}

func (k *typeKey) attrs(attrs []*Attr) {
	k.numbers(int64(len(attrs)))
	for _, attr := range attrs {
		k.numbers(int64(attr.id))
	}
}

func (k *typeKey) decorations(decorations []Decoration) {
	k.numbers(int64(len(decorations)))
	for _, decoration := range decorations {
		k.numbers(int64(decoration.Kind))
		k.attrs(decoration.Args)
	}
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func (s *typeFields) appendKey(dst []byte) []byte {
	key := typeKey(dst)
	key.numbers(int64(s.Kind), int64(s.Sign), flag(s.Encoded), int64(s.Width), int64(s.Encoding), int64(s.Storage),
		int64(s.Stride), int64(s.Opcode), int64(s.Distinct), s.Len.N, flag(s.Shape == nil), int64(len(s.Shape)),
		int64(len(s.Inputs)), int64(len(s.Results)), int64(len(s.Members)), flag(s.Elem == nil))
	key.numbers(s.Shape...)
	key.text(s.Len.Symbol)
	key.text(s.Name)
	key.attrs(s.Params)
	key.decorations(s.Decorations)
	switch s.Kind {
	case TypeImage:
		image := s.Image
		key.numbers(int64(image.Dim), int64(image.Depth), int64(image.Arrayed), int64(image.Multisampled),
			int64(image.Sampled), int64(image.Format), int64(image.Access), flag(image.HasAccess))
	case TypeCoopMatrix:
		for _, size := range [...]Size{s.Coop.Rows, s.Coop.Columns, s.Coop.Scope, s.Coop.Use} {
			key.numbers(size.N)
			key.text(size.Symbol)
		}
	}
	for i := range s.Members {
		member := &s.Members[i]
		key.numbers(int64(member.Offset), flag(member.HasOffset))
		key.text(member.Name)
		key.decorations(member.Decorations)
	}
	for part := range s.parts {
		key.numbers(int64(part.id))
	}
	return key
}

// cached spares the commonest types the lock and the look-up.
func cached(slot *atomic.Pointer[Type], build func() *Type) *Type {
	t := slot.Load()
	if t == nil {
		t = build()
		slot.Store(t)
	}
	return t
}

func widthSlot(width int) (slot int, ok bool) {
	return bits.TrailingZeros(uint(width)), width > 0 && width <= 64 && width&(width-1) == 0
}

// Int returns an integer type.
func (c *Context) Int(width int, sign Signedness) *Type {
	build := func() *Type { return c.Type(TypeSpec{Kind: TypeInt, Width: width, Sign: sign}) }
	if slot, ok := widthSlot(width); ok && sign <= Unsigned {
		return cached(&c.ints[slot][sign], build)
	}
	return build()
}

// Bool returns i1.
func (c *Context) Bool() *Type { return c.Int(1, Signless) }

// I32 returns i32.
func (c *Context) I32() *Type { return c.Int(32, Signless) }

// Float returns an IEEE 754 type.
func (c *Context) Float(width int) *Type {
	build := func() *Type { return c.Type(TypeSpec{Kind: TypeFloat, Width: width}) }
	if slot, ok := widthSlot(width); ok {
		return cached(&c.floats[slot], build)
	}
	return build()
}

// None returns the type that stands for void.
func (c *Context) None() *Type { return c.Type(TypeSpec{Kind: TypeNone}) }

// Vector returns a vector of length components.
func (c *Context) Vector(component *Type, length int64) *Type {
	build := func() *Type { return c.Type(TypeSpec{Kind: TypeVector, Elem: component, Shape: []int64{length}}) }
	if length >= 2 && length <= 4 {
		return cached(&component.vectors[length-2], build)
	}
	return build()
}

// Pointer returns an undecorated pointer type.
func (c *Context) Pointer(pointee *Type, storage spec.StorageClass) *Type {
	return c.Type(TypeSpec{Kind: TypePointer, Elem: pointee, Storage: storage})
}

// Array returns an array type; a stride of 0 is none.
func (c *Context) Array(element *Type, length int64, stride uint32) *Type {
	return c.Type(TypeSpec{Kind: TypeArray, Elem: element, Len: Size{N: length}, Stride: stride})
}

// Function returns a function type.
func (c *Context) Function(inputs, results []*Type) *Type {
	return c.Type(TypeSpec{Kind: TypeFunction, Inputs: slices.Clone(inputs), Results: slices.Clone(results)})
}

// RedefineStruct is [Context.IdentifiedStruct], but always returns a new struct without a body.
// One that had this name and number before must no longer be used.
func (c *Context) RedefineStruct(name string, distinct int) *Type {
	s := structFields(name, distinct)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.internType(&s).key = ""
	return c.internType(&s)
}
