package check

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Holds returns a test of whether a type, or any part of it short of a pointee, passes another test.
// It costs one walk over a module's types, when first used. Keep it at package level.
func Holds(test func(c *Context, t stream.Type) bool) func(c *Context, t stream.Type) bool {
	memo := &Memo[[]bool]{func(c *Context) (holds []bool) {
		for _, t := range *declaredTypes.Of(c) {
			inPart := func(part stream.Type) bool {
				if part.Index >= t.Index { // a pointer that is declared later
					return test(c, part)
				}
				return part.Exists() && int(part.Index) < len(holds) && holds[part.Index]
			}
			found := test(c, t) || inPart(t.Element())
			for member := 0; !found && t.IsStruct() && member < len(t.Args); member++ {
				found = inPart(t.Member(member))
			}
			if found {
				holds = append(append(holds, make([]bool, int(t.Index)-len(holds))...), true)
			}
		}
		return holds
	}}
	return func(c *Context, t stream.Type) bool {
		holds := *memo.Of(c)
		return t.Exists() && int(t.Index) < len(holds) && holds[t.Index]
	}
}

var declaredTypes = Memo[[]stream.Type]{func(c *Context) (types []stream.Type) {
	for i := 0; i < len(c.Insts) && c.Insts[i].Opcode != spec.OpFunction; i++ {
		if in := &c.Insts[i]; in.Type == 0 && in.Result != 0 && stream.DeclaresType(in.Opcode) {
			types = append(types, c.Type(in.Result))
		}
	}
	return types
}}

// HoldsStorageOnly reports whether a type holds an 8- or 16-bit number that the module may
// only load, store, copy and convert, for want of Int8, Int16 or Float16.
func (c *Context) HoldsStorageOnly(t stream.Type) bool {
	return c.Can(spec.CapabilityShader) && holdsStorageOnly(c, t)
}

var holdsStorageOnly = Holds(func(c *Context, t stream.Type) bool {
	return t.IsInt() && (t.Width() == 8 && !c.Can(spec.CapabilityInt8) || t.Width() == 16 && !c.Can(spec.CapabilityInt16)) ||
		t.IsFloat() && len(t.Args) == 1 && t.Width() == 16 && !c.Can(spec.CapabilityFloat16)
})

var oddMembers = Memo[map[stream.ID]int]{func(*Context) map[stream.ID]int { return map[stream.ID]int{} }}

// OddMember returns the first member of a struct whose type is not that of member 0. It is 0 if there is none, or no struct.
func (c *Context) OddMember(t stream.Type) int {
	known := *oddMembers.Of(c)
	if _, found := known[t.Result]; !found && t.IsStruct() {
		known[t.Result] = max(0, slices.IndexFunc(t.Args, func(member uint32) bool { return member != t.Args[0] }))
	}
	return known[t.Result]
}
