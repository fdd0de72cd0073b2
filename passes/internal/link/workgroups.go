package link

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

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
