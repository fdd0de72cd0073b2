package reflection

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

func (r *reflector) typeName(t stream.Type) string {
	var lengths strings.Builder
	for _, array := range r.arrays(t) {
		fmt.Fprintf(&lengths, "[%d]", array.Length)
	}
	switch t = r.measures.Leaf(t); {
	case t.IsVector():
		return fmt.Sprintf("vec%d<%s>%s", r.measures.Length(t), scalarName(t.Component()), &lengths)
	case t.IsMatrix():
		return fmt.Sprintf("mat%dx%d<%s>%s", t.Arg(1), t.Element().Lanes(), scalarName(t.Component()), &lengths)
	case t.IsStruct():
		return cmp.Or(r.Name(t.Result), "struct") + lengths.String()
	}
	return scalarName(t) + lengths.String()
}

func scalarName(t stream.Type) string {
	switch {
	case t.IsUnsigned():
		return fmt.Sprint("u", t.Width())
	case t.IsInt():
		return fmt.Sprint("i", t.Width())
	case t.IsFloat() && len(t.Args) > 1:
		return spec.FPEncoding(t.Arg(1)).String()
	case t.IsFloat():
		return fmt.Sprint("f", t.Width())
	}
	return strings.ToLower(strings.TrimPrefix(t.Opcode.String(), "OpType"))
}

func (r *reflector) literal(constant *stream.Inst) Literal {
	t, bits := r.Type(constant.Type), uint64(constant.Arg(0))|uint64(constant.Arg(1))<<32
	switch integer, _ := r.DefaultInteger(constant.Result); {
	case constant.Opcode != spec.OpSpecConstant:
		return Literal(strconv.FormatBool(constant.Opcode == spec.OpSpecConstantTrue))
	case t.IsUnsigned():
		return Literal(strconv.FormatUint(integer, 10))
	case t.IsInt():
		return Literal(strconv.FormatInt(int64(integer), 10))
	case len(t.Args) > 1: // a float of another encoding
	case t.Width() == 16:
		return Literal(strconv.FormatFloat(half(uint16(bits)), 'g', -1, 32))
	case t.Width() == 32:
		return Literal(strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32))
	case t.Width() == 64:
		return Literal(strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64))
	}
	return Literal(fmt.Sprintf("%#x", bits))
}

// half moves the fields of a 16-bit float into a 32-bit one, and mends the exponent's bias.
func half(bits uint16) float64 {
	const exponent = 0x7C00
	wide := uint32(bits&0x8000)<<16 | uint32(bits&0x7FFF)<<13
	if bits&exponent == exponent {
		return float64(math.Float32frombits(wide | 0x7F800000))
	}
	return float64(math.Float32frombits(wide)) * 0x1p112
}

func formatOf(channels int, bits, suffix string) Format {
	var name strings.Builder
	for _, channel := range "RGBA"[:channels] {
		name.WriteString(string(channel) + bits)
	}
	return Format(name.String() + "_" + suffix)
}

func attributeFormat(t stream.Type) Format {
	if t.IsMatrix() {
		t = t.Element()
	}
	switch component, bits := t.Component(), strconv.Itoa(int(t.Width())); {
	case t.Lanes() == 0 || t.Lanes() > 4:
	case component.IsUnsigned():
		return formatOf(int(t.Lanes()), bits, "UINT")
	case component.IsInt():
		return formatOf(int(t.Lanes()), bits, "SINT")
	case component.IsFloat() && len(component.Args) == 1:
		return formatOf(int(t.Lanes()), bits, "SFLOAT")
	}
	return ""
}

var regularFormat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(R|Rg|Rgba)(\d+)(f|i|ui|Snorm|)$`) })

func texelFormat(format spec.ImageFormat) Format {
	if parts := regularFormat().FindStringSubmatch(format.String()); parts != nil {
		suffix := map[string]string{"f": "SFLOAT", "i": "SINT", "ui": "UINT", "Snorm": "SNORM", "": "UNORM"}[parts[3]]
		return formatOf(len(parts[1]), parts[2], suffix)
	}
	return map[spec.ImageFormat]Format{
		spec.ImageFormatR11fG11fB10f: "B10G11R11_UFLOAT_PACK32",
		spec.ImageFormatRgb10A2:      "A2B10G10R10_UNORM_PACK32",
		spec.ImageFormatRgb10a2ui:    "A2B10G10R10_UINT_PACK32",
	}[format]
}
