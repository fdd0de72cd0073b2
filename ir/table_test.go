package ir

import "testing"

func TestTablesNestAndOutlastEdits(t *testing.T) {
	i32 := NewContext().I32()
	var b Builder
	newFunction := func() *Op {
		b.AtEnd(nil)
		function := b.Create(OpSpec{Info: &OpInfo{Traits: Isolated}, Regions: []*Region{new(Region)}})
		b.AtEnd(function.Region().AddBlock())
		return function
	}
	var foreign, first, second ValueTable[int]
	foreign.Reset(newFunction())
	moved := b.Simple(plain, i32, nil)
	foreign.Set(moved.Result(), -1)

	function := newFunction()
	first.Reset(function)
	var values []*Value
	for i := range 200 {
		values = append(values, b.Simple(plain, i32, nil).Result())
		if first.Set(values[i], i+1); i == 100 {
			second.Reset(values[i].Op())
			second.Set(values[7], 77)
		}
	}
	function.Body().Insert(moved, nil)
	if got := first.Get(moved.Result()); got != 0 {
		t.Errorf("a value from another function has the entry %d", got)
	}
	first.Set(moved.Result(), 999)
	b.AtEnd(nil)
	clone := b.Clone(function)
	for i, v := range values {
		if first.Get(v) != i+1 || (second.Get(v) == 77) != (i == 7) {
			t.Fatalf("value %d has the entries %d and %d", i, first.Get(v), second.Get(v))
		}
	}
	if got := first.Get(clone.Body().First().Result()); got != 0 {
		t.Errorf("a clone has the entry %d", got)
	}
	first.Reset(function)
	if first.Set(values[199], 1); first.Get(values[3]) != 0 {
		t.Error("an entry outlasted Reset")
	}
}
