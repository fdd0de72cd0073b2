package dialect

import (
	"cmp"
	"iter"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An EntryPoint is what a spirv.EntryPoint op says.
type EntryPoint struct {
	Op       *ir.Op
	Name     string // as a pipeline names it
	Model    spec.ExecutionModel
	Function string // the symbol of its function
}

// EntryPoints yields the entry points of a module.
func EntryPoints(m *ir.Module) iter.Seq[EntryPoint] {
	return func(yield func(EntryPoint) bool) {
		for op := range m.Root.Walk() {
			if op.Opcode() != spec.OpEntryPoint {
				continue
			}
			name := cmp.Or(op.Attr("name"), op.Attr("fn")).Text()
			if !yield(EntryPoint{op, name, spec.ExecutionModel(op.Attr("execution_model").Enum()), op.Attr("fn").Text()}) {
				return
			}
		}
	}
}

// A Resource is a global variable that is bound to a descriptor.
type Resource struct {
	Variable     *ir.Op
	Name         string // its debug name, or else its symbol
	Set, Binding uint32
	Type         *ir.Type // what the variable holds; nil if its pointer is untyped
}

// Resources yields the global variables that have a binding. A missing set counts as 0.
func Resources(m *ir.Module) iter.Seq[Resource] {
	return func(yield func(Resource) bool) {
		for op := range m.Root.Walk() {
			if !opdef.IsGlobalVariable(op) || op.Attr("binding") == nil || SymbolType(op) == nil {
				continue
			}
			if !yield(Resource{
				Variable: op, Name: cmp.Or(opdef.DebugName(op), op.SymbolName()), Type: SymbolType(op).Elem(),
				Set: uint32(op.Attr("descriptor_set").Bits()), Binding: uint32(op.Attr("binding").Bits()),
			}) {
				return
			}
		}
	}
}

// Bind gives the resource's variable another set and binding.
func (r Resource) Bind(set, binding uint32) {
	c := SymbolType(r.Variable).Context()
	r.Variable.SetAttr(c, "descriptor_set", c.I32Attr(int64(set)))
	r.Variable.SetAttr(c, "binding", c.I32Attr(int64(binding)))
}
