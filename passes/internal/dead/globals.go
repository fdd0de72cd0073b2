package dead

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Unneeded returns the test of whether a symbol of a spirv.module can go once nothing mentions it.
func Unneeded(module *ir.Op) func(symbol *ir.Op) bool {
	closed := declaresItsInterface(module)
	return func(op *ir.Op) bool { return symtab.IsPrivate(op) || closed && mattersOnlyIfUsed(op) }
}

// eraseUnreadStores erases the stores to Private and Workgroup variables that nothing reads.
func eraseUnreadStores(ctx *ir.Context, module *ir.Op, memory *alias.Memory) {
	var uses *symbols.Uses
	unneeded := Unneeded(module)
	for variable := range module.Body().Ops() {
		if variable.Opcode() != dialect.OpGlobalVariable || !isOwnMemory(variable) || !unneeded(variable) || memory.Global(variable.SymbolName()).Volatile {
			continue
		}
		if uses == nil {
			uses = symbols.Find(ctx, module)
		}
		for _, store := range onlyStores(uses.Of(variable)) {
			store.Erase()
		}
	}
}

// isOwnMemory reports whether a variable can be read only by its name, which a Block in Workgroup can not.
func isOwnMemory(variable *ir.Op) bool {
	t := opdef.SymbolType(variable)
	return (t.Storage() == spec.StorageClassPrivate || t.Storage() == spec.StorageClassWorkgroup) &&
		len(t.Elem().Decorations()) == 0 && variable.Attr("aliased") == nil && variable.Attr("linkage_attributes") == nil
}

// onlyStores returns the stores to a variable if nothing else is done with it, and otherwise nil.
func onlyStores(uses []symbols.Use) []*ir.Op {
	var pointers []*ir.Value
	for _, use := range uses {
		if use.Op.Opcode() == dialect.OpAddressOf {
			pointers = append(pointers, use.Op.Result())
		} else if use.Op.Opcode() != spec.OpEntryPoint && !opdef.IsDebugInfo(use.Op) {
			return nil
		}
	}
	var found alias.Uses
	if !found.Collect(pointers...) || len(found.Copies) > 0 ||
		slices.ContainsFunc(found.Accesses, func(op *ir.Op) bool { return op.Opcode() == spec.OpLoad }) {
		return nil
	}
	return found.Accesses
}

// eraseGlobals erases the symbols and the types that nothing needs. Being listed by an entry point does not count as a need.
func eraseGlobals(job *frame.Job) {
	ctx, module := job.Module.Context, job.Op
	keepsBindings, unneeded := job.Option("preserve-bindings", "false") == "true", Unneeded(module)
	if isSealed(module) {
		job.Warnf(module, "the module has no entry point and exports nothing, so none of its functions is kept")
		unneeded = mattersOnlyIfUsed
	}
	listed := map[*ir.Op]*ir.Attr{}
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpEntryPoint && op.Attr("interface").Len() > 0 && job.Option("preserve-interface", "false") != "true" {
			listed[op] = op.Attr("interface")
			op.SetAttr(ctx, "interface", nil)
		}
	}
	var candidates []*ir.Op
	EraseSymbols(ctx, module, func(op *ir.Op) bool {
		if !unneeded(op) || symtab.IsGlobalVariable(op) && (actsUnused(op) || keepsBindings && op.Attr("binding") != nil) {
			return false
		}
		candidates = append(candidates, op)
		return true
	})
	gone := map[string]bool{}
	for _, op := range candidates {
		if op.Block() == nil {
			gone[op.SymbolName()] = true
		}
	}
	for entryPoint, list := range listed {
		if len(gone) > 0 {
			list = ctx.ArrayAttr(slices.DeleteFunc(slices.Clone(list.Elems()), func(symbol *ir.Attr) bool { return gone[symbol.Text()] })...)
		}
		entryPoint.SetAttr(ctx, "interface", list)
	}
	eraseTypeNotes(module)
}

// isSealed reports whether a library has functions, but no way to run any.
func isSealed(module *ir.Op) bool {
	requires, _ := availability.Requires(module)
	functions := walk.OpsWith(module, ir.FunctionLike)
	return slices.Contains(requires.Capabilities, spec.CapabilityLinkage) && !declaresItsInterface(module) &&
		len(functions) > 0 && !slices.ContainsFunc(functions, symtab.BecomesEntryPoint)
}

// actsUnused reports whether a variable matters although no instruction names it: the next stage
// may count on an output, a payload is found by its location, and some inputs turn on sample shading or are passed through.
func actsUnused(variable *ir.Op) bool {
	t := opdef.SymbolType(variable)
	if variable.Opcode() != dialect.OpGlobalVariable {
		return true
	}
	switch t.Storage() {
	case spec.StorageClassInput:
		builtIn, block := variable.Attr("built_in").Text(), t.Elem()
		for block.Kind() == ir.TypeArray {
			block = block.Elem()
		}
		return builtIn == "SampleId" || builtIn == "SamplePosition" || variable.Attr("sample") != nil || variable.Attr("passthrough_nv") != nil ||
			slices.ContainsFunc(block.Members(), func(m ir.Member) bool {
				return slices.ContainsFunc(m.Decorations, func(d ir.Decoration) bool {
					return d.Kind == spec.DecorationSample || d.Kind == spec.DecorationPassthroughNV
				})
			})
	case spec.StorageClassPrivate, spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassPushConstant,
		spec.StorageClassUniform, spec.StorageClassUniformConstant, spec.StorageClassStorageBuffer, spec.StorageClassAtomicCounter:
		return false
	}
	return true
}

// eraseTypeNotes erases what is all that keeps a type in the binary.
func eraseTypeNotes(module *ir.Op) {
	var notes []*ir.Op
	for op := range module.Body().Ops() {
		if op.Opcode() == dialect.OpTypeNote {
			notes = append(notes, op)
		}
	}
	if len(notes) == 0 {
		return
	}
	used := map[*ir.Type]bool{}
	finder := substitute.Finder{Type: func(t *ir.Type) { used[t] = true }}
	for op := range module.Walk() {
		if op.Opcode() != dialect.OpTypeNote {
			finder.Op(op)
		}
	}
	for _, note := range notes {
		if t := note.Attr("type").Type(); !used[t] && t.Kind() != ir.TypeNone {
			note.Erase()
		}
	}
}
