package read

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// spirv.module @name Logical GLSL450 requires #spirv.vce<...> attributes {...} {...}
func readModule(r *reader) *ir.Op {
	r.draft.attrs = append(r.draft.attrs, r.ReadModuleHeader()...)
	r.keywordAttrDict()
	return r.moduleBody()
}

// module @name attributes {...} {...}
// gpu.module @name [targets] attributes {...} {...}
func readForeignModule(r *reader) *ir.Op {
	gpu := r.draft.row.Opcode == opdef.OpGPUModule
	if gpu || r.Peek() == '@' {
		r.symbolName()
	}
	if gpu && r.Peek() == '[' {
		r.set("targets", r.ReadAttr(nil))
	}
	r.keywordAttrDict()
	return r.moduleBody()
}

// spirv.EntryPoint "Fragment" @function as "name", @variable
// spirv.ARM.GraphEntryPoint @graph as "name", @variable
func readEntryPoint(r *reader) *ir.Op {
	if r.draft.row.Opcode == spec.OpEntryPoint {
		r.set("execution_model", r.quotedEnum(spec.KindExecutionModel, "execution_model"))
	}
	r.set("fn", r.attrOfKind(ir.AttrSymbol))
	if r.AcceptText("as") {
		r.set("name", r.stringAttr())
	}
	r.set("interface", r.commaAttrs(ir.AttrSymbol))
	return r.create()
}

// spirv.ExecutionMode @function "LocalSize", 8, 8, 1
// spirv.ExecutionModeId @function "LocalSizeId" @x, 1 : i32, 1 : i32
func readExecutionMode(r *reader) *ir.Op {
	r.set("fn", r.attrOfKind(ir.AttrSymbol))
	r.set("execution_mode", r.quotedEnum(spec.KindExecutionMode, "execution_mode"))
	if r.draft.row.Opcode == spec.OpExecutionMode {
		r.set("values", r.commaAttrs(ir.AttrInt))
	} else {
		r.Accept(',')
		r.set("values", r.attrList(0))
	}
	return r.create()
}
