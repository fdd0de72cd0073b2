package encode

import (
	"unicode/utf8"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin/internal/implied"
)

// encodeGlobal writes an op at module scope that is no function or graph.
func (e *encoder) encodeGlobal(symbol *outSymbol) {
	switch op := symbol.op; {
	case op.Opcode() == dialect.OpTypeNote:
		e.annotate(e.typeID(op.Attr("type").Type()), op)
	case op.Opcode() == spec.OpSource:
		e.encodeSource(op)
	case op.Has(ir.ConstantLike) && op.NumResults() == 1:
		e.ownID(op.Result())
	case !fitsModuleScope(op):
		e.failf("unhandled operation serialization: '%s' at module scope", op.Name())
	default:
		if inst := opdef.Of(op).Inst; inst == nil || stream.ResultWord(inst) > 0 {
			e.idOfSymbol(symbol)
		}
		e.finishGlobal(symbol, e.beginGlobal(op, symbol.id))
	}
}

func fitsModuleScope(op *ir.Op) bool {
	switch row := opdef.Of(op); {
	case op.NumResults() > 0 || op.NumOperands() > 0:
		return false
	case row.Syntax != opdef.SyntaxUniform:
		return op.Has(ir.InModule)
	case opdef.ImportOf(op) != "":
		return opdef.IsNonSemantic(op) || opdef.IsDebugInfo(op)
	default:
		return stream.OnlyAtModuleScope(row.Inst) || stream.InEitherScope(row.Inst.Opcode)
	}
}

func (e *encoder) beginGlobal(op *ir.Op, id uint32) unfinished {
	e.checkEntryFunction(op)
	var start unfinished
	switch t := dialect.SymbolType(op); op.Opcode() {
	case spec.OpEntryPoint:
		return e.beginEntryPoint(op, op.Attr("execution_model").Enum())
	case spec.OpGraphEntryPointARM:
		return e.beginEntryPoint(op)
	case spec.OpExecutionModeId:
		start = e.begin(spec.OpExecutionModeId)
		args := append([]*ir.Attr{op.Attr("fn"), op.Attr("execution_mode")}, op.Attr("values").Elems()...)
		e.pushArguments(opdef.Of(op).Inst, args, op)
		return start
	case dialect.OpGlobalVariable:
		start = e.beginGlobalVariable(op, t)
	case dialect.OpGlobalConstant:
		start = e.beginConstant(t, op.Attr("value"))
	case spec.OpSpecConstant:
		start = e.beginSpecConstant(op.Attr("default_value"))
	case spec.OpSpecConstantComposite:
		start = e.beginComposite(spec.OpSpecConstantComposite, t, op.Attr("constituents").Elems())
	case spec.OpSpecConstantCompositeReplicateEXT:
		start = e.beginComposite(spec.OpSpecConstantCompositeReplicateEXT, t, []*ir.Attr{op.Attr("constituent")})
	case spec.OpSpecConstantOp:
		outer := e.values
		e.values = ir.ValueTable[uint32]{}
		e.values.Reset(op)
		start = e.beginSpecConstantOp(op, t)
		e.values = outer
	default:
		e.checkExecutionMode(op)
		return e.beginInstruction(op, t, id)
	}
	e.stack[start+stream.TypedResultWord] = id
	return start
}

// checkEntryFunction checks the symbols of an execution mode or a graph's entry point.
func (e *encoder) checkEntryFunction(op *ir.Op) {
	switch op.Opcode() {
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		e.expectSymbol(op.Attr("fn"), "function", func(op *ir.Op) bool { return op.Opcode() == spec.OpFunction })
	case spec.OpGraphEntryPointARM:
		e.expectSymbol(op.Attr("fn"), "graph", func(op *ir.Op) bool { return op.Opcode() == spec.OpGraphARM })
		for _, variable := range op.Attr("interface").Elems() {
			e.expectSymbol(variable, "variable", isVariableOp)
		}
	}
}

func (e *encoder) expectSymbol(name *ir.Attr, what string, fits func(*ir.Op) bool) {
	if symbol := e.symbols[name.Text()]; symbol != nil && !fits(symbol.op) {
		e.failf("'%v' is not a %s", name, what)
	}
}

func (e *encoder) checkExecutionMode(op *ir.Op) {
	mode := spec.KindExecutionMode.Lookup(op.Attr("execution_mode").Enum())
	if op.Opcode() == spec.OpExecutionMode && mode != nil && len(mode.Parameters) > 0 && mode.Parameters[0].Kind.Category() == spec.CategoryID {
		e.failf("execution mode %s takes ids: write it with 'spirv.ExecutionModeId'", mode.Name)
	}
}

func (e *encoder) beginEntryPoint(op *ir.Op, model ...uint32) unfinished {
	start, name := e.begin(op.Opcode(), model...), op.Attr("fn")
	e.push(e.argumentID(name, mayBeForward))
	if other := op.Attr("name"); other != nil {
		name = other
	}
	e.pushText(name.Text())
	e.pushField(opdef.WireID, op.Attr("interface"))
	return start
}

func (e *encoder) beginGlobalVariable(op *ir.Op, t *ir.Type) unfinished {
	if t.Kind() != ir.TypePointer {
		e.failf("a global variable must have a pointer type, not '%v'", t)
	}
	start := e.begin(spec.OpVariable, e.typeID(t), 0, uint32(t.Storage()))
	if initializer := op.Attr("initializer"); initializer != nil {
		e.push(e.argumentID(initializer, definedFirst))
	}
	if implied.NeedsBlock(op) {
		e.decorateAsBlock(t.Elem())
	}
	return start
}

func (e *encoder) decorateAsBlock(t *ir.Type) {
	id := e.typeID(t)
	if state := &e.types[t.ID()]; !state.madeBlock {
		state.madeBlock = true
		e.emit(outDecorations, spec.OpDecorate, id, uint32(spec.DecorationBlock))
	}
}

func (e *encoder) beginSpecConstant(value *ir.Attr) unfinished {
	start := e.beginConstant(value.Type(), value)
	switch spec.Opcode(e.stack[start]) {
	case spec.OpConstantTrue:
		e.stack[start] = uint32(spec.OpSpecConstantTrue)
	case spec.OpConstantFalse:
		e.stack[start] = uint32(spec.OpSpecConstantFalse)
	case spec.OpConstant:
		e.stack[start] = uint32(spec.OpSpecConstant)
	default:
		e.failf("the default value of a specialization constant must be a scalar")
	}
	return start
}

// beginSpecConstantOp wraps the instruction whose result the region of op yields.
func (e *encoder) beginSpecConstantOp(op *ir.Op, t *ir.Type) unfinished {
	start := e.begin(spec.OpSpecConstantOp, e.typeID(t), 0)
	var wrapped *ir.Op
	for inner := range op.Body().Ops() {
		if !inner.Has(ir.ConstantLike | ir.Terminator) {
			wrapped = inner
		}
	}
	if wrapped == nil || opdef.Of(wrapped).Inst == nil || opdef.ImportOf(wrapped) != "" {
		e.failf("'%s' op must wrap a core instruction", op.Name())
		return start
	}
	if len(e.decorationsOf(wrapped)) > 0 {
		e.failf("decorations belong on '%s', not on the op that it wraps", op.Name())
	}
	e.push(uint32(opcodeToWrite(wrapped)))
	e.pushOperands(wrapped)
	return start
}

// encodeSource continues a text that one instruction cannot hold in further ones.
func (e *encoder) encodeSource(op *ir.Op) {
	const textOperand = 3
	args, rest := op.Attr(opdef.Arguments).Elems(), ""
	if len(args) == textOperand+1 && args[textOperand].Kind() == ir.AttrString {
		var first string
		first, rest = cutSourceText(args[textOperand].Text())
		args = append(args[:textOperand:textOperand], e.ctx.StringAttr(first))
	}
	start := e.begin(spec.OpSource)
	e.pushArguments(opdef.Of(op).Inst, args, op)
	e.annotate(0, op)
	e.finish(outSources, start)
	for rest != "" {
		var next string
		next, rest = cutSourceText(rest)
		e.emitText(outSources, spec.OpSourceContinued, next)
	}
}

// cutSourceText takes what fits in an OpSource, without cutting a character in two.
func cutSourceText(text string) (first, rest string) {
	const most = 4*(limit.InstructionWords-4) - 1
	if len(text) <= most {
		return text, ""
	}
	end := most
	for end > most-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end], text[end:]
}
