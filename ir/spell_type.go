package ir

import (
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/spec"
)

const missingType = "<<NULL TYPE>>"

func (w *pen) typ(t *Type) {
	alias := ""
	if t != nil && w.TypeAlias != nil {
		alias = w.TypeAlias(t)
	}
	if w.put(alias); alias == "" && !w.full() {
		w.definition(t)
	}
}

func (w *pen) definition(t *Type) {
	switch t.Kind() {
	case 0:
		w.put(missingType)
	case TypeInt:
		w.put([...]string{Signless: "i", Signed: "si", Unsigned: "ui"}[t.Sign()])
		w.number(int64(t.Width()))
	case TypeFloat:
		w.floatType(t)
	case TypeNone:
		w.put("none")
	case TypeForeign:
		w.put(t.Name())
	case TypeFunction:
		w.function(t)
	case TypeVector:
		w.shaped("vector<", t)
		w.put(">")
	case TypeTensor:
		w.shaped("tensor<", t)
		w.put(">")
	case TypeStruct:
		w.structure(t)
	case TypeInstruction:
		w.instruction(t)
	default:
		w.operands(t)
		w.trailer(t)
		w.put(">")
	}
}

func (t *Type) floatFormat() *spelling.FloatFormat {
	return spelling.FloatOf(t.spec.Width, t.spec.Encoded, t.spec.Encoding)
}

func (w *pen) floatType(t *Type) {
	if format := t.floatFormat(); format != nil {
		w.put(format.Name)
		return
	}
	w.put("!spirv.float<")
	w.number(int64(t.Width()))
	if t.spec.Encoded {
		w.nextEnum(spec.KindFPEncoding, uint32(t.spec.Encoding))
	}
	w.put(">")
}

func (w *pen) function(t *Type) {
	inputs, results := t.Inputs(), t.Results()
	w.list("(", len(inputs), ") -> ", func(i int) { w.typ(inputs[i]) })
	if len(results) == 1 && results[0].Kind() != TypeFunction {
		w.typ(results[0])
	} else {
		w.list("(", len(results), ")", func(i int) { w.typ(results[i]) })
	}
}

func (w *pen) shaped(head string, t *Type) {
	w.put(head)
	if t.Shape() == nil {
		w.put("*x")
	}
	for _, extent := range t.Shape() {
		if extent == Dynamic {
			w.put("?")
		} else {
			w.number(extent)
		}
		w.put("x")
	}
	w.typ(t.Elem())
}

// operands writes a type of MLIR's spirv dialect, up to its trailer.
func (w *pen) operands(t *Type) {
	element := func(head string) {
		w.put(head)
		w.typ(t.Elem())
	}
	switch t.Kind() {
	case TypePointer:
		element("!spirv.ptr<")
		w.nextEnum(spec.KindStorageClass, uint32(t.Storage()))
	case TypeArray:
		w.size("!spirv.array<", t.spec.Len)
		element(" x ")
	case TypeMatrix:
		w.size("!spirv.matrix<", t.spec.Len)
		element(" x ")
	case TypeRuntimeArray:
		element("!spirv.rtarray<")
	case TypeSampledImage:
		element("!spirv.sampled_image<")
	case TypeImage:
		element("!spirv.image<")
		w.image(t.Image())
	case TypeCoopMatrix:
		w.coopMatrix(t)
	case TypeTensorARM:
		w.shaped("!spirv.arm.tensor<", t)
	}
}

func (w *pen) size(before string, size Size) {
	if w.put(before); size.Symbol != "" {
		w.text = spelling.AppendSymbol(w.text, size.Symbol)
	} else {
		w.number(size.N)
	}
}

func (w *pen) nextEnum(kind spec.Kind, value uint32) {
	w.put(", ")
	w.text = kind.Append(w.text, value)
}

func (w *pen) image(image Image) {
	word := func(words []string, value uint32) {
		if w.put(", "); value < uint32(len(words)) {
			w.put(words[value])
		} else {
			w.natural(uint64(value))
		}
	}
	w.nextEnum(spec.KindDim, uint32(image.Dim))
	word(spelling.ImageDepths, image.Depth)
	word(spelling.ImageArrayed, image.Arrayed)
	word(spelling.ImageSampling, image.Multisampled)
	word(spelling.ImageUses, image.Sampled)
	w.nextEnum(spec.KindImageFormat, uint32(image.Format))
	if image.HasAccess {
		w.nextEnum(spec.KindAccessQualifier, uint32(image.Access))
	}
}

func (w *pen) coopMatrix(t *Type) {
	coop, times := t.Coop(), "x"
	if coop.Rows.Symbol != "" || coop.Columns.Symbol != "" {
		times = " x "
	}
	enum := func(kind spec.Kind, size Size) {
		if size.Symbol != "" {
			w.size(", ", size)
		} else {
			w.nextEnum(kind, uint32(size.N))
		}
	}
	w.size("!spirv.coopmatrix<", coop.Rows)
	w.size(times, coop.Columns)
	w.put(times)
	w.typ(t.Elem())
	enum(spec.KindScope, coop.Scope)
	enum(spec.KindCooperativeMatrixUse, coop.Use)
}

func (w *pen) instruction(t *Type) {
	var operands []spec.Operand
	if inst := t.Opcode().Instruction(); inst != nil && len(inst.Operands) > 0 {
		operands = inst.Operands[1:]
	}
	w.put("!spirv." + spelling.TypeName(t.Opcode()))
	// Every parameter is written after a comma; the first comma then becomes the bracket.
	start := len(w.text)
	for i, param := range t.Params() {
		switch {
		case param.Kind() == AttrEnum:
			w.nextEnum(param.EnumKind(), param.Enum())
		case spelling.OperandAt(operands, i).Kind.Category() == spec.CategoryLiteral:
			w.put(", ")
			w.value(param)
		default:
			w.put(", ")
			w.attr(param)
		}
	}
	if w.trailer(t); len(w.text) > start {
		w.text = append(append(append(w.text[:start], '<'), w.text[start+len(", "):]...), '>')
	}
}

// trailer writes what may follow the operands of any type of the dialect but a struct.
func (w *pen) trailer(t *Type) {
	if t.Stride() != 0 {
		w.put(", stride=")
		w.natural(uint64(t.Stride()))
	}
	w.decorations(t.Decorations())
	if t.spec.Distinct != 0 {
		w.put(", #")
		w.number(int64(t.spec.Distinct))
	}
	if t.needsSpecRules() {
		w.put(", " + spelling.SpecRules)
	}
}

func (t *Type) needsSpecRules() bool {
	switch element := t.Elem(); t.Kind() {
	case TypeArray:
		return element.IsInt() && element.Width() > 64
	case TypeMatrix:
		return element.Kind() != TypeVector || element.Len() < 2 || element.Len() > 4
	case TypeSampledImage:
		return element.Image().Dim == spec.DimBuffer || element.Image().Dim == spec.DimSubpassData
	}
	return false
}

func (w *pen) structure(t *Type) {
	switch {
	case !t.IsIdentified():
		w.put("!spirv.struct<")
	case w.enclosing[t] || !t.HasBody():
		w.reference(t)
		return
	default:
		if w.enclosing == nil {
			w.enclosing = map[*Type]bool{}
		}
		w.enclosing[t] = true
		defer delete(w.enclosing, t)
		w.identifier(t)
		w.put(", ")
	}
	members := t.Members()
	w.list("(", len(members), ")", func(i int) { w.member(&members[i]) })
	w.decorations(t.Decorations())
	w.put(">")
}

func (w *pen) reference(t *Type) {
	w.identifier(t)
	w.put(">")
}

func (w *pen) identifier(t *Type) {
	if w.put("!spirv.struct<"); t.Name() != "" {
		w.text = spelling.AppendName(w.text, t.Name())
	}
	if t.spec.Distinct != 0 {
		w.put("#")
		w.number(int64(t.spec.Distinct))
	}
}

func (w *pen) member(member *Member) {
	if member.Name != "" {
		w.text = append(spelling.AppendName(w.text, member.Name), ": "...)
	}
	w.typ(member.Type)
	switch decorations := member.Decorations; {
	case member.HasOffset:
		w.put(" [")
		w.natural(uint64(member.Offset))
		w.decorations(decorations)
		w.put("]")
	case len(decorations) > 0:
		w.list(" [", len(decorations), "]", func(i int) { w.decoration(decorations[i]) })
	}
}

// decorations writes each after a comma.
func (w *pen) decorations(decorations []Decoration) {
	for _, decoration := range decorations {
		w.put(", ")
		w.decoration(decoration)
	}
}

func (w *pen) decoration(decoration Decoration) {
	w.put(decoration.Kind.String())
	switch args := decoration.Args; {
	case len(args) == 1 && args[0].Kind() != AttrArray:
		w.put("=")
		w.decorationArg(args[0])
	case len(args) > 0:
		w.list("=[", len(args), "]", func(i int) { w.decorationArg(args[i]) })
	}
}

// decorationArg leaves out the type of a number if it is that of a literal.
func (w *pen) decorationArg(arg *Attr) {
	switch t := arg.Type(); {
	case arg.Kind() == AttrEnum:
		w.natural(arg.Bits())
	case (arg.Kind() == AttrInt || arg.Kind() == AttrFloat) && t.Width() == 32 && t.Sign() == Signless:
		w.value(arg)
	default:
		w.attr(arg)
	}
}
