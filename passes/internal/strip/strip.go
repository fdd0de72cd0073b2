// Package strip removes debug information.
package strip

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// DebugInfo removes locations, names, sources and debug-info sets.
func DebugInfo(job *frame.Job) error {
	for _, table := range walk.OpsWith(job.Op, ir.SymbolTable) {
		// Without these, a module is plain MLIR text: its names are for the reader.
		if table.Opcode() == dialect.OpModule && (table.Attr(availability.RequiresAttr) != nil || table.Attr(opdef.KeepNames) != nil) {
			stripInstructions(job.Module.Context, table)
			stripNames(job, table)
		}
	}
	stripLocations(job.Module.Context, job.Op)
	return nil
}

// stripLocations makes them unknown, since an op without one shows where it was read.
func stripLocations(ctx *ir.Context, root *ir.Op) {
	unknown := ctx.Location(ir.LocationUnknown, "")
	for op := range root.Walk() {
		op.SetLoc(unknown)
		for block := range walk.Blocks(op) {
			for _, arg := range block.Args() {
				arg.SetLoc(unknown)
			}
		}
	}
}

// debugExtensions are needed only by instructions that stripping may remove.
var debugExtensions = [...]struct {
	name     string
	neededBy func(*ir.Op) bool
}{
	{"SPV_KHR_non_semantic_info", opdef.IsNonSemantic},
	{"SPV_KHR_relaxed_extended_instruction", func(op *ir.Op) bool { return op.Attr(opdef.ForwardRefs) != nil }},
}

func stripInstructions(ctx *ir.Context, module *ir.Op) {
	var debug []*ir.Op
	for op := range module.Walk() {
		if op.SymbolName() == "" && (opdef.IsDebugInfo(op) || describesSource(op)) {
			debug = append(debug, op)
		}
	}
	for _, op := range slices.Backward(debug) {
		if op.Result() == nil || !op.Result().IsUsed() {
			op.Erase()
		}
	}
	dead.EraseSymbols(ctx, module, opdef.IsDebugInfo)

	requires, found := availability.Requires(module)
	if !found {
		return
	}
	for _, extension := range debugExtensions {
		if at := slices.Index(requires.Extensions, extension.name); at >= 0 && !walk.HoldsAny(module, extension.neededBy) {
			requires.Extensions = slices.Delete(requires.Extensions, at, at+1)
		}
	}
	module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(requires))
}

func describesSource(op *ir.Op) bool {
	switch op.Opcode() {
	case spec.OpSource, spec.OpSourceExtension, spec.OpModuleProcessed:
		return true
	case spec.OpString:
		// OpenCL drivers answer questions about a kernel's parameters from these.
		text := op.Attr(opdef.Arguments).Elems()
		return len(text) == 0 || !strings.HasPrefix(text[0].Text(), "kernel_arg_")
	}
	return false
}

func stripNames(job *frame.Job, module *ir.Op) {
	ctx := job.Module.Context
	module.SetAttr(ctx, opdef.KeepNames, nil)
	opdef.SpellOutImports(ctx, module) // those of the debug-info sets go
	for op := range module.Walk() {
		if op.Attr(opdef.Name) != nil {
			op.SetAttr(ctx, opdef.Name, nil)
		}
		if op.Opcode() == dialect.OpTypeNote && len(op.Attrs().Entries()) == 1 {
			op.Erase()
		}
		for _, result := range op.Results() {
			result.SetName("")
		}
		for block := range walk.Blocks(op) {
			block.Name = ""
			for _, arg := range block.Args() {
				arg.SetName("")
			}
		}
	}
	symtab.Rename(job, module, func(*ir.Op) string { return "" }, substitute.Rules{Type: stripStructNames, Renumber: true})
}

func stripStructNames(s *ir.TypeSpec) {
	if s.Kind == ir.TypeStruct {
		s.Name = ""
		for i := range s.Members {
			s.Members[i].Name = ""
		}
	}
}
