package read

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/legacy"
)

// legacyForm returns the form of an op with an old name. It takes any syntax that the op has had.
func legacyForm(name string) (form opForm, found bool) {
	if name == "spv._module_end" || name == "spv.mlir.endmodule" || name == "module_terminator" {
		return opForm{opdef.Unregistered(name), skipOldOp}, true
	}
	modern := legacy.ModernOpName(name)
	row := opdef.Lookup(modern)
	if row == nil || modern == name {
		return opForm{}, false
	}
	form = formOf(row)
	switch row.Opcode {
	case opdef.OpModule:
		form.read = readOldModule
	case opdef.OpFuncFunc:
		form.read = readOldFunction
	case opdef.OpArithConstant:
		form.read = readOldConstant
	case spec.OpAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain:
		form.read = readOldAccessChain
	case spec.OpCompositeConstruct:
		form.read = readOldConstruct
	case spec.OpVectorShuffle, spec.OpImageDrefGather:
		form.read = readOldTypedOperands
	case spec.OpSubgroupBlockReadINTEL:
		form.read = readOldBlockRead
	default:
		if row.Field("cluster_size") != nil && row.Field("group_operation") != nil {
			form.read = readOldReduction
		} else if row.Syntax == opdef.SyntaxFormat {
			form.read = readOldFormat
		}
	}
	return form, true
}

// skipOldOp leaves its op out of the block.
func skipOldOp(r *reader) *ir.Op { return new(ir.Builder).Simple(r.draft.row.Info(), nil, nil) }

// oldEnum reads an enum, which was first quoted, then bare, and then in angle brackets.
func (r *reader) oldEnum(field *opdef.Field) {
	style := opdef.StyleBare
	switch r.Peek() {
	case '"':
		style = opdef.StyleQuoted
	case '<', '#':
		style = opdef.StylePlain
	}
	r.set(field.Name, r.attrField(field, style))
}

// readOldFormat allows for old enums, for "from" in a cast, and for a result type that is now implied.
func readOldFormat(r *reader) *ir.Op {
	r.beginFormat()
	elements := r.format.layout.Elements
	for i, element := range elements {
		switch {
		case element.Kind == opdef.ElementAttr && element.Fields[0].Attr.Kind == ir.AttrEnum:
			r.oldEnum(element.Fields[0])
		case element.Text != ":" || !r.AcceptText("from"):
			r.elements(elements[i : i+1])
		}
	}
	op := r.finishFormat()
	if op.Result() != nil && r.AcceptText("->") {
		op.Result().SetType(r.ReadType())
	}
	return op
}

// spv.module "Logical" "GLSL450" {...} attributes {capabilities = ["Shader"]}
func readOldModule(r *reader) *ir.Op {
	if r.Peek() != '"' {
		return readModule(r)
	}
	r.oldEnum(r.draft.row.Field("addressing_model"))
	r.oldEnum(r.draft.row.Field("memory_model"))
	if r.AcceptText("requires") {
		r.set("vce_triple", r.ReadAttr(nil))
	}
	op := r.moduleBody()
	r.begin(opdef.Of(op), r.Offset())
	r.keywordAttrDict()
	r.draft.attrs = append(r.draft.attrs, op.Attrs().Entries()...)
	r.gatherRequirements()
	op.SetAttrs(r.attrs())
	return op
}

// gatherRequirements makes one triple of the attributes that a module had in its place.
func (r *reader) gatherRequirements() {
	d := &r.draft
	written := d.dict
	for _, name := range [...]string{"capabilities", "extensions", "major_version", "minor_version"} {
		d.dict = r.Ctx.With(d.dict, name, nil)
	}
	if len(d.dict.Entries()) == len(written.Entries()) {
		return
	}
	vce := ir.VCE{Version: spec.V1_0 + spec.Version(min(written.Get("minor_version").Bits(), 6))<<8}
	for _, capability := range written.Get("capabilities").Elems() {
		enum := r.enum(enumSpelling{spec.KindCapability, capability.String()}, "capabilities", d.offset)
		vce.Capabilities = append(vce.Capabilities, spec.Capability(enum.Enum()))
	}
	for _, extension := range written.Get("extensions").Elems() {
		vce.Extensions = append(vce.Extensions, extension.Text())
	}
	r.set("vce_triple", r.Ctx.VCEAttr(vce))
}

// readOldFunction reads func, which served in a spv.module too, and whose declarations
// needed no visibility.
func readOldFunction(r *reader) *ir.Op {
	if r.builder.Block.Parent().Opcode() == opdef.OpModule {
		r.draft.row = opdef.ForOpcode(spec.OpFunction)
		r.set("function_control", r.Ctx.EnumAttr(spec.KindFunctionControl, 0))
	}
	op := r.functionBody(r.functionHeader())
	if op.Opcode() == opdef.OpFuncFunc && op.Body() == nil && op.Attr("sym_visibility") == nil {
		op.SetAttr(r.Ctx, "sym_visibility", r.Ctx.StringAttr("private"))
	}
	return op
}

// readOldConstant reads constant, which has become two ops.
func readOldConstant(r *reader) *ir.Op {
	if r.Peek() != '@' {
		return readArithConstant(r)
	}
	r.draft.row = opdef.ForOpcode(opdef.OpFuncConstant)
	return r.formatted()
}

// spv.AccessChain %base[%i, %j] : !spv.ptr<...>, which later listed the types of the indices.
func readOldAccessChain(r *reader) *ir.Op {
	d, base := &r.draft, r.use()
	r.Expect('[', "")
	offset, indices := r.Offset(), r.useList()
	r.Expect(']', "")
	r.attrDict()
	r.addOperand(base, r.colonType())
	if r.Accept(',') {
		d.operands = r.resolveAll(d.operands, indices, r.typeList(nil), offset)
	} else {
		r.addKnownOperands(indices)
	}
	if r.AcceptText("->") {
		r.addResults(r.ReadType())
	} else {
		r.addResults(chainType(r.Ctx, d.operands[0].Type(), d.operands[min(d.row.Shape().Required, len(d.operands)):]))
	}
	return r.create()
}

// chainType returns the type of an access chain. If that is wrong, any type will do: the
// verifier says why.
func chainType(ctx *ir.Context, base *ir.Type, indices []*ir.Value) *ir.Type {
	t := base.Elem()
	for _, index := range indices {
		member := int64(0)
		if t.Kind() == ir.TypeStruct && index.Op().Opcode() == spec.OpConstant {
			member = index.Op().Attr("value").Int()
		}
		t = t.At(member)
	}
	if t == nil || base.Kind() != ir.TypePointer {
		return base
	}
	return ctx.Pointer(t, base.Storage())
}

func (r *reader) addKnownOperands(uses []use) {
	for _, u := range uses {
		r.addOperand(u, r.knownType(u))
	}
}

// spv.CompositeConstruct %a, %b : vector<2xf32>
func readOldConstruct(r *reader) *ir.Op {
	offset, uses := r.Offset(), r.useList()
	r.attrDict()
	if t := r.colonType(); t.Kind() == ir.TypeFunction {
		r.draft.operands = r.resolveAll(r.draft.operands, uses, t.Inputs(), offset)
		r.addResults(t.Results()...)
	} else {
		r.addKnownOperands(uses)
		r.addResults(t)
	}
	return r.create()
}

// spv.VectorShuffle [0 : i32] %a : T, %b : T -> T
// spv.ImageDrefGather %image : T, %at : T, %depth : T ["Bias"](%bias : T) -> T
func readOldTypedOperands(r *reader) *ir.Op {
	d := &r.draft
	r.attrDict()
	if d.row.Opcode == spec.OpVectorShuffle {
		r.set("components", r.attrOfKind(ir.AttrArray))
	}
	for more := true; more; more = r.Accept(',') {
		r.addOperand(r.use(), r.colonType())
	}
	r.imageOperands("image_operands")
	if r.Accept('(') {
		offset, uses := r.Offset(), r.useList()
		r.Expect(':', "")
		d.operands = r.resolveAll(d.operands, uses, r.typeList(nil), offset)
		r.Expect(')', "")
	}
	r.attrDict()
	r.expectText("->")
	r.addResults(r.ReadType())
	return r.create()
}

// spv.SubgroupBlockReadINTEL "StorageBuffer" %pointer : i32
func readOldBlockRead(r *reader) *ir.Op {
	storage, pointer, t := r.storageClass(), r.use(), r.colonType()
	r.addOperand(pointer, r.pointer(t.Scalar(), storage))
	r.addResults(t)
	return r.create()
}

// spv.GroupNonUniformFAdd "Subgroup" "ClusteredReduce" %value cluster_size(%four) : f32
func readOldReduction(r *reader) *ir.Op {
	r.oldEnum(r.draft.row.Field("execution_scope"))
	r.oldEnum(r.draft.row.Field("group_operation"))
	value := r.use()
	if r.AcceptText("cluster_size") {
		r.Expect('(', "")
		r.useList()
		r.Expect(')', "")
	}
	r.attrDict()
	t := r.colonType()
	r.addOperand(value, t)
	r.addKnownOperands(r.draft.uses)
	r.addResults(t)
	return r.create()
}
