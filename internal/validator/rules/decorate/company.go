package decorate

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A company is the first decoration of each kind that one id or member has so far.
type company []*stream.Decoration

// rivals are the pairs of decorations that exclude each other.
var rivals = [][2]spec.Decoration{
	{spec.DecorationBlock, spec.DecorationBufferBlock},
	{spec.DecorationRowMajor, spec.DecorationColMajor},
	{spec.DecorationRestrict, spec.DecorationAliased},
	{spec.DecorationRestrictPointer, spec.DecorationAliasedPointer},
	{spec.DecorationOffset, spec.DecorationOffsetIdEXT},
	{spec.DecorationFPFastMathMode, spec.DecorationNoContraction},
}

// admit reports a decoration that repeats or contradicts an earlier one.
func (seen *company) admit(c *check.Context, d *stream.Decoration) {
	for i, other := range *seen {
		if other.Kind == d.Kind {
			if throughGroup(other) {
				(*seen)[i] = d
			} else if !mayRepeat(d, other) {
				c.Errorf(d.Inst, "%s is decorated with %v twice", c.DecorationTarget(d), d.Kind).Notef(other.Inst, "the first")
			}
			return
		}
		for _, pair := range rivals {
			if pair == [2]spec.Decoration{d.Kind, other.Kind} || pair == [2]spec.Decoration{other.Kind, d.Kind} {
				c.Errorf(d.Inst, "%s cannot be both %v and %v", c.DecorationTarget(d), other.Kind, d.Kind).Notef(other.Inst, "%v is given here", other.Kind)
			}
		}
	}
	*seen = append(*seen, d)
}

func mayRepeat(d, first *stream.Decoration) bool {
	switch d.Kind {
	case spec.DecorationFuncParamAttr, spec.DecorationUserSemantic:
		return true
	case spec.DecorationCacheControlLoadINTEL, spec.DecorationCacheControlStoreINTEL: // one for each level of cache
		return d.Value() != first.Value()
	}
	return throughGroup(d) || d.Inst.Opcode != spec.OpDecorate && d.Inst.Opcode != spec.OpMemberDecorate && d.Inst.Opcode != spec.OpMemberDecorateIdEXT
}
