// Package resource holds the passes on buffers and their bindings: ABI attributes, layouts and aliases.
package resource

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/analysis/entrypoint"
	"github.com/spvir/spvir/internal/analysis/layout"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

const variableABI = "spirv.interface_var_abi"

type abiLowering struct {
	ctx     *ir.Context
	module  *ir.Op
	symbols map[string]*ir.Op
	builder ir.Builder
	placer  layout.Placer

	target  ir.VCE
	offered *availability.Env
}

// LowerABI turns ABI attributes into variables, entry points and execution modes.
func LowerABI(job *frame.Job) error {
	module := job.Op
	target, hasTarget := availability.TargetOf(module)
	requires, hasRequires := availability.Requires(module)
	switch {
	case !hasTarget && !hasRequires:
		return job.Module.Errorf(module, "'%s' op missing SPIR-V target env attribute", module.Name())
	case !hasTarget:
		target = requires
	case !hasRequires:
		requires = target
	}
	l := abiLowering{ctx: job.Module.Context, module: module, symbols: module.Symbols(),
		target: target, offered: availability.Offered(target)}
	var entryPoints []*ir.Op
	var functions []string
	for op := range module.Body().Ops() {
		switch {
		case op.Opcode() == spec.OpGraphARM && symtab.BecomesEntryPoint(op):
			l.lowerGraph(op)
		case op.Opcode() == spec.OpFunction && op.Attr(symtab.EntryPointABI) != nil:
			model, found := l.executionModel()
			if !found {
				return job.Module.Errorf(op, "lower entry point failure: could not select execution model based on '%s'", availability.TargetAttr)
			}
			l.lowerParameters(op)
			entryPoints, functions = append(entryPoints, l.addEntryPoint(op, model)), append(functions, op.SymbolName())
			l.addExecutionModes(op)
		}
	}
	for i, variables := range entrypoint.Interfaces(l.ctx, module, requires.Version, functions) {
		entryPoints[i].SetAttr(l.ctx, "interface", l.ctx.ArrayAttr(variables...))
	}
	return nil
}

func (l *abiLowering) create(code spec.Opcode, result *ir.Type, attrs map[string]*ir.Attr, operands ...*ir.Value) *ir.Op {
	var entries []ir.NamedAttr
	for name, value := range attrs {
		entries = append(entries, ir.NamedAttr{Name: name, Value: value})
	}
	return l.builder.Simple(dialect.Info(code), result, l.ctx.DictAttr(entries...), operands...)
}

// allBound reports whether each of count parameters or results has a binding.
func allBound(dicts []*ir.Attr, count int) bool {
	return len(dicts) == count && !slices.ContainsFunc(dicts, func(dict *ir.Attr) bool { return dict.Get(variableABI) == nil })
}

// addVariable declares, before owner, the variable for one of its parameters or results.
func (l *abiLowering) addVariable(owner *ir.Op, role string, index int, pointer *ir.Type, abi *ir.Attr) *ir.Attr {
	name := fmt.Sprintf("%s_%s_%d", owner.SymbolName(), role, index)
	for l.symbols[name] != nil {
		name += "_"
	}
	l.builder.At(owner)
	l.symbols[name] = l.create(dialect.OpGlobalVariable, nil, map[string]*ir.Attr{
		"sym_name":       l.ctx.StringAttr(name),
		"type":           l.ctx.TypeAttr(pointer),
		"descriptor_set": l.ctx.I32Attr(abi.Get("descriptor_set").Int()),
		"binding":        l.ctx.I32Attr(abi.Get("binding").Int()),
	})
	return l.ctx.SymbolAttr(name)
}

// lowerParameters replaces the parameters of a function by variables, if that can be done for all.
func (l *abiLowering) lowerParameters(function *ir.Op) {
	entry, dicts := function.Body(), function.Attr("arg_attrs").Elems()
	if entry == nil || !allBound(dicts, len(entry.Args())) {
		return
	}
	pointers := make([]*ir.Type, len(dicts))
	for i, parameter := range entry.Args() {
		if pointers[i] = l.variableType(parameter.Type(), dicts[i].Get(variableABI)); pointers[i] == nil {
			return
		}
	}
	first := entry.First()
	for i, parameter := range entry.Args() {
		variable := l.addVariable(function, "arg", i, pointers[i], dicts[i].Get(variableABI))
		l.builder.Block, l.builder.Before = entry, first
		address := l.create(dialect.OpAddressOf, pointers[i], map[string]*ir.Attr{"variable": variable}).Result()
		parameter.ReplaceUsesWith(l.standIn(parameter, address))
	}
	entry.RemoveArgs(func(*ir.Value) bool { return true })
	function.SetAttr(l.ctx, "arg_attrs", nil)
	function.SetAttr(l.ctx, "function_type", l.ctx.TypeAttr(l.ctx.Function(nil, function.Attr("function_type").Type().Results())))
}

// variableType returns that of the variable for a parameter, or nil if there can be none.
func (l *abiLowering) variableType(t *ir.Type, abi *ir.Attr) *ir.Type {
	if class := abi.Get("storage_class"); class != nil && t.IsScalar() {
		wrapper := l.ctx.Type(ir.TypeSpec{Kind: ir.TypeStruct, Members: []ir.Member{{Type: t}}})
		t = l.ctx.Pointer(wrapper, spec.StorageClass(class.Enum()))
	}
	if t.Kind() != ir.TypePointer {
		return nil
	}
	if layout.IsNeeded(t) {
		if laidOut := l.placer.Vulkan(t.Elem()); laidOut != nil {
			return l.ctx.Pointer(laidOut, t.Storage())
		}
	}
	return t
}

// standIn returns the value of a parameter, given the address of its variable.
func (l *abiLowering) standIn(parameter, address *ir.Value) *ir.Value {
	switch t := parameter.Type(); {
	case t.IsScalar():
		zero := l.create(spec.OpConstant, l.ctx.I32(), map[string]*ir.Attr{"value": l.ctx.I32Attr(0)}).Result()
		member := l.create(spec.OpAccessChain, l.ctx.Pointer(t, address.Type().Storage()), nil, address, zero).Result()
		return l.create(spec.OpLoad, t, nil, member).Result()
	case t != address.Type() && parameter.IsUsed():
		// Logical addressing forbids the cast, but MLIR's tests want it for a struct without Block.
		change := retyping{}
		if t.Elem().Kind() == ir.TypeStruct && !layout.IsBlock(t.Elem()) || !change.plan(parameter, address.Type().Elem()) {
			return l.create(spec.OpBitcast, t, nil, address).Result()
		}
		change.apply()
	}
	return address
}

// executionModel follows the first of Kernel and Shader that the target names, or else implies.
func (l *abiLowering) executionModel() (spec.ExecutionModel, bool) {
	for _, capability := range append(slices.Clone(l.target.Capabilities), spec.CapabilityShader, spec.CapabilityKernel) {
		switch {
		case !l.offered.Has(capability):
		case capability == spec.CapabilityShader:
			return spec.ExecutionModelGLCompute, true
		case capability == spec.CapabilityKernel:
			return spec.ExecutionModelKernel, true
		}
	}
	return 0, false
}

func (l *abiLowering) addEntryPoint(function *ir.Op, model spec.ExecutionModel) *ir.Op {
	l.builder.At(function)
	l.builder.AtEnd(l.module.Body())
	return l.create(spec.OpEntryPoint, nil, map[string]*ir.Attr{
		"execution_model": l.ctx.EnumAttr(spec.KindExecutionModel, uint32(model)),
		"fn":              l.ctx.SymbolAttr(function.SymbolName()),
	})
}

var abiModes = map[string]spec.ExecutionMode{
	"workgroup_size": spec.ExecutionModeLocalSize,
	"subgroup_size":  spec.ExecutionModeSubgroupSize,
	"target_width":   spec.ExecutionModeSignedZeroInfNanPreserve,
}

// addExecutionModes leaves in the attribute what the target has no capability for.
func (l *abiLowering) addExecutionModes(function *ir.Op) {
	var left []ir.NamedAttr
	for _, entry := range function.Attr(symtab.EntryPointABI).Entries() {
		mode := spec.KindExecutionMode.Lookup(uint32(abiModes[entry.Name]))
		if !l.offered.Meets(availability.Need{Capabilities: mode.Availability.Capabilities}) {
			left = append(left, entry)
			continue
		}
		l.create(spec.OpExecutionMode, nil, map[string]*ir.Attr{
			"fn":             l.ctx.SymbolAttr(function.SymbolName()),
			"execution_mode": l.ctx.EnumAttr(spec.KindExecutionMode, mode.Value),
			"values":         l.modeValues(entry.Value),
		})
	}
	function.SetAttr(l.ctx, symtab.EntryPointABI, nil)
	if len(left) > 0 {
		function.SetAttr(l.ctx, symtab.EntryPointABI, l.ctx.RecordAttr("entry_point_abi", left...))
	}
}

func (l *abiLowering) modeValues(setting *ir.Attr) *ir.Attr {
	if setting.Kind() != ir.AttrDenseArray {
		return l.ctx.ArrayAttr(l.ctx.I32Attr(setting.Int()))
	}
	values := make([]*ir.Attr, setting.Len())
	for i := range values {
		values[i] = l.ctx.I32Attr(int64(setting.BitsAt(int64(i))))
	}
	return l.ctx.ArrayAttr(values...)
}

// lowerGraph declares an entry point with a variable for each input and output of a graph.
func (l *abiLowering) lowerGraph(graph *ir.Op) {
	signature := graph.Attr("function_type").Type()
	inputs, outputs := graph.Attr("arg_attrs").Elems(), graph.Attr("res_attrs").Elems()
	if !allBound(inputs, len(signature.Inputs())) || !allBound(outputs, len(signature.Results())) {
		return
	}
	variables := slices.Concat(
		l.graphVariables(graph, "arg", signature.Inputs()),
		l.graphVariables(graph, "res", signature.Results()))
	l.builder.At(graph)
	l.create(spec.OpGraphEntryPointARM, nil, map[string]*ir.Attr{
		"fn": l.ctx.SymbolAttr(graph.SymbolName()), "interface": l.ctx.ArrayAttr(variables...)})
}

// graphVariables takes the bindings out of the attribute arg_attrs or res_attrs.
func (l *abiLowering) graphVariables(graph *ir.Op, role string, types []*ir.Type) []*ir.Attr {
	var variables []*ir.Attr
	dicts := slices.Clone(graph.Attr(role + "_attrs").Elems())
	for i, t := range types {
		pointer := l.ctx.Pointer(t, spec.StorageClassUniformConstant)
		variables = append(variables, l.addVariable(graph, role, i, pointer, dicts[i].Get(variableABI)))
		dicts[i] = l.ctx.With(dicts[i], variableABI, nil)
	}
	graph.SetAttr(l.ctx, role+"_attrs", nil)
	if slices.ContainsFunc(dicts, func(dict *ir.Attr) bool { return len(dict.Entries()) > 0 }) {
		graph.SetAttr(l.ctx, role+"_attrs", l.ctx.ArrayAttr(dicts...))
	}
	return variables
}
