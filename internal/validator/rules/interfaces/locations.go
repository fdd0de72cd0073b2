package interfaces

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// locate adds the claims of a variable, if it is one that has locations.
func locate(c *check.Context, e *check.EntryPoint, v *stream.Inst, claims []claim) []claim {
	if e.Model > spec.ExecutionModelFragment || !isStageInterface(v) && storageOf(v) != spec.StorageClassTileImageEXT {
		return claims
	}
	t, location := measure.InterfaceType(c.Module, e.Model, v), c.Decoration(v.Result, spec.DecorationLocation)
	storage, isBlock := storageOf(v), t.IsStruct() && c.Has(t.Result, spec.DecorationBlock)
	switch {
	case c.Has(v.Result, spec.DecorationBuiltIn) || c.HasBuiltInMembers(t):
	case storage != spec.StorageClassTileImageEXT && holdsOpaque(c, t):
		c.Errorf(v, "the %v variable %v can hold only numbers and composites of them, not %v", storage, v, t)
	case location != nil && holdsLocations(c, t):
		c.Errorf(v, "%v has a Location, so the members of its struct cannot have their own", v).VUID("StandaloneSpirv-Location-04918")
	case location != nil:
		claims = append(claims, newClaim(c, owner{v, stream.Whole}, t, location, c.Decoration(v.Result, spec.DecorationComponent)))
	case !isBlock:
		c.Errorf(v, "the %v variable %v needs a Location", storage, v).VUID(missingLocationVUID(t))
	default:
		for i := range t.Args {
			who := owner{v, stream.Member(i)}
			if location = c.MemberDecoration(t.Result, who.member, spec.DecorationLocation); location == nil {
				c.Errorf(v, "%v has no Location, so each member of its block needs one, but %s has none", v, c.MemberLabel(t.Result, who.member)).VUID("StandaloneSpirv-Location-04919")
				break
			}
			claims = append(claims, newClaim(c, who, t.Member(i), location, c.MemberDecoration(t.Result, who.member, spec.DecorationComponent)))
		}
	}
	return claims
}

func missingLocationVUID(t stream.Type) string {
	if t.IsStruct() {
		return "StandaloneSpirv-Location-04917"
	}
	return "StandaloneSpirv-Location-04916"
}

var holdsOpaque = check.Holds(func(_ *check.Context, t stream.Type) bool {
	return !t.IsScalar() && !t.IsPointer() && !t.IsVector() && !t.IsMatrix() && !t.IsStruct() && t.Opcode != spec.OpTypeArray
})

var holdsLocations = check.Holds(func(c *check.Context, t stream.Type) bool { return c.OnAnyMember(t, spec.DecorationLocation) != nil })
