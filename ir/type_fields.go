package ir

import "github.com/spvir/spvir/spec"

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
