package interfaces

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A slot is one location of an entry point.
type slot struct {
	storage  spec.StorageClass
	second   bool // Index 1, the second source of blending
	patch    bool
	location uint64
}

// An owner is a variable, or one member of its block.
type owner struct {
	variable *stream.Inst
	member   stream.Member
}

func (o owner) name(c *check.Context) string {
	if o.member == stream.Whole {
		return c.Sprintf("%v", o.variable)
	}
	return c.Sprintf("member %d of %v", o.member, o.variable)
}

// An occupancy says who has each component of the locations.
type occupancy map[slot][4]owner

// maxLocations is far above what any device has. Past it only a variable's first location
// is compared, so that long arrays cost no time.
const maxLocations = 4096

func checkLocations(c *check.Context, e *check.EntryPoint, v *stream.Inst, taken occupancy) {
	if e.Model > spec.ExecutionModelFragment || !isStageInterface(v) && storageOf(v) != spec.StorageClassTileImageEXT {
		return
	}
	t, location := measure.InterfaceType(c.Module, e.Model, v), c.Decoration(v.Result, spec.DecorationLocation)
	first := slot{storageOf(v), c.Decoration(v.Result, spec.DecorationIndex).Value() == 1, c.Has(v.Result, spec.DecorationPatch), uint64(location.Value())}
	isBlock := t.IsStruct() && c.Has(t.Result, spec.DecorationBlock)
	switch {
	case c.Has(v.Result, spec.DecorationBuiltIn) || c.HasBuiltInMembers(t):
	case first.storage != spec.StorageClassTileImageEXT && holdsOpaque(c, t):
		c.Errorf(v, "the %v variable %v can hold only numbers and composites of them, not %v", first.storage, v, t)
	case location != nil && holdsLocations(c, t):
		c.Errorf(v, "%v has a Location, so the members of its struct cannot have their own", v).VUID("StandaloneSpirv-Location-04918")
	case location != nil:
		taken.claim(c, e, owner{v, stream.Whole}, t, first)
	case !isBlock:
		c.Errorf(v, "the %v variable %v needs a Location", first.storage, v).VUID(missingLocationVUID(first.storage, t))
	default:
		for i := 0; i < len(t.Args) && !c.Faulty(v); i++ {
			who := owner{v, stream.Member(i)}
			if location = c.MemberDecoration(t.Result, who.member, spec.DecorationLocation); location == nil {
				c.Errorf(v, "%v has no Location, so each member of its block needs one, but %s has none", v, c.MemberLabel(t.Result, who.member)).VUID("StandaloneSpirv-Location-04919")
				return
			}
			first.location = uint64(location.Value())
			taken.claim(c, e, who, t.Member(i), first)
		}
	}
}

func missingLocationVUID(storage spec.StorageClass, t stream.Type) string {
	switch {
	case storage == spec.StorageClassTileImageEXT:
		return "StandaloneSpirv-TileImageEXT-08723"
	case t.IsStruct():
		return "StandaloneSpirv-Location-04917"
	}
	return "StandaloneSpirv-Location-04916"
}

var holdsOpaque = check.Holds(func(_ *check.Context, t stream.Type) bool {
	return !t.IsScalar() && !t.IsPointer() && !t.IsVector() && !t.IsMatrix() && !t.IsStruct() && t.Opcode != spec.OpTypeArray
})

var holdsLocations = check.Holds(func(c *check.Context, t stream.Type) bool { return c.OnAnyMember(t, spec.DecorationLocation) != nil })

// claim gives an owner the components that a type takes from a slot on.
func (taken occupancy) claim(c *check.Context, e *check.EntryPoint, who owner, t stream.Type, at slot) {
	ts, component := c.Measures(), c.Decoration(who.variable.Result, spec.DecorationComponent)
	if who.member != stream.Whole {
		component = c.MemberDecoration(measure.InterfaceType(c.Module, e.Model, who.variable).Result, who.member, spec.DecorationComponent)
	}
	if component != nil && c.Faulty(component.Inst) {
		return
	}
	// Each element of an array begins a location. Structs and matrices take theirs whole.
	leaf, first := ts.Leaf(t), uint64(component.Value())
	each, count := max(ts.Locations(leaf), 1), ts.Components(leaf)
	total := ts.Locations(t)
	if at.storage == spec.StorageClassTileImageEXT {
		total = 1
	}
	for i := uint64(0); i < total && (i == 0 || at.location < maxLocations); i, at.location = i+1, at.location+1 {
		owners, end := taken[at], uint64(4)
		if count != 0 {
			end = min(first+count-i%each*4, 4)
		}
		for k := first; k < end; k++ {
			if owners[k].variable != nil {
				reportClash(c, e, who, owners[k], at, k)
				return
			}
			owners[k] = who
		}
		taken[at] = owners
	}
}

func reportClash(c *check.Context, e *check.EntryPoint, who, other owner, at slot, component uint64) {
	vuid := "StandaloneSpirv-TileImageEXT-08723"
	switch at.storage {
	case spec.StorageClassInput:
		vuid = "StandaloneSpirv-OpEntryPoint-08721"
	case spec.StorageClassOutput:
		vuid = "StandaloneSpirv-OpEntryPoint-08722"
	}
	c.Errorf(who.variable, "%s and %s both take component %d of the %v location %d of %q", who.name(c), other.name(c), component, at.storage, at.location, e.Name).
		VUID(vuid).Notef(other.variable, "%s is declared here", other.name(c))
}
