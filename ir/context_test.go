package ir

import (
	"slices"
	"testing"

	"github.com/spvir/spvir/spec"
)

func TestTypesAreEqualExactlyWhenDescribedAlike(t *testing.T) {
	c := NewContext()
	f32 := c.Float(32)
	specs := []TypeSpec{
		{Kind: TypeArray, Elem: f32, Len: Size{N: 4}},
		{Kind: TypeArray, Elem: f32, Len: Size{N: 4}, Stride: 4},
		{Kind: TypeArray, Elem: f32, Len: Size{N: 4}, Distinct: 1},
		{Kind: TypeArray, Elem: f32, Len: Size{Symbol: "n"}},
		{Kind: TypePointer, Elem: f32, Storage: spec.StorageClassInput},
		{Kind: TypePointer, Elem: f32, Storage: spec.StorageClassOutput},
		{Kind: TypeFunction, Inputs: []*Type{f32}},
		{Kind: TypeFunction, Results: []*Type{f32}},
		{Kind: TypeStruct, Members: []Member{{Type: f32}}},
		{Kind: TypeStruct, Members: []Member{{Type: f32, Name: "x"}}},
		{Kind: TypeStruct, Members: []Member{{Type: f32, HasOffset: true}}},
		{Kind: TypeStruct, Members: []Member{{Type: f32}}, Name: "S"},
	}
	for i, a := range specs {
		for j, b := range specs {
			if same := c.Type(a) == c.Type(b); same != (i == j) {
				t.Errorf("descriptions %d and %d: same = %v", i, j, same)
			}
		}
	}
}

func TestIdentifiedStructKeepsItsFirstBody(t *testing.T) {
	c := NewContext()
	node := c.IdentifiedStruct("Node", 0)
	next := []Member{{Type: c.Pointer(node, spec.StorageClassPhysicalStorageBuffer)}}
	if node.HasBody() || node.SetBody(next, nil) != nil || node.SetBody(next, nil) != nil {
		t.Fatal("setting one body twice failed")
	}
	if node.SetBody([]Member{{Type: c.I32()}}, nil) == nil || node.At(0).Elem() != node {
		t.Error("a second body replaced the first")
	}
}

func TestNumbers(t *testing.T) {
	c := NewContext()
	if got := c.NumberAttr(c.Int(8, Signed), 0x1FE).Int(); got != -2 {
		t.Errorf("si8 0xFE = %d", got)
	}
	if got := c.NumberAttr(c.Int(8, Unsigned), 0xFE).Int(); got != 254 {
		t.Errorf("ui8 0xFE = %d", got)
	}
	words := []uint32{11, 22, 33, 0}
	if got := c.WordsAttr(c.Int(128, Signless), words).Words(); !slices.Equal(got, words) {
		t.Errorf("i128 has words %v", got)
	}
	vector := c.Vector(c.Int(16, Signless), 3)
	if dense := c.DenseOf(vector, 7, 300, 9); dense.IsSplat() || dense.BitsAt(1) != 300 || dense.BitsAt(2) != 9 {
		t.Errorf("dense<[7, 300, 9]> is %s", dense)
	}
	if c.DenseOf(vector, 5, 5, 5) != c.DenseOf(vector, 5) {
		t.Error("equal elements are not a splat")
	}
}

func TestDictionaryIsSortedAndTheLastEntryWins(t *testing.T) {
	c := NewContext()
	one, two := c.I32Attr(1), c.I32Attr(2)
	dict := c.DictAttr(NamedAttr{"z", one}, NamedAttr{"a", one}, NamedAttr{"m", two}, NamedAttr{"z", two})
	want := []NamedAttr{{"a", one}, {"z", two}}
	if got := c.With(dict, "m", nil).Entries(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
