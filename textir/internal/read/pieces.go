package read

import (
	"strconv"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/phrase"
	"github.com/spvir/spvir/textir/internal/scan"
)

// This file reads the small pieces that the syntaxes of many ops share.

func (r *reader) expectText(token string) {
	switch {
	case len(token) == 1 && r.Accept(token[0]), r.AcceptText(token):
	case lexer.IsWord(token):
		r.failOp(r.Offset(), "expected '%s'", token)
	default:
		r.FailBefore(r.Offset(), "expected '%s'", token)
	}
}

func (r *reader) colonType() *ir.Type {
	r.Expect(':', "")
	return r.ReadType()
}

// typeList appends one or more types.
func (r *reader) typeList(types []*ir.Type) []*ir.Type {
	for more := true; more; more = r.Accept(',') {
		types = append(types, r.ReadType())
	}
	return types
}

func (r *reader) colonFunctionType() *ir.Type {
	r.Expect(':', "")
	offset := r.Offset()
	t := r.ReadType()
	if t.Kind() != ir.TypeFunction {
		r.failOp(offset, "invalid kind of type specified: expected builtin.function, but found '%s'", t)
	}
	return t
}

func (r *reader) colonPointerType() *ir.Type {
	r.Expect(':', "")
	offset := r.Offset()
	t := r.ReadType()
	if !conventions.IsPointerLike(t) {
		r.failOp(offset, "expected spirv.ptr type")
	}
	return t
}

// pointer spares the context's lock.
func (r *reader) pointer(pointee *ir.Type, storage *ir.Attr) *ir.Type {
	key := uint64(pointee.ID())<<32 | uint64(storage.Enum())
	t := r.pointers[key]
	if t == nil {
		t = r.Ctx.Pointer(pointee, spec.StorageClass(storage.Enum()))
		r.pointers[key] = t
	}
	return t
}

func (r *reader) attrDict() {
	if r.AtBrace() {
		r.draft.dict = r.ReadDict()
	}
}

func (r *reader) keywordAttrDict() {
	if r.AcceptText("attributes") {
		if r.Peek() != '{' {
			r.FailBefore(r.Offset(), "expected '{' in attribute dictionary")
		}
		r.attrDict()
	}
}

// attrOfKind reads an attribute. An integer is an i32, and is written without its type.
func (r *reader) attrOfKind(kind ir.AttrKind) *ir.Attr {
	var typ *ir.Type
	if kind == ir.AttrInt {
		typ = r.Ctx.I32()
	}
	offset := r.Offset()
	attr := r.ReadAttr(typ)
	if kind != 0 && attr.Kind() != kind {
		r.failOp(offset, "invalid kind of attribute specified")
	}
	if kind == ir.AttrInt && attr.Int() < 0 {
		r.WarnIfNegative(offset, uint64(uint32(attr.Int())))
	}
	return attr
}

// commaAttrs reads any number of attributes, each after a comma, as an array.
func (r *reader) commaAttrs(kind ir.AttrKind) *ir.Attr {
	var elems []*ir.Attr
	for r.Accept(',') {
		elems = append(elems, r.attrOfKind(kind))
	}
	return r.Ctx.ArrayAttr(elems...)
}

// attrList reads one or more attributes as an array.
func (r *reader) attrList(kind ir.AttrKind) *ir.Attr {
	var elems []*ir.Attr
	for more := true; more; more = r.Accept(',') {
		elems = append(elems, r.attrOfKind(kind))
	}
	return r.Ctx.ArrayAttr(elems...)
}

// stringAttr reads a string, and not the colon and type that may follow it.
func (r *reader) stringAttr() *ir.Attr {
	offset := r.Offset()
	token := r.Scan()
	if token.Kind != lexer.String {
		r.failOp(offset, "expected string")
	}
	return r.Ctx.StringAttr(lexer.Unquote(token.Text) + r.moreLines())
}

// symbolName reads the name of the symbol that the op defines.
func (r *reader) symbolName() {
	offset := r.Offset()
	token := r.Scan()
	if token.Kind != lexer.Symbol {
		r.failOp(offset, "expected valid '@'-identifier for symbol name")
	}
	r.set("sym_name", r.Ctx.StringAttr(lexer.Unquote(token.Text)))
}

// integer reads a number that fits in width bits, with a sign or without.
func (r *reader) integer(width int) uint64 {
	offset := r.Offset()
	n := scan.NextNumber(&r.Scanner)
	if n.Kind != lexer.Integer {
		r.failOp(offset, "expected integer value")
	}
	digits, base := n.Digits()
	width = min(max(width, 1), 64)
	magnitude, err := strconv.ParseUint(digits, base, width)
	if err != nil || n.Negative && magnitude > 1<<(width-1) {
		r.failOp(offset, "integer value too large")
	}
	if n.Negative {
		return -magnitude
	}
	return magnitude
}

type enumSpelling struct {
	kind spec.Kind
	text string
}

// quotedEnum reads "Name" for the attribute with the given name.
func (r *reader) quotedEnum(kind spec.Kind, name string) *ir.Attr {
	offset := r.Offset()
	if r.Peek() != '"' {
		r.ReadAttr(nil)
		r.failOp(offset, "expected %s attribute specified as string", name)
	}
	return r.enum(enumSpelling{kind, r.Scan().Text}, name, offset)
}

// bareEnum reads Name or Name|Other.
func (r *reader) bareEnum(kind spec.Kind, name string) *ir.Attr {
	offset, end := r.Offset(), 0
	for more := true; more; more = r.Accept('|') {
		token := r.Scan()
		if token.Kind != lexer.Word && token.Kind != lexer.Integer {
			r.failOp(int(token.Offset), "expected valid keyword")
		}
		end = int(token.Offset) + len(token.Text)
	}
	return r.enum(enumSpelling{kind, r.Text[offset:end]}, name, offset)
}

func (r *reader) enum(written enumSpelling, name string, offset int) *ir.Attr {
	key := nametable.KeyOf(written.text).As(int(written.kind))
	attr := r.enums.Find(key, 0)
	if attr == nil {
		text := lexer.Unquote(written.text)
		value, known := written.kind.Parse(text)
		if !known {
			r.failOp(offset, "invalid %s attribute specification: %s%s", name, written.text, phrase.EnumerantHint(written.kind, text))
		}
		attr = r.enums.Add(key, r.Ctx.EnumAttr(written.kind, value))
	}
	return *attr
}

func (r *reader) storageClass() *ir.Attr { return r.quotedEnum(spec.KindStorageClass, "storage_class") }

// memoryAccess reads ["Volatile|Aligned", 4], if it is there, into two attributes.
func (r *reader) memoryAccess(accessName, alignmentName string) {
	if !r.Accept('[') {
		return
	}
	access := r.quotedEnum(spec.KindMemoryAccess, accessName)
	r.set(accessName, access)
	if conventions.IsAligned(access) {
		r.Expect(',', "")
		r.set(alignmentName, r.attrOfKind(ir.AttrInt))
	}
	r.Expect(']', "")
}
