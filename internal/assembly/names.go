package assembly

import (
	"strconv"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// longestName keeps a listing linear: each use repeats a name, and a type's holds those of its parts.
const longestName = 200

type namer struct {
	m     *stream.Module
	names []string
	taken map[string]int // the next suffix to try
}

// friendlyNames names ids after their OpName, their built-in, or the type or constant that
// they are. It gives them by the index of the definition, and "" for one that goes by number.
func friendlyNames(m *stream.Module) []string {
	n := namer{m, make([]string, len(m.Insts)), map[string]int{}}
	var name []byte
	for i := range m.Insts {
		switch in := &m.Insts[i]; {
		case in.Opcode == spec.OpName:
			text, _ := in.String(1)
			n.give(in.ID(0), append(name[:0], text...))
		case in.Opcode == spec.OpDecorate && spec.Decoration(in.Arg(1)) == spec.DecorationBuiltIn:
			n.give(in.ID(0), appendEnumerant(append(name[:0], "gl_"...), spec.KindBuiltIn, in.Arg(2)))
		case in.Result != 0 && n.names[i] == "":
			name = n.describe(name[:0], in)
			n.give(in.Result, name)
		}
	}
	return n.names
}

// appendName appends an id without its "%".
func appendName(dst []byte, m *stream.Module, names []string, id stream.ID) []byte {
	if def := m.Def(id); names != nil && def.Exists() && names[def.Index] != "" {
		return append(dst, names[def.Index]...)
	}
	return strconv.AppendUint(dst, uint64(id), 10)
}

func appendEnumerant(dst []byte, kind spec.Kind, value uint32) []byte {
	if enumerant := kind.Lookup(value); enumerant != nil {
		return append(dst, enumerant.GrammarName()...)
	}
	return strconv.AppendUint(dst, uint64(value), 10)
}

// give names an id that has no name yet, as near to wish as the syntax and the other names allow.
func (n *namer) give(id stream.ID, wish []byte) {
	if len(wish) == 0 {
		return
	}
	def := n.m.Def(id)
	if !def.Exists() || n.names[def.Index] != "" {
		return
	}
	wish = wish[:min(len(wish), longestName)]
	for i, c := range wish {
		if !isNameByte(c) {
			wish[i] = '_'
		}
	}
	base := string(wish)
	if base[0] <= '9' { // numbers are for ids without a name
		base = "_" + base
	}
	name := base
	for n.taken[name] != 0 {
		name = base + "_" + strconv.Itoa(n.taken[base]-1)
		n.taken[base]++
	}
	n.taken[name], n.names[def.Index] = 1, name
}

var (
	integerNames = map[uint32]string{8: "char", 16: "short", 32: "int", 64: "long"}
	floatNames   = map[uint32]string{16: "half", 32: "float", 64: "double"}
)

// describe appends the name of a type or a scalar constant, and nothing for another instruction.
func (n *namer) describe(dst []byte, in *stream.Inst) []byte {
	text := func(s string) { dst = append(dst, s...) }
	number := func(word uint32) { dst = strconv.AppendUint(dst, uint64(word), 10) }
	id := func(id stream.ID) { dst = appendName(dst, n.m, n.names, id) }
	switch in.Opcode {
	case spec.OpTypeVoid:
		text("void")
	case spec.OpTypeBool:
		text("bool")
	case spec.OpConstantTrue:
		text("true")
	case spec.OpConstantFalse:
		text("false")
	case spec.OpTypeInt:
		name, common := integerNames[in.Arg(0)]
		if in.Arg(1) == 0 {
			text("u")
		} else if !common {
			text("i")
		}
		if text(name); !common {
			number(in.Arg(0))
		}
	case spec.OpTypeFloat:
		if len(in.Args) > 1 {
			dst = appendEnumerant(append(dst, "fp_"...), spec.KindFPEncoding, in.Arg(1))
		} else if name, common := floatNames[in.Arg(0)]; common {
			text(name)
		}
	case spec.OpTypeVector:
		text("v")
		number(in.Arg(1))
		id(in.ID(0))
	case spec.OpTypeMatrix:
		text("mat")
		number(in.Arg(1))
		id(in.ID(0))
	case spec.OpTypeArray:
		text("_arr_")
		id(in.ID(0))
		text("_")
		id(in.ID(1))
	case spec.OpTypeRuntimeArray:
		text("_runtimearr_")
		id(in.ID(0))
	case spec.OpTypePointer, spec.OpTypeUntypedPointerKHR:
		dst = appendEnumerant(append(dst, "_ptr_"...), spec.KindStorageClass, in.Arg(0))
		if in.Opcode == spec.OpTypePointer {
			text("_")
			id(in.ID(1))
		}
	case spec.OpTypeStruct:
		text("_struct_")
		number(uint32(in.Result))
	case spec.OpConstant:
		return n.describeConstant(dst, in)
	}
	return dst
}

func (n *namer) describeConstant(dst []byte, in *stream.Inst) []byte {
	t := n.m.Def(in.Type)
	if len(in.Args) == 0 {
		return dst
	}
	name := append(appendName(dst, n.m, n.names, in.Type), '_')
	name, ok := numberTypeOf(t.Opcode, t.Args).append(name, joinWords(in.Args))
	if !ok {
		return dst
	}
	for i, c := range name {
		if c == '-' {
			name[i] = 'n'
		}
	}
	return name
}
