package read

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/phrase"
)

// spirv.func @name(%a: f32 {...}) -> f32 "None" attributes {...} {...}
// spirv.ARM.Graph and func.func have no control, and the latter may have a visibility.
func readFunction(r *reader) *ir.Op {
	arguments := r.functionHeader()
	if r.draft.row.Opcode == spec.OpFunction && r.compact.declaration && r.Peek() != '"' {
		r.set("function_control", r.Ctx.EnumAttr(spec.KindFunctionControl, 0))
	} else if r.draft.row.Opcode == spec.OpFunction {
		r.set("function_control", r.quotedEnum(spec.KindFunctionControl, "function_control"))
	}
	return r.fromLater(r.functionBody(arguments))
}

func (r *reader) functionHeader() []phrase.Argument {
	for _, visibility := range conventions.Visibilities {
		if r.draft.row.Opcode == opdef.OpFuncFunc && r.AcceptText(visibility) {
			r.set("sym_visibility", r.Ctx.StringAttr(visibility))
			break
		}
	}
	r.symbolName()
	signature := r.ReadSignature()
	r.set("function_type", r.Ctx.TypeAttr(signature.Typ))
	r.set("arg_attrs", r.argumentAttrs(signature.Arguments))
	r.set("res_attrs", r.argumentAttrs(signature.Results))
	return signature.Arguments
}

func (r *reader) functionBody(arguments []phrase.Argument) *ir.Op {
	r.keywordAttrDict()
	op, offset := r.create(), r.Offset()
	if !r.AtBrace() {
		op.AddRegion(new(ir.Region))
	} else if r.body(op, arguments).Body() == nil && op.Opcode() == opdef.OpFuncFunc {
		r.failOp(offset, "expected non-empty function body")
	}
	return op
}

// argumentAttrs returns a dictionary for each argument, or nil if all would be empty.
func (r *reader) argumentAttrs(arguments []phrase.Argument) *ir.Attr {
	if !slices.ContainsFunc(arguments, func(a phrase.Argument) bool { return len(a.Attrs.Entries()) > 0 }) {
		return nil
	}
	dicts := make([]*ir.Attr, len(arguments))
	for i, arg := range arguments {
		dicts[i] = r.Ctx.DictAttr(arg.Attrs.Entries()...)
	}
	return r.Ctx.ArrayAttr(dicts...)
}

// spirv.FunctionCall @callee(%a) {...} : (f32) -> f32
// func.call_indirect has a value in place of the symbol.
func readCall(r *reader) *ir.Op {
	var callee use
	indirect := r.draft.row.Opcode == opdef.OpFuncCallIndirect
	if indirect {
		callee = r.use()
	} else {
		r.set("callee", r.attrOfKind(ir.AttrSymbol))
	}
	r.Expect('(', "")
	offset, uses := r.Offset(), r.useList()
	r.Expect(')', "")
	r.attrDict()
	typ := r.colonFunctionType()
	if indirect {
		r.addOperand(callee, typ)
	}
	r.draft.operands = r.resolveAll(r.draft.operands, uses, typ.Inputs(), offset)
	r.addResults(typ.Results()...)
	return r.create()
}
