package abbreviate

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Compact text has aliases for many more types, and calls them after what they are.
const (
	compactSpelling = 72  // the length past which any type but a pointer has one
	compactLine     = 128 // that past which a struct has a line for each member
)

func hasCompactAlias(speller *ir.Speller, t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeMatrix, ir.TypeImage, ir.TypeSampledImage:
		return true
	case ir.TypePointer, ir.TypeFunction:
		return false
	}
	return t.IsIdentified() || !t.IsScalar() && t.Kind() != ir.TypeVector && speller.IsLonger(t, compactSpelling)
}

// compactStem follows GLSL where that has a word: mat4x3, usampler2DArray.
func (f *finder) compactStem(t *ir.Type) string {
	switch t.Kind() {
	case ir.TypeMatrix:
		stem := componentPrefix(t.Elem().Scalar()) + "mat" + strconv.FormatInt(t.Len(), 10)
		if rows := t.Elem().Len(); rows != t.Len() {
			stem += "x" + strconv.FormatInt(rows, 10)
		}
		return stem
	case ir.TypeImage:
		if t.Image().Sampled == 1 {
			return imageStem(t, "texture")
		}
		return imageStem(t, "image")
	case ir.TypeSampledImage:
		if t.Elem().Kind() == ir.TypeImage {
			return imageStem(t.Elem(), "sampler")
		}
	case ir.TypeArray, ir.TypeRuntimeArray:
		if element := f.Names[t.Elem()]; element != "" && len(element) < compactSpelling {
			return element[1:] + "_array"
		}
		return "array"
	case ir.TypeCoopMatrix:
		return componentPrefix(t.Elem()) + "coopmat"
	}
	return aliasStem(t)
}

func componentPrefix(t *ir.Type) string {
	letter := "u"
	switch {
	case !t.IsScalar(), t.IsFloat() && t.Width() == 32:
		return ""
	case t.IsFloat():
		letter = "f"
	case t.Sign() == ir.Signed:
		letter = "i"
	}
	if t.Width() == 32 {
		return letter
	}
	return letter + strconv.Itoa(t.Width())
}

func imageStem(t *ir.Type, kind string) string {
	image := t.Image()
	stem := componentPrefix(t.Elem()) + kind
	if dim := spec.KindDim.Lookup(uint32(image.Dim)); dim != nil {
		stem += strings.TrimPrefix(dim.Name, "Dim")
	}
	for i, is := range [...]bool{image.Multisampled == 1, image.Arrayed == 1, image.Depth == 1} {
		if is {
			stem += [...]string{"MS", "Array", "Shadow"}[i]
		}
	}
	return stem
}

// breakMembers gives each member in the definition of a struct a line.
func breakMembers(definition []byte) []byte {
	const line = "\n  "
	broken, depth, quoted := make([]byte, 0, 2*len(definition)), 0, false
	for i, c := range definition {
		switch {
		case c == '"':
			quoted = !quoted // one inside a string is escaped as \22
		case quoted:
		case bytes.IndexByte([]byte("(<[{"), c) >= 0:
			if depth++; depth == 2 && c == '(' {
				broken = append(append(broken, c), line...)
				continue
			}
		case bytes.IndexByte([]byte(")>]}"), c) >= 0 && (c != '>' || definition[i-1] != '-'):
			depth--
		case c == ' ' && depth == 2 && definition[i-1] == ',':
			broken = append(broken, line...)
			continue
		}
		broken = append(broken, c)
	}
	return broken
}
