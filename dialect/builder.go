package dialect

import (
	"fmt"
	"math"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/usual"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// NewModule returns an empty spirv.module in a context of its own.
func NewModule(addressing spec.AddressingModel, memory spec.MemoryModel, requires ir.VCE) *ir.Module {
	c, body := ir.NewContext(), new(ir.Region)
	body.AddBlock()
	root := new(ir.Builder).Create(ir.OpSpec{Info: Info(OpModule), Regions: []*ir.Region{body}, Attrs: c.DictAttr(
		ir.NamedAttr{Name: "addressing_model", Value: c.EnumAttr(spec.KindAddressingModel, uint32(addressing))},
		ir.NamedAttr{Name: "memory_model", Value: c.EnumAttr(spec.KindMemoryModel, uint32(memory))},
		ir.NamedAttr{Name: "vce_triple", Value: c.VCEAttr(requires)})})
	return &ir.Module{Context: c, Root: root}
}

// A Builder creates ops and works out the types of their results. Its methods do not fail:
// the first mistake is kept for [Builder.Finish], and stays in the module as an op that [Verify] refuses.
// What belongs at module scope goes there, wherever the builder stands.
type Builder struct {
	ir.Builder
	module *ir.Module
	err    error

	symbolsOf *ir.Op // the module that last got a global
	symbols   map[string]*ir.Op
}

// NewBuilder returns a builder at the end of the root of m. Move it with At or AtEnd.
func NewBuilder(m *ir.Module) *Builder {
	return &Builder{Builder: ir.Builder{Block: m.Root.Body()}, module: m}
}

// Finish returns the builder's first mistake, or else the result of [Verify].
func (b *Builder) Finish() error {
	if b.err != nil {
		return b.err
	}
	return Verify(b.module)
}

// mistake is the row of an op that stands where building went wrong.
var mistake = func() *opdef.Row {
	row := &opdef.Row{OpInfo: ir.OpInfo{Name: "spirv.mlir.mistake"}, Syntax: opdef.SyntaxGeneric,
		Result: opdef.Field{Name: "result", Type: &opdef.TypeConstraint{Accepts: func(*ir.Type) bool { return true }}},
		Verify: func(op *ir.Op, _ *opdef.Scope) error { return opdef.Faultf(op, "%s", op.Attr("spvir.message").Text()) }}
	row.Definition = row
	return row
}()

// fail returns a value that lets building go on.
func (b *Builder) fail(format string, args ...any) *ir.Value {
	c, message := b.module.Context, fmt.Sprintf(format, args...)
	if b.err == nil {
		b.err = b.module.Source.Errorf(b.Pos, "%s", message)
	}
	return b.Simple(mistake.Info(), c.None(), b.dict("spvir.message", c.StringAttr(message))).Result()
}

// Op creates an instruction whose result type follows from its operands, and returns the
// result, or nil if it has none. The operands are the specification's, in its order. A scope,
// memory semantics, an enumerant or a literal is given as a constant, such as [Builder.I32] makes.
func (b *Builder) Op(code spec.Opcode, operands ...*ir.Value) *ir.Value {
	return b.Build(Info(code), nil, nil, operands...)
}

// Build is [Builder.Op] for any kind of op. result may be nil where it follows from the rest.
// attrs, a dictionary, may be nil; with it, the operands are those of the op's generic form.
func (b *Builder) Build(info *ir.OpInfo, result *ir.Type, attrs *ir.Attr, operands ...*ir.Value) *ir.Value {
	if info == nil {
		return b.fail("no such op")
	}
	for i, operand := range operands {
		if operand == nil {
			return b.fail("'%s' op operand #%d is nil", info.Name, i)
		}
	}
	if row, isRow := info.Definition.(*opdef.Row); isRow && attrs == nil {
		if listed := asSpecified(row, operands); listed != nil {
			return b.buildSpecified(row, result, listed)
		}
	}
	return b.create(info, result, attrs, operands).Result()
}

func (b *Builder) create(info *ir.OpInfo, result *ir.Type, attrs *ir.Attr, operands []*ir.Value) *ir.Op {
	op := b.Simple(info, result, attrs, operands...)
	if result != nil || opdef.Of(op).Result.Name == "" {
		return op
	}
	result, err := inferResult(op, b.module)
	op.Erase()
	if err != nil {
		return b.fail("'%s' op %v", info.Name, err).Op()
	}
	return b.Simple(info, result, attrs, operands...)
}

// inferResult returns nil, and no error, for an op whose result is optional and not told.
func inferResult(op *ir.Op, m *ir.Module) (*ir.Type, error) {
	row := opdef.Of(op)
	shape := row.Shape()
	if err := opdef.CheckOperandCount(op.NumOperands(), shape); err != nil {
		return nil, err
	}
	if row.Infer != nil {
		return row.Infer(op, &opdef.Scope{Context: m.Context})
	}
	if row.Result.From == "" && row.Result.Derive != nil {
		return row.Result.Derive(m.Context.I32(), op.Attrs())
	}
	for i, operand := range shape.Operands {
		at, end := shape.Span(i, op.NumOperands())
		switch {
		case at == end:
		case row.Result.From == operand.Name && row.Result.Derive != nil:
			return row.Result.Derive(op.Operand(at).Type(), op.Attrs())
		case row.Result.From == operand.Name, operand.From == row.Result.Name && operand.Derive == nil:
			return op.Operand(at).Type(), nil
		}
	}
	if t := usual.Certain(op, m.Context); t != nil {
		return t, nil
	}
	if row.Result.Quantifier != spec.One {
		return nil, nil
	}
	return nil, fmt.Errorf("has a result whose type does not follow from its operands; give it to Build")
}

func (b *Builder) dict(name string, value *ir.Attr) *ir.Attr {
	return b.module.Context.DictAttr(ir.NamedAttr{Name: name, Value: value})
}

// Constant creates a spirv.Constant from an attribute that has a type.
func (b *Builder) Constant(value *ir.Attr) *ir.Value {
	return b.Build(Info(spec.OpConstant), value.Type(), b.dict("value", value))
}

// I32 creates a constant of type i32.
func (b *Builder) I32(value int64) *ir.Value { return b.Constant(b.module.Context.I32Attr(value)) }

// F32 creates a constant of type f32.
func (b *Builder) F32(value float32) *ir.Value {
	c := b.module.Context
	return b.Constant(c.NumberAttr(c.Float(32), uint64(math.Float32bits(value))))
}

// Variable creates a function's variable, and returns the pointer to it.
func (b *Builder) Variable(t *ir.Type) *ir.Value {
	c := b.module.Context
	return b.Build(Info(spec.OpVariable), c.Pointer(t, spec.StorageClassFunction),
		b.dict("storage_class", c.EnumAttr(spec.KindStorageClass, uint32(spec.StorageClassFunction))))
}

// Use gives the address of a global variable, or the value of a constant at module scope.
func (b *Builder) Use(global *ir.Op) *ir.Value {
	symbol := b.module.Context.SymbolAttr(global.SymbolName())
	if opdef.IsGlobalVariable(global) {
		return b.Build(Info(OpAddressOf), SymbolType(global), b.dict("variable", symbol))
	}
	return b.Build(Info(OpReferenceOf), SymbolType(global), b.dict("spec_const", symbol))
}

// Call calls a function, and returns its result or nil.
func (b *Builder) Call(function *ir.Op, args ...*ir.Value) *ir.Value {
	t := opdef.Signature(function)
	if t == nil {
		return b.fail("the callee is no function")
	}
	var result *ir.Type
	if len(t.Results()) > 0 {
		result = t.Results()[0]
	}
	return b.Build(Info(spec.OpFunctionCall), result, b.dict("callee", b.module.Context.SymbolAttr(function.SymbolName())), args...)
}

// DebugPrintf prints values through NonSemantic.DebugPrintf, with a format such as "uv = %v2f".
// Before SPIR-V 1.6 that needs an extension, which passes.Finish adds.
func (b *Builder) DebugPrintf(format string, values ...*ir.Value) {
	c := b.module.Context
	arguments := append([]*ir.Attr{c.StringAttr(format)}, slices.Repeat([]*ir.Attr{c.UnitAttr()}, len(values))...)
	b.Build(Lookup("spirv.DebugPrintf.DebugPrintf"), nil, b.dict(opdef.Arguments, c.ArrayAttr(arguments...)), values...)
}
