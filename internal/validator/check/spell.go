package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Sprintf formats as [Context.Errorf] does.
func (c *Context) Sprintf(format string, args ...any) string {
	spelled := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case stream.ID:
			spelled[i] = c.spellID(arg)
		case *stream.Inst:
			spelled[i] = c.spellID(arg.Result)
		case *Function:
			spelled[i] = c.spellID(arg.Result)
		case *Block:
			spelled[i] = c.spellID(arg.Label().Result)
		case stream.Type:
			spelled[i] = "'" + c.spellType(arg, 0) + "'"
			for _, earlier := range args[:i] {
				if other, isType := earlier.(stream.Type); isType && c.LookAlike(other, arg) {
					spelled[i] = "another " + c.Sprintf("%v", arg)
				}
			}
		}
	}
	return fmt.Sprintf(format, spelled...)
}

// LookAlike reports whether two types differ although messages spell them the same.
func (c *Context) LookAlike(a, b stream.Type) bool {
	return a != b && c.spellType(a, 0) == c.spellType(b, 0)
}

// Or lists alternatives, as in "Vertex, Geometry or Fragment".
func Or[T any](items []T) string {
	var list strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			list.WriteString(" or ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		fmt.Fprint(&list, item)
	}
	return list.String()
}

// InstructionName returns a name such as "OpFAdd" or "GLSL.std.450 Sin".
func (c *Context) InstructionName(in *stream.Inst) string {
	if extended := c.Extended(in); extended != nil {
		imported, _ := c.Def(in.ID(0)).String(0)
		return imported + " " + extended.Name
	}
	return in.Opcode.String()
}

// MemberLabel names a struct's member, as in `member 2 "scale" of %9 "Light"`.
func (c *Context) MemberLabel(id stream.ID, member stream.Member) string {
	if name := c.MemberName(id, member); name != "" {
		return c.Sprintf("member %d %.80q of %v", member, name, id)
	}
	return c.Sprintf("member %d of %v", member, id)
}

func (c *Context) originName(id stream.ID) string {
	if c.Origin.Name == nil {
		return ""
	}
	return c.Origin.Name(id)
}

// spellID never cites a number that is not in the user's text.
func (c *Context) spellID(id stream.ID) string {
	if name := c.originName(id); name != "" {
		return name
	}
	if !c.Origin.IsIR {
		return c.DescribeID(id)
	}
	def := c.Def(id)
	if value, known := c.Integer(id); known {
		return fmt.Sprintf("the constant %d", int64(value))
	}
	switch {
	case def.Exists() && stream.DeclaresType(def.Opcode):
		return "'" + c.spellType(c.Type(id), 0) + "'"
	case c.Name(id) != "":
		return fmt.Sprintf("%.80q", c.Name(id))
	}
	what := "the result of " + c.InstructionName(def)
	if def.Opcode == spec.OpLabel {
		what = "the block"
	}
	if line := c.Origin.Source.Position(c.position(def)).Line; line > 0 {
		return fmt.Sprintf("%s on line %d", what, line)
	}
	return what
}

// spellType writes a type much as MLIR does, to a small depth.
func (c *Context) spellType(t stream.Type, depth int) string {
	const deepest, mostMembers = 4, 4
	part := func(part stream.Type) string { return c.spellType(part, depth+1) }
	count := "?"
	if n, known := t.Count(); known {
		count = strconv.FormatUint(n, 10)
	}
	switch {
	case !t.Exists():
		return "no type"
	case t.IsBool():
		return "bool"
	case t.IsUnsigned() && c.Origin.IsIR:
		return fmt.Sprint("i", t.Width())
	case t.IsUnsigned():
		return fmt.Sprint("u", t.Width())
	case t.IsInt():
		return fmt.Sprint("si", t.Width())
	case t.IsFloat() && len(t.Args) > 1:
		return spec.FPEncoding(t.Arg(1)).String()
	case t.IsFloat():
		return fmt.Sprint("f", t.Width())
	case t.IsStruct() && c.Name(t.Result) != "":
		return fmt.Sprintf("struct %.80s", c.Name(t.Result))
	case depth == deepest:
		return "..."
	case t.IsVector():
		return "vector<" + count + "x" + part(t.Element()) + ">"
	case t.IsMatrix():
		return "matrix<" + count + " x " + part(t.Element()) + ">"
	case t.Opcode == spec.OpTypeArray:
		return "array<" + count + " x " + part(t.Element()) + ">"
	case t.Opcode == spec.OpTypeRuntimeArray:
		return "rtarray<" + part(t.Element()) + ">"
	case t.Opcode == spec.OpTypePointer:
		return "ptr<" + part(t.Pointee()) + ", " + t.Storage().String() + ">"
	case t.IsPointer():
		return "untyped_ptr<" + t.Storage().String() + ">"
	case t.IsStruct():
		var members []string
		for i := range min(len(t.Args), mostMembers) {
			members = append(members, part(t.Member(i)))
		}
		if len(t.Args) > mostMembers {
			members = append(members, "...")
		}
		return "struct<(" + strings.Join(members, ", ") + ")>"
	case t.IsCooperativeMatrix():
		size := c.spellValue(t.ID(2), spec.KindNone) + "x" + c.spellValue(t.ID(3), spec.KindNone) + "x"
		text := "coopmatrix<" + size + part(t.Element()) + ", " + c.spellValue(t.ID(1), spec.KindScope)
		if t.Opcode == spec.OpTypeCooperativeMatrixKHR {
			text += ", " + c.spellValue(t.ID(4), spec.KindCooperativeMatrixUse)
		}
		return text + ">"
	case t.Element().Exists():
		return strings.TrimPrefix(t.Opcode.String(), "OpType") + "<" + part(t.Element()) + ">"
	}
	return strings.TrimPrefix(t.Opcode.String(), "OpType")
}

// spellValue writes a constant in a type, as an enumerant if it is one of that kind.
func (c *Context) spellValue(id stream.ID, kind spec.Kind) string {
	value, known := c.Integer(id)
	if !known {
		return "?"
	}
	if enumerant := kind.Lookup(uint32(value)); enumerant != nil {
		return enumerant.Name
	}
	return strconv.FormatUint(value, 10)
}
