package textir

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// spirv.module @name Logical GLSL450 requires #spirv.vce<...> attributes {...} {...}
func readModule(r *reader) *ir.Op {
	r.draft.attrs = append(r.draft.attrs, r.readModuleHeader()...)
	r.keywordAttrDict()
	return r.moduleBody()
}

func printModule(p *printer, op *ir.Op) bool {
	p.symbolName()
	for _, name := range [...]string{"addressing_model", "memory_model"} {
		p.char(' ')
		p.enumName(p.take(name))
	}
	if triple := p.take("vce_triple"); triple != nil {
		p.text(" requires ")
		p.attr(triple)
	}
	p.keywordAttrDict()
	return hasPlainBody(op) && p.body(op, entryImplied)
}

// module @name attributes {...} {...}
// gpu.module @name [targets] attributes {...} {...}
func readForeignModule(r *reader) *ir.Op {
	gpu := r.draft.row.Opcode == dialect.OpGPUModule
	if gpu || r.Peek() == '@' {
		r.symbolName()
	}
	if gpu && r.Peek() == '[' {
		r.set("targets", r.readAttr(nil))
	}
	r.keywordAttrDict()
	return r.moduleBody()
}

func printForeignModule(p *printer, op *ir.Op) bool {
	p.symbolName()
	if op.Opcode() == dialect.OpGPUModule && op.Attr("targets") != nil {
		p.char(' ')
		p.attr(p.take("targets"))
	}
	p.keywordAttrDict()
	return hasPlainBody(op) && p.body(op, entryImplied)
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

func printEntryPoint(p *printer, op *ir.Op) bool {
	p.char(' ')
	if op.Opcode() == spec.OpEntryPoint {
		p.quotedEnum(p.take("execution_model"))
		p.char(' ')
	}
	p.attr(p.take("fn"))
	if name := p.take("name"); name != nil {
		p.text(" as ")
		p.quoted(name.Text())
	}
	p.commaValues(p.take("interface"))
	return true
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

func printExecutionMode(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.attr(p.take("fn"))
	p.char(' ')
	p.quotedEnum(p.take("execution_mode"))
	values := p.take("values")
	if op.Opcode() == spec.OpExecutionMode {
		p.commaValues(values)
		return true
	}
	p.char(' ')
	p.attrList(values)
	return values.Len() > 0
}
