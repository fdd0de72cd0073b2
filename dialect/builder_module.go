package dialect

import (
	"maps"
	"strconv"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func (b *Builder) declare(code spec.Opcode, regions []*ir.Region, attrs ...ir.NamedAttr) *ir.Op {
	defer b.restore()()
	b.toModuleScope()
	op := b.Create(ir.OpSpec{Info: Info(code), Regions: regions, Attrs: b.module.Context.DictAttr(attrs...)})
	if b.symbolsOf == op.Parent() && op.SymbolName() != "" {
		b.symbols[op.SymbolName()] = op
	}
	return op
}

// toModuleScope moves the builder before the function that it is in, or into the only spirv.module of a builtin one.
func (b *Builder) toModuleScope() {
	for holder := b.Block.Parent(); holder != nil && holder.Block() != nil && !holder.Has(ir.SymbolTable); holder = holder.Parent() {
		b.Block, b.Before = holder.Block(), holder
	}
	if b.Block.Parent().Opcode() == OpBuiltinModule && b.Block.First().Opcode() == OpModule && b.Block.First() == b.Block.Last() {
		b.AtEnd(b.Block.First().Body())
	}
}

// freeName returns name, or if the module has such a symbol, name with a number.
func (b *Builder) freeName(name string) string {
	defer b.restore()()
	b.toModuleScope()
	if module := b.Block.Parent(); b.symbolsOf != module {
		b.symbolsOf, b.symbols = module, map[string]*ir.Op{}
		maps.Copy(b.symbols, module.Symbols())
	}
	free := name
	for n := 1; b.symbols[free] != nil && b.symbols[free].Block() != nil && b.symbols[free].SymbolName() == free; n++ {
		free = name + "_" + strconv.Itoa(n)
	}
	return free
}

// Global declares a global variable that holds a value of type t. A name that is taken gets a number.
func (b *Builder) Global(name string, t *ir.Type, storage spec.StorageClass) *ir.Op {
	c := b.module.Context
	return b.declare(OpGlobalVariable, nil,
		ir.NamedAttr{Name: "sym_name", Value: c.StringAttr(b.freeName(name))},
		ir.NamedAttr{Name: "type", Value: c.TypeAttr(c.Pointer(t, storage))})
}

// Resource declares a global variable that is bound to a descriptor.
func (b *Builder) Resource(name string, t *ir.Type, storage spec.StorageClass, set, binding uint32) *ir.Op {
	variable := b.Global(name, t, storage)
	Resource{Variable: variable}.Bind(set, binding)
	return variable
}

// Func defines a function whose ops body creates. If it returns nothing and body leaves
// it unfinished, it ends in spirv.Return.
func (b *Builder) Func(name string, inputs, results []*ir.Type, body func(args []*ir.Value)) *ir.Op {
	c, region := b.module.Context, new(ir.Region)
	function := b.declare(spec.OpFunction, []*ir.Region{region},
		ir.NamedAttr{Name: "sym_name", Value: c.StringAttr(name)},
		ir.NamedAttr{Name: "function_type", Value: c.TypeAttr(c.Function(inputs, results))},
		ir.NamedAttr{Name: "function_control", Value: c.EnumAttr(spec.KindFunctionControl, 0)})
	defer b.restore()()
	b.AtEnd(b.addBlock(region, inputs))
	body(b.Block.Args())
	if len(results) == 0 && !b.ended() {
		b.Op(spec.OpReturn)
	}
	return function
}

// EntryPoint makes a function an entry point with the given interface.
func (b *Builder) EntryPoint(model spec.ExecutionModel, function *ir.Op, variables ...*ir.Op) {
	c := b.module.Context
	symbols := make([]*ir.Attr, len(variables))
	for i, variable := range variables {
		symbols[i] = c.SymbolAttr(variable.SymbolName())
	}
	b.declare(spec.OpEntryPoint, nil,
		ir.NamedAttr{Name: "execution_model", Value: c.EnumAttr(spec.KindExecutionModel, uint32(model))},
		ir.NamedAttr{Name: "fn", Value: c.SymbolAttr(function.SymbolName())},
		ir.NamedAttr{Name: "interface", Value: c.ArrayAttr(symbols...)})
}

// ExecutionMode gives an entry point a mode with literal operands.
func (b *Builder) ExecutionMode(function *ir.Op, mode spec.ExecutionMode, operands ...uint32) {
	c := b.module.Context
	values := make([]*ir.Attr, len(operands))
	for i, operand := range operands {
		values[i] = c.I32Attr(int64(operand))
	}
	b.declare(spec.OpExecutionMode, nil,
		ir.NamedAttr{Name: "fn", Value: c.SymbolAttr(function.SymbolName())},
		ir.NamedAttr{Name: "execution_mode", Value: c.EnumAttr(spec.KindExecutionMode, uint32(mode))},
		ir.NamedAttr{Name: "values", Value: c.ArrayAttr(values...)})
}
