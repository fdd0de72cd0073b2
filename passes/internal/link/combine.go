// Package link combines modules, and links their imports to their exports.
package link

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/spec"
)

// Combine merges the modules directly inside the job's op, and links imports to exports.
func Combine(job *frame.Job) error { return combineModules(job, keepNames) }

// CombineAsMLIR is Combine with MLIR's renaming, which it prints.
func CombineAsMLIR(job *frame.Job) error { return combineModules(job, reportNames) }

// renamePolicy says what follows from renaming a symbol.
type renamePolicy uint8

const (
	keepNames   renamePolicy = iota // its debug name, and the name of its entry point, stay
	reportNames                     // they change with it, as in MLIR, and the change is printed
)

// combineModules moves everything into the first of the modules directly inside job.Op.
func combineModules(job *frame.Job, policy renamePolicy) error {
	var modules []*ir.Op
	for op := range job.Op.Body().Ops() {
		if op.Opcode() == dialect.OpModule {
			modules = append(modules, op)
			opdef.SpellOutImports(job.Module.Context, op)
		}
	}
	if len(modules) == 0 {
		return nil
	}
	header, err := combinedHeader(job.Module, modules)
	if err != nil {
		return err
	}
	if err := confineWorkgroupSizes(job.Module, modules); err != nil {
		return err
	}
	entryPoints := entryPointsIn(modules)
	separateSymbols(job, modules, policy)
	combined := modules[0]
	combined.SetAttrs(header)
	for _, module := range modules[1:] {
		for op := range module.Body().Ops() {
			combined.Body().Insert(op, nil)
		}
		module.Erase()
	}
	job.Substitute.Reset()
	mergeDuplicates(job, combined)
	if err := link(job, combined); err != nil {
		return err
	}
	if policy == keepNames {
		restoreEntryPointNames(job, entryPoints)
	}
	return nil
}

// combinedHeader returns the attributes of all the modules, with the requirements added up.
func combinedHeader(m *ir.Module, modules []*ir.Op) (*ir.Attr, error) {
	first := modules[0]
	all, stated := availability.Requires(first)
	var entries []ir.NamedAttr
	for _, module := range modules {
		// Versions cannot be mixed, since a later one forbids some of what an earlier one demands.
		required, _ := availability.Requires(module)
		if required.Version != all.Version || module.Attr("addressing_model") != first.Attr("addressing_model") ||
			module.Attr("memory_model") != first.Attr("memory_model") {
			return nil, m.Errorf(module, "input modules differ in addressing model, memory model, and/or VCE triple")
		}
		all.Capabilities, all.Extensions = append(all.Capabilities, required.Capabilities...), append(all.Extensions, required.Extensions...)
		entries = append(entries, module.Attrs().Entries()...)
	}
	all.Capabilities, all.Extensions = lists.Union(all.Capabilities), lists.Union(all.Extensions)
	slices.Reverse(entries) // the last of a name counts
	if stated {
		entries = append(entries, ir.NamedAttr{Name: availability.RequiresAttr, Value: m.Context.VCEAttr(all)})
	}
	return m.Context.DictAttr(append(entries, ir.NamedAttr{Name: "sym_name"})...), nil
}

// confineWorkgroupSizes keeps a module's WorkgroupSize constant from setting the size for the
// entry points of the others. That is possible where its own execution modes say the same.
func confineWorkgroupSizes(m *ir.Module, modules []*ir.Op) error {
	withEntryPoints := slices.DeleteFunc(slices.Clone(modules), func(module *ir.Op) bool {
		return !slices.ContainsFunc(entryPointsIn([]*ir.Op{module}), namedEntryPoint.hasWorkgroup)
	})
	for _, module := range modules {
		if len(withEntryPoints) == 0 || len(withEntryPoints) == 1 && withEntryPoints[0] == module {
			continue
		}
		for op := range module.Body().Ops() {
			if op.Attr("built_in").Text() != "WorkgroupSize" || op.Opcode() == dialect.OpGlobalVariable {
				continue
			}
			if !repeatsLocalSizes(module, op.Attr("value")) {
				return m.Errorf(op, "this WorkgroupSize would also apply to the entry points of the other modules; specialize it or use LocalSize")
			}
			op.SetAttr(m.Context, "built_in", nil)
		}
	}
	return nil
}

func (e namedEntryPoint) hasWorkgroup() bool {
	switch spec.ExecutionModel(e.model.Enum()) {
	case spec.ExecutionModelGLCompute, spec.ExecutionModelKernel, spec.ExecutionModelTaskNV, spec.ExecutionModelMeshNV,
		spec.ExecutionModelTaskEXT, spec.ExecutionModelMeshEXT:
		return true
	}
	return false
}

// repeatsLocalSizes reports whether size is the LocalSize of each entry point that has a workgroup.
func repeatsLocalSizes(module *ir.Op, size *ir.Attr) bool {
	if size.Kind() != ir.AttrDense || size.Len() != 3 {
		return false
	}
	agrees := map[*ir.Attr]bool{}
	for op := range module.Body().Ops() {
		if op.Opcode() == spec.OpExecutionMode && spec.ExecutionMode(op.Attr("execution_mode").Enum()) == spec.ExecutionModeLocalSize {
			agrees[op.Attr("fn")] = slices.EqualFunc(op.Attr("values").Elems(), []int64{0, 1, 2},
				func(extent *ir.Attr, axis int64) bool { return extent.Bits() == size.BitsAt(axis) })
		}
	}
	return !slices.ContainsFunc(entryPointsIn([]*ir.Op{module}), func(e namedEntryPoint) bool {
		return e.hasWorkgroup() && !agrees[e.op.Attr("fn")]
	})
}
