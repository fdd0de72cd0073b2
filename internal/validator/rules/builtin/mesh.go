package builtin

import (
	"github.com/spvir/spvir/spec"
)

// perPrimitive holds the built-ins that a mesh shader writes for each primitive, with the numbers of their rules.
var perPrimitive = map[spec.BuiltIn]struct{ decorated, shape, length, blockLength int }{
	spec.BuiltInCullPrimitiveEXT:        {7038, 7036, 10589, 10590},
	spec.BuiltInLayer:                   {7039, 10592, 10593, 10594},
	spec.BuiltInPrimitiveId:             {7040, 10595, 10596, 10597},
	spec.BuiltInPrimitiveShadingRateKHR: {7059, 10598, 10599, 10600},
	spec.BuiltInViewportIndex:           {7060, 10601, 10602, 10603},
}

// indices holds the built-ins that list each primitive's vertices, with the mode of that topology.
var indices = map[spec.BuiltIn]struct {
	topology     spec.ExecutionMode
	mode, length int
}{
	spec.BuiltInPrimitivePointIndicesEXT:    {spec.ExecutionModeOutputPoints, 7042, 7046},
	spec.BuiltInPrimitiveLineIndicesEXT:     {spec.ExecutionModeOutputLinesEXT, 7048, 7052},
	spec.BuiltInPrimitiveTriangleIndicesEXT: {spec.ExecutionModeOutputTrianglesEXT, 7054, 7058},
}

// checkMesh judges a built-in that has an element for each primitive, and reports whether it is one.
func (u use) checkMesh() bool {
	if rules, found := indices[u.which]; found {
		if u.entry.Mode(rules.topology) == nil {
			u.errorf(rules.mode, "the built-in %v needs the execution mode %v", u.which, rules.topology)
		}
		u.checkPrimitiveCount(rules.length)
		return true
	}
	rules, found := perPrimitive[u.which]
	if !found {
		return false
	}
	c, t := u.c, u.typeIn(u.c)
	fits := t.Opcode == spec.OpTypeArray && u.shape.Holds(t.Element())
	decorated := u.has(c, spec.DecorationPerPrimitiveEXT)
	if u.isMember() {
		fits = fits || u.shape.Holds(t) && c.Has(u.Target, spec.DecorationBlock)
		decorated, rules.length = c.OnAnyMember(c.Type(u.Target), spec.DecorationPerPrimitiveEXT) != nil, rules.blockLength
	}
	switch {
	case !fits:
		u.errorf(rules.shape, "in a mesh shader the built-in %v must be %s, as a member of a Block or the element of an array, but %s is %v",
			u.which, u.shape.String(), c.DecorationTarget(u.Decoration), t)
	case !decorated:
		u.errorf(rules.decorated, "in a mesh shader the built-in %v must also be decorated with PerPrimitiveEXT", u.which)
	default:
		u.checkPrimitiveCount(rules.length)
	}
	return true
}

func (u use) checkPrimitiveCount(number int) {
	t, mode := u.c.DataType(u.variable), u.entry.Mode(spec.ExecutionModeOutputPrimitivesEXT)
	if length, known := u.c.DefaultInteger(t.ID(1)); t.IsArray() && known && mode != nil && length != uint64(mode.Arg(2)) {
		u.errorf(number, "%v holds the built-in %v and has %d elements, but OutputPrimitivesEXT is %d", u.variable, u.which, length, mode.Arg(2))
	}
}
