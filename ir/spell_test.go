package ir

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/spec"
)

func TestStringIsBounded(t *testing.T) {
	c := NewContext()
	typ, attr := c.I32(), c.I32Attr(7)
	for range 60 {
		typ = c.Type(TypeSpec{Kind: TypeStruct, Members: []Member{{Type: typ}, {Type: typ}}})
		attr = c.ArrayAttr(attr, attr)
	}
	for text, start := range map[string]string{typ.String(): "!spirv.struct<(!spirv.struct<(", attr.String(): "[[["} {
		if len(text) != messageSpelling+len("...") || !strings.HasPrefix(text, start) {
			t.Errorf("got %s", text)
		}
	}
	if !new(Speller).IsLonger(typ, 1000) {
		t.Error("the type is not long")
	}
}

func TestAliases(t *testing.T) {
	c := NewContext()
	node := c.IdentifiedStruct("Node", 2)
	next := c.Pointer(node, spec.StorageClassGeneric)
	if err := node.SetBody([]Member{{Type: next, Name: "next"}, {Type: c.Float(16)}}, nil); err != nil {
		t.Fatal(err)
	}
	file := c.FileLocation("a.frag", 3, 4)
	named := c.Location(LocationName, "x", file)
	s := Speller{
		TypeAlias:     func(t *Type) string { return map[*Type]string{c.Float(16): "!half"}[t] },
		LocationAlias: func(a *Attr) string { return map[*Attr]string{file: "#file", named: "#named"}[a] },
	}
	for _, test := range [][2]string{
		{string(s.AppendType([]byte("a "), c.Float(16))), "a !half"},
		{string(s.AppendType([]byte("again "), c.Float(16))), "again !half"},
		{string(s.AppendDefinition(nil, c.Float(16))), "f16"},
		{string(s.AppendType(nil, node)), "!spirv.struct<Node#2, (next: !spirv.ptr<!spirv.struct<Node#2>, Generic>, !half)>"},
		{string(s.AppendReference(nil, node)), "!spirv.struct<Node#2>"},
		{string(s.AppendAttr(nil, c.NumberAttr(c.Float(16), 0x3C00))), "1.000000e+00 : !half"},
		{string(s.AppendValue(nil, c.EnumAttr(spec.KindScope, 1))), "<Device>"},
		{string(s.AppendAttr(nil, named)), "loc(#named)"},
		{string(s.AppendLocation(nil, named)), `loc("x"(#file))`},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
	if vector := c.Vector(c.Float(16), 2); s.IsLonger(vector, len("vector<2x!half>")) || !s.IsLonger(vector, len("vector<2xf16>")) {
		t.Error("the length does not count the alias")
	}
}
