package interfaces

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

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

// A bank is a set of locations. An entry point has several for each storage class.
type bank uint8

const (
	patchBank  bank = 1 << iota
	secondBank      // Index 1, the second source of blending
)

// A claim is a run of locations, with the components that it takes of each.
type claim struct {
	owner
	bank       bank
	start, end uint64
	// A bit for each component: of the first location and every second after it, and of those
	// between. They differ for three 64-bit numbers, which leave half of a location free.
	components [2]uint8
}

func (cl *claim) takes(location uint64, component int) bool {
	return cl.start <= location && location < cl.end && cl.components[(location-cl.start)%2]&(1<<component) != 0
}

// newClaim begins each element of an array in a new location. Structs and matrices take theirs whole.
func newClaim(c *check.Context, who owner, t stream.Type, location, component *stream.Decoration) claim {
	cl := claim{owner: who, start: uint64(location.Value()), components: [2]uint8{0xF, 0xF}}
	cl.end = cl.start + c.Measures().Locations(t)
	switch count := c.Measures().Components(c.Measures().Leaf(t)); {
	case component != nil && c.Faulty(component.Inst):
		cl.end = cl.start
	case count == 6:
		cl.components[1] = 0x3
	case 0 < count && count < 4:
		taken := uint8(1<<count-1) << component.Value()
		cl.components = [2]uint8{taken, taken}
	}
	if storageOf(who.variable) == spec.StorageClassTileImageEXT {
		cl.end = cl.start + 1
	}
	if c.Has(who.variable.Result, spec.DecorationPatch) {
		cl.bank |= patchBank
	}
	if c.Decoration(who.variable.Result, spec.DecorationIndex).Value() == 1 {
		cl.bank |= secondBank
	}
	return cl
}

func byBank(a, b *claim) int {
	return cmp.Or(cmp.Compare(storageOf(a.variable), storageOf(b.variable)), cmp.Compare(a.bank, b.bank))
}

// checkClashes sweeps over the claims in order, once for each component.
func checkClashes(c *check.Context, e *check.EntryPoint, claims []claim) {
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Or(byBank(&a, &b), cmp.Compare(a.start, b.start)) })
	for component := range 4 {
		var longest, latest *claim
		for i := range claims {
			cl := &claims[i]
			if !cl.takes(cl.start, component) {
				continue
			}
			if longest == nil || byBank(longest, cl) != 0 {
				longest, latest = cl, cl
				continue
			}
			for _, other := range [...]*claim{longest, latest} {
				for location := cl.start; location <= cl.start+1; location++ {
					if cl.takes(location, component) && other.takes(location, component) {
						reportClash(c, e, cl.owner, other.owner, location, component)
					}
				}
			}
			if latest = cl; cl.end > longest.end {
				longest = cl
			}
		}
	}
}

func reportClash(c *check.Context, e *check.EntryPoint, who, other owner, location uint64, component int) {
	if who.variable.Index < other.variable.Index {
		who, other = other, who
	}
	storage, vuid := storageOf(who.variable), "StandaloneSpirv-TileImageEXT-08723"
	switch storage {
	case spec.StorageClassInput:
		vuid = "StandaloneSpirv-OpEntryPoint-08721"
	case spec.StorageClassOutput:
		vuid = "StandaloneSpirv-OpEntryPoint-08722"
	}
	c.Errorf(who.variable, "%s and %s both take component %d of the %v location %d of %q", who.name(c), other.name(c), component, storage, location, e.Name).
		VUID(vuid).Notef(other.variable, "%s is declared here", other.name(c))
}
