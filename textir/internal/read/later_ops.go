package read

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

const (
	tosa     = "TOSA.001000.1"
	dataType = "data_type"
)

// hasNamedConstants reports whether a later MLIR holds the first operands of an instruction
// as attributes, which have their names.
func hasNamedConstants(row *opdef.Row) bool {
	if row.Inst == nil || row.Inst.Set() == nil {
		return false
	}
	return row.Inst.Set().Name == tosa || strings.HasPrefix(row.Inst.Set().Name, "Arm.ExperimentalMLOperations")
}

// fromLater gives an op our operands and attributes, if it has those of an MLIR after version 22.
func (r *reader) fromLater(op *ir.Op) *ir.Op {
	switch code := op.Opcode(); {
	case code == spec.OpFunction:
		r.decorateResult(op)
	case op.Attr(opdef.Arguments) != nil:
	case code == opdef.OpGlobalVariable && (isUntyped(op.Attr("type").Type()) || op.Attr(dataType) != nil):
		r.untypedVariable(op)
	case code == spec.OpGroupNonUniformQuadSwap && op.NumOperands() == 1 && op.Attr("direction") != nil:
		builder := new(ir.Builder)
		builder.At(op)
		value := r.Ctx.With(nil, "value", r.takeConstant(op, "direction"))
		op.SetOperands([]*ir.Value{op.Operand(0), builder.Simple(ops.Info(spec.OpConstant), r.Ctx.I32(), value).Result()})
	case code == spec.OpMemoryNamedBarrier && op.Attr("memory_scope") != nil:
		r.asInstruction(op, r.unit(), r.takeConstant(op, "memory_scope"), r.takeConstant(op, "memory_semantics"))
	case code == spec.OpAbortKHR && op.NumOperands() == 1:
		r.asInstruction(op, r.Ctx.TypeAttr(op.Operand(0).Type()), r.unit())
	case code == spec.OpExtInst && hasNamedConstants(opdef.Of(op)):
		var constants []*ir.Attr
		for _, operand := range opdef.Of(op).Inst.Operands {
			if op.Attr(operand.Name) == nil {
				break
			}
			constants = append(constants, r.takeConstant(op, operand.Name))
		}
		r.asInstruction(op, append(constants, r.units(op.NumOperands())...)...)
	}
	return op
}

func isUntyped(t *ir.Type) bool {
	return t.Kind() == ir.TypeInstruction && t.Spec().Opcode == spec.OpTypeUntypedPointerKHR
}

func (r *reader) units(count int) []*ir.Attr { return slices.Repeat([]*ir.Attr{r.unit()}, count) }

// asInstruction makes op list its operands as the uniform syntax does, without those that are nil.
func (r *reader) asInstruction(op *ir.Op, arguments ...*ir.Attr) {
	arguments = slices.DeleteFunc(arguments, func(a *ir.Attr) bool { return a == nil })
	op.SetInfo(opdef.FromGrammar(opdef.Of(op).Inst).Info())
	if slices.ContainsFunc(arguments, func(a *ir.Attr) bool { return a != r.unit() }) {
		op.SetAttr(r.Ctx, opdef.Arguments, r.Ctx.ArrayAttr(arguments...))
	}
}

// take removes an attribute from op, and returns it or nil.
func (r *reader) take(op *ir.Op, name string) *ir.Attr {
	value := op.Attr(name)
	op.SetAttr(r.Ctx, name, nil)
	return value
}

// takeConstant is [reader.take] for an operand that is an id, where an enum is its number.
func (r *reader) takeConstant(op *ir.Op, name string) *ir.Attr {
	value := r.take(op, name)
	if value.Kind() == ir.AttrEnum {
		return r.Ctx.I32Attr(int64(value.Enum()))
	}
	if _, word, found := strings.Cut(value.Text(), "<"); found && value.Kind() == ir.AttrForeign && value.Type() == nil {
		return r.laterEnum(name, strings.TrimSuffix(word, ">"), r.draft.offset)
	}
	return value
}

func (r *reader) laterEnum(name, word string, offset int) *ir.Attr {
	i := slices.IndexFunc(conventions.LaterEnums, func(e conventions.LaterEnum) bool { return e.Attr == name })
	if i < 0 {
		r.failOp(offset, "invalid kind of attribute specified")
	}
	enum := conventions.LaterEnums[i]
	index := slices.Index(enum.Words, word)
	if index < 0 {
		r.failOp(offset, "expected %s to be one of: %s", name, strings.Join(enum.Words, ", "))
	}
	return r.Ctx.I32Attr(enum.First + int64(index))
}

func (r *reader) untypedVariable(op *ir.Op) {
	data, initializer := r.take(op, dataType), r.take(op, "initializer")
	if !isUntyped(op.Attr("type").Type()) {
		r.FailAt(op.Pos().Offset(), "'%s' op has a %s, which is only for an untyped pointer", op.Name(), dataType)
	} else if data == nil && initializer != nil {
		r.FailAt(op.Pos().Offset(), "'%s' op has an initializer, and so needs a %s", op.Name(), dataType)
	}
	op.SetInfo(ops.Info(spec.OpUntypedVariableKHR))
	r.asInstruction(op, op.Attr("type").Type().Spec().Params[0], data, initializer)
}

// decorateResult moves a decoration of a function's result to the function, whose id has it in a binary.
func (r *reader) decorateResult(function *ir.Op) {
	const decoration = "func_param_attr"
	results := function.Attr("res_attrs").Elems()
	if len(results) != 1 || results[0].Get("spirv."+decoration) == nil || function.Attr(decoration) != nil {
		return
	}
	function.SetAttr(r.Ctx, decoration, results[0].Get("spirv."+decoration))
	r.take(function, "res_attrs")
	if rest := r.Ctx.With(results[0], "spirv."+decoration, nil); len(rest.Entries()) > 0 {
		function.SetAttr(r.Ctx, "res_attrs", r.Ctx.ArrayAttr(rest))
	}
}
