package phrase

import (
	"maps"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// dialectTypes lowers the operands of the types that MLIR has, by the name after "!spirv.".
var dialectTypes map[string]func(*parameters) ir.TypeSpec

func init() {
	dialectTypes = map[string]func(*parameters) ir.TypeSpec{
		"ptr": (*parameters).pointer, "array": (*parameters).array, "rtarray": (*parameters).runtimeArray,
		"matrix": (*parameters).matrix, "image": (*parameters).image, "sampled_image": (*parameters).sampledImage,
		"coopmatrix": (*parameters).coopMatrix, "arm.tensor": (*parameters).armTensor, "float": (*parameters).float,
		"struct": nil, // has no trailer, and may be known before its members are
	}
}

func (p *Reader) lowerDialectType(a *parameters) *ir.Type {
	head := a.node.Head
	name := head.Value[1+len(scan.DialectPrefix):]
	lower, inMLIR := dialectTypes[name]
	var s ir.TypeSpec
	switch {
	case !inMLIR:
		s = a.instruction(name)
	case head.Type != scan.Head:
		p.FailBefore(p.TokenAfter(head), "expected '<'")
	case lower == nil:
		return a.structure()
	default:
		s = lower(a)
	}
	if s.Kind != ir.TypeFloat {
		a.trailer(&s)
	}
	a.finish("")
	return p.Ctx.Type(s)
}

// hasSpecRules reports whether the type is marked as valid whatever MLIR's tests say.
func (a *parameters) hasSpecRules() bool {
	return a.more() && a.rest[len(a.rest)-1].Value.Term.Atom.Value == spelling.SpecRules
}

// atTrailer reports whether what follows is no operand of the type.
func (a *parameters) atTrailer() bool {
	word := a.peek()
	return word == "stride" || word == spelling.SpecRules || isNumberSign(word) || spec.KindDecoration.Find(word) != nil
}

func isNumberSign(text string) bool { return len(text) > 1 && text[0] == '#' && scan.IsDigit(text[1]) }

// trailer lowers the stride, the decorations and the #N that may follow a type's operands.
func (a *parameters) trailer(s *ir.TypeSpec) {
	for a.atTrailer() {
		switch word := a.peek(); {
		case word == "stride":
			stride := a.alone(a.assigned(a.take()))
			if s.Stride = a.int32Of(stride); s.Stride == 0 {
				a.FailAt(stride.Pos.Offset, "ArrayStride must be greater than zero")
			}
		case word == spelling.SpecRules:
			a.term()
		case word[0] == '#':
			s.Distinct = a.distinct(word[1:], a.term().Pos.Offset)
		default:
			s.Decorations = append(s.Decorations, a.lowerDecoration(a.take()))
		}
	}
	if a.more() && (s.Kind == ir.TypeArray || s.Kind == ir.TypeRuntimeArray) {
		a.FailAt(a.rest[0].Offset(), "expected 'stride'")
	}
}

// part lowers a type that another is made of. Only a pointer or an image can be made of void.
func (p *Reader) part(n *grammar.Term, mayBeVoid bool) *ir.Type {
	t := p.lowerType(n)
	switch kind := t.Kind(); {
	case kind == ir.TypeVector && len(t.Shape()) != 1:
		p.FailAt(n.Pos.Offset, "only 1-D vector allowed but found '%s'", t)
	case kind == ir.TypeTensor, kind == ir.TypeForeign && !isForeignFloat(t.Name()),
		!mayBeVoid && (kind == ir.TypeNone || kind == ir.TypeFunction):
		p.FailAt(n.Pos.Offset, "cannot use '%s' to compose SPIR-V types", t)
	}
	return t
}

func (a *parameters) pointer() ir.TypeSpec {
	pointee := a.part(a.term(), true)
	class := a.enumWord(a.term(), spec.KindStorageClass, "unknown storage class: %s")
	return ir.TypeSpec{Kind: ir.TypePointer, Elem: pointee, Storage: spec.StorageClass(class)}
}

// counted takes a parameter that must have so many sizes, and fails with message otherwise.
func (a *parameters) counted(count int, message string) (sizes []ir.Size, offset int, element *grammar.Term) {
	written, element := a.sized()
	for _, size := range written {
		sizes = append(sizes, a.size(size))
	}
	if offset = element.Pos.Offset; len(written) > 0 {
		offset = written[0].Pos.Offset
	}
	if len(sizes) != count {
		a.FailAt(offset, "%s", message)
	}
	return sizes, offset, element
}

func (a *parameters) array() ir.TypeSpec {
	sizes, offset, term := a.counted(1, "expected single integer for array element count")
	if sizes[0] == (ir.Size{}) {
		a.FailAt(offset, "expected array length greater than 0")
	}
	element := a.part(term, false)
	if element.IsInt() && element.Width() > 64 && !a.hasSpecRules() {
		a.FailAt(term.Pos.Offset, "only 1/8/16/32/64-bit integer type allowed but found '%s'", element)
	}
	return ir.TypeSpec{Kind: ir.TypeArray, Elem: element, Len: sizes[0]}
}

func (a *parameters) runtimeArray() ir.TypeSpec {
	return ir.TypeSpec{Kind: ir.TypeRuntimeArray, Elem: a.part(a.term(), false)}
}

func (a *parameters) matrix() ir.TypeSpec {
	sizes, offset, term := a.counted(1, "expected single unsigned integer for number of columns")
	if sizes[0].N < 2 || sizes[0].N > 4 {
		a.FailAt(offset, "matrix is expected to have 2, 3, or 4 columns")
	}
	column := a.lowerType(term)
	switch offset = term.Pos.Offset; {
	case column.Kind() == ir.TypeInstruction && a.hasSpecRules():
	case column.Kind() != ir.TypeVector:
		a.FailAt(offset, "matrix must be composed using vector type, got '%s'", column)
	case len(column.Shape()) != 1:
		a.FailAt(offset, "only 1-D vector allowed but found '%s'", column)
	case (column.Len() < 2 || column.Len() > 4) && !a.hasSpecRules():
		a.FailAt(offset, "matrix columns size has to be less than or equal to 4 and greater than or equal 2, but found %d", column.Len())
	case !column.Elem().IsFloat():
		a.FailAt(offset, "matrix columns' elements must be of Float type, got '%s'", column.Elem())
	}
	return ir.TypeSpec{Kind: ir.TypeMatrix, Elem: column, Len: sizes[0]}
}

const unknownAttribute = "unknown attribute: '%s'"

func (a *parameters) image() ir.TypeSpec {
	enum := func(kind spec.Kind) uint32 { return a.enumWord(a.term(), kind, unknownAttribute) }
	word := func(words []string) uint32 { return uint32(a.wordAmong(a.term(), words, unknownAttribute)) }
	sampled := a.part(a.term(), true)
	image := ir.Image{
		Dim: spec.Dim(enum(spec.KindDim)), Depth: word(spelling.ImageDepths), Arrayed: word(spelling.ImageArrayed),
		Multisampled: word(spelling.ImageSampling), Sampled: word(spelling.ImageUses),
		Format: spec.ImageFormat(enum(spec.KindImageFormat)),
	}
	if spec.KindAccessQualifier.Find(a.peek()) != nil {
		image.Access, image.HasAccess = spec.AccessQualifier(enum(spec.KindAccessQualifier)), true
	}
	return ir.TypeSpec{Kind: ir.TypeImage, Elem: sampled, Image: image}
}

func (a *parameters) sampledImage() ir.TypeSpec {
	term := a.term()
	image := a.lowerType(term)
	switch dim := image.Image().Dim; {
	case image.Kind() != ir.TypeImage:
		a.FailAt(term.Pos.Offset, "sampled image must be composed using image type, got '%s'", image)
	case (dim == spec.DimBuffer || dim == spec.DimSubpassData) && !a.hasSpecRules():
		a.FailAt(term.Pos.Offset, "sampled image Dim must not be SubpassData or Buffer, got %s", dim)
	}
	return ir.TypeSpec{Kind: ir.TypeSampledImage, Elem: image}
}

func (a *parameters) coopMatrix() ir.TypeSpec {
	enum := func(kind spec.Kind, name string) ir.Size {
		term := a.term()
		if strings.HasPrefix(term.Atom.Value, "@") {
			return ir.Size{Symbol: a.symbolName(term.Atom)}
		}
		return ir.Size{N: int64(a.enumWord(term, kind, "invalid "+name+" <id> attribute specification: %s"))}
	}
	sizes, _, term := a.counted(2, "expected row and column count")
	element := a.part(term, false)
	return ir.TypeSpec{Kind: ir.TypeCoopMatrix, Elem: element, Coop: ir.Coop{
		Rows: sizes[0], Columns: sizes[1], Scope: enum(spec.KindScope, "scope"), Use: enum(spec.KindCooperativeMatrixUse, "use"),
	}}
}

func (a *parameters) armTensor() ir.TypeSpec {
	sizes, term := a.sized()
	shape := a.shape(sizes)
	switch {
	case len(sizes) == 0:
		a.FailAt(term.Pos.Offset, "arm.tensors do not support rank zero")
	case slices.Contains(shape, 0):
		a.FailAt(sizes[0].Pos.Offset, "arm.tensors do not support zero dimensions")
	case slices.Contains(shape, ir.Dynamic) && slices.Max(shape) != ir.Dynamic:
		a.FailAt(sizes[0].Pos.Offset, "arm.tensor shape dimensions must be either fully dynamic or completed shaped")
	}
	return ir.TypeSpec{Kind: ir.TypeTensorARM, Elem: a.part(term, false), Shape: shape}
}

func (a *parameters) float() ir.TypeSpec {
	term := a.term()
	s := ir.TypeSpec{Kind: ir.TypeFloat, Width: int(a.int32Of(term)), Encoded: a.more()}
	if s.Width < 1 || s.Width > 64 {
		a.FailAt(term.Pos.Offset, "a float has 1 to 64 bits")
	}
	if s.Encoded {
		s.Encoding = spec.FPEncoding(a.enumWord(a.term(), spec.KindFPEncoding, "unknown encoding: %s"))
	}
	return s
}

// spelledOtherwise lists the instructions whose every type has a kind of its own.
var spelledOtherwise = []spec.Opcode{
	spec.OpTypeVoid, spec.OpTypeBool, spec.OpTypeInt, spec.OpTypeRuntimeArray, spec.OpTypePointer, spec.OpTypeFunction,
}

// instruction lowers a type that MLIR lacks, by the operands that the grammar gives it.
func (a *parameters) instruction(name string) ir.TypeSpec {
	inst := spelling.Types()[name]
	if name == "untyped_ptr" { // as MLIR has it after version 22
		inst = spec.OpTypeUntypedPointerKHR.Instruction()
	}
	if inst == nil || slices.Contains(spelledOtherwise, inst.Opcode) {
		names := slices.Concat(slices.Sorted(maps.Keys(dialectTypes)), slices.Sorted(maps.Keys(spelling.Types())))
		scan.Fail(a.ErrorAt(a.nameOffset(), "unknown SPIR-V type: %s%s", name, suggest.Hint(name, slices.Values(names))))
	}
	s := ir.TypeSpec{Kind: ir.TypeInstruction, Opcode: inst.Opcode}
	for {
		operand := spelling.OperandAt(inst.Operands[1:], len(s.Params))
		if operand.Kind == spec.KindNone || operand.Quantifier != spec.One && (!a.more() || a.atTrailer()) {
			if s.Opcode == spec.OpTypeVector && s.Params[1].Bits() != 1 {
				a.FailAt(a.nameOffset(), "!spirv.vector is for one component; write more as in vector<4xf32>")
			}
			return s
		}
		if a.node.Head.Type != scan.Head {
			a.FailBefore(a.TokenAfter(a.node.Head), "expected '<'")
		}
		s.Params = append(s.Params, a.lowerOperand(a.unassigned(a.take()), operand.Kind))
	}
}

// lowerOperand lowers an operand of a type's instruction.
func (p *Reader) lowerOperand(n *grammar.Attr, kind spec.Kind) *ir.Attr {
	switch {
	case kind.Category() == spec.CategoryID && isType(&n.Term):
		return p.Ctx.TypeAttr(p.part(p.alone(n), true))
	case kind.Category() == spec.CategoryID:
		return p.lowerAttr(n)
	case kind == spec.KindLiteralString:
		return p.lowerAttrOf(n, ir.AttrString)
	case kind == spec.KindLiteralInteger:
		return p.Ctx.I32Attr(int64(p.int32Of(p.alone(n))))
	}
	return p.Ctx.EnumAttr(kind, p.enumWord(p.alone(n), kind, unknownAttribute))
}
