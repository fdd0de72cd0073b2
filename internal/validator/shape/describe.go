package shape

import (
	"strings"

	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// String describes a shape that names no other slot, as in "a 3-component vector of 32-bit floats".
func (s Shape) String() string { return s.describe(nil) }

func (s *Shape) describe(in *instruction) string {
	if s.like == 0 {
		return s.describeAlone(in)
	}
	name, other := in.slotName(s.slot), in.typeIn(s.slot)
	switch s.like {
	case whole:
		if s.scalars != 0 {
			return in.c.Sprintf("%s of the type of %s (%v)", s.describeAlone(in), name, other)
		}
		return in.c.Sprintf("of the type of %s, %v", name, other)
	case isComponent:
		return in.c.Sprintf("of the component type of %s, %v", name, other.Component())
	case isPointee:
		return in.c.Sprintf("of the type that %s points to, %v", name, other.Pointee())
	}
	var aspects []string
	for i, aspect := range [...]string{"number of components", "component width", "component type"} {
		if s.like&(1<<i) != 0 {
			aspects = append(aspects, aspect)
		}
	}
	if s.like&Lanes != 0 && other.IsCooperativeMatrix() {
		aspects[0] = "scope, size, use"
	}
	return in.c.Sprintf("%s with the %s of %s (%v)", s.describeAlone(in), strings.Join(aspects, " and "), name, other)
}

func (s *Shape) describeAlone(in *instruction) string {
	if s.scalars != 0 {
		return s.describeNumbers()
	}
	var parts []string
	for i := range s.parts {
		parts = append(parts, s.parts[i].describe(in))
	}
	text := withArticle(strings.TrimPrefix(s.opcode.String(), "OpType"))
	switch s.opcode {
	case spec.OpNop:
		if parts == nil {
			return "a value"
		}
		return strings.Join(parts, ", or ")
	case spec.OpTypeVoid:
		return "void"
	case spec.OpTypePointer:
		if text = "a pointer"; s.storage != nil {
			text += " into " + check.Or(s.storage)
		}
		if parts != nil {
			text += " to what is " + parts[0]
		}
	case spec.OpTypeStruct:
		if text = "a struct"; parts != nil {
			text += " whose members are " + strings.Join(parts, ", then ")
		}
	case spec.OpTypeArray, spec.OpTypeMatrix:
		if text = strings.ToLower(text); s.counts != nil {
			text += " of " + check.Or(s.counts)
		}
		if parts != nil && s.opcode == spec.OpTypeArray {
			text += " whose elements are each " + parts[0]
		} else if parts != nil {
			text += " whose columns are each " + parts[0]
		}
	}
	return text
}

func (s *Shape) describeNumbers() string {
	noun := map[scalars]string{
		boolean: "Boolean", signed: "signed integer", unsigned: "unsigned integer", signed | unsigned: "integer",
		float: "float", signed | unsigned | float: "number", boolean | signed | unsigned | float: "scalar",
	}[s.scalars]
	if s.ieee {
		noun = "IEEE " + noun
	}
	if s.widths != nil {
		noun = check.Or(s.widths) + "-bit " + noun
	}
	var ways []string
	plural := noun + "s"
	if s.forms&scalar != 0 {
		ways, plural = append(ways, withArticle(noun)), "them"
	}
	if s.forms&vector != 0 && s.counts != nil {
		ways = append(ways, "a "+check.Or(s.counts)+"-component vector of "+plural)
	} else if s.forms&vector != 0 {
		ways = append(ways, "a vector of "+plural)
	}
	if s.forms&cooperative != 0 {
		ways = append(ways, "a cooperative matrix of "+plural)
	}
	return check.Or(ways)
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiouAEIOU8") {
		return "an " + noun
	}
	return "a " + noun
}
