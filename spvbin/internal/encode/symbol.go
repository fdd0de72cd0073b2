package encode

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

type symbolEncoding struct {
	symbols map[string]*outSymbol
	// follows is the last function that the global being written must come after, or nil.
	follows *outSymbol
}

// An outSymbol is an op at module scope, whether it has a name or not.
type outSymbol struct {
	op         *ir.Op
	id         uint32
	open, done bool
	follows    *outSymbol // the function that it comes after; for a function, itself
	position   int        // of a function, among them
	trailer    *outWords  // what comes directly after a function
}

// referenceOrder says whether what an operand names must stand before it.
type referenceOrder uint8

const (
	definedFirst referenceOrder = iota
	// firstOrCyclic refers forward only to break a cycle.
	firstOrCyclic
	// mayBeForward leaves variables and extended instructions where the module has them.
	mayBeForward
)

func referenceOrderOf(op *ir.Op) referenceOrder {
	switch opcode := opcodeToWrite(op); {
	case opcode != spec.OpExtInst && opcode != spec.OpExtInstWithForwardRefsKHR:
		if globalSectionOf(op) == outGlobals {
			return definedFirst
		}
	case opcode == spec.OpExtInst && (opdef.IsNonSemantic(op) || opdef.Of(op).Inst.Name != "DebugTypeComposite"):
		return firstOrCyclic
	}
	return mayBeForward
}

func isVariableOp(op *ir.Op) bool {
	code := op.Opcode()
	if code == 0 {
		code = opcodeToWrite(op)
	}
	return code == spec.OpVariable || code == spec.OpUntypedVariableKHR || code == dialect.OpGlobalVariable
}

// encodeSymbols writes the module's ops: first the globals, then the bodies that use them.
func (e *encoder) encodeSymbols() {
	globals, functions := e.collectSymbols()
	for _, global := range globals {
		e.defineGlobal(global)
	}
	for _, function := range functions {
		if e.err != nil {
			return
		}
		e.encodeBody(function.op, e.idOfSymbol(function))
		e.sections[outFunctions].addAll(function.trailer)
	}
}

// collectSymbols puts the functions that are only declared first, as the specification demands.
func (e *encoder) collectSymbols() (globals, functions []*outSymbol) {
	count := 0
	for range e.module.Body().Ops() {
		count++
	}
	e.symbols = make(map[string]*outSymbol, count)
	var declared, defined []*outSymbol
	for op := range e.module.Body().Ops() {
		symbol := &outSymbol{op: op}
		if op.Opcode() == dialect.OpTypeNote && op.Attr(opdef.ForwardPointer) != nil {
			e.noteForwardPointer(op)
		}
		if name := op.SymbolName(); name != "" {
			e.symbols[name] = symbol
			e.shareText(symbol)
		}
		switch {
		case op.Opcode() != spec.OpFunction && op.Opcode() != spec.OpGraphARM:
			globals = append(globals, symbol)
		case op.Body() == nil:
			declared = append(declared, symbol)
		default:
			defined = append(defined, symbol)
		}
	}
	functions = slices.Concat(declared, defined)
	for i, function := range functions {
		function.done, function.follows, function.position = true, function, i
	}
	return globals, functions
}

// shareText makes a string or an import that has a symbol stand for every use of its text.
func (e *encoder) shareText(symbol *outSymbol) {
	switch text := symbol.op.Attr(opdef.Arguments).Elems(); symbol.op.Opcode() {
	case spec.OpString:
		e.strings[text[0].Text()] = e.idOfSymbol(symbol)
	case spec.OpExtInstImport:
		e.imports[text[0].Text()] = e.idOfSymbol(symbol)
	}
}

func (e *encoder) idOfSymbol(symbol *outSymbol) uint32 {
	if symbol.id == 0 {
		symbol.id = e.own(e.newID(), owner{symbol: symbol.op})
	}
	return symbol.id
}

func (e *encoder) symbolID(name string, order referenceOrder) uint32 {
	symbol := e.symbols[name]
	switch {
	case symbol == nil:
		e.failf("use of undefined symbol '@%s'", name)
		return 0
	case symbol.open && order == definedFirst:
		e.failf("'@%s' is defined in terms of itself", name)
	case symbol.done:
	case order != mayBeForward || !isVariableOp(symbol.op) && opdef.ImportOf(symbol.op) == "":
		e.defineGlobal(symbol)
	}
	if last := symbol.follows; order == firstOrCyclic && last != nil && (e.follows == nil || e.follows.position < last.position) {
		e.follows = last
	}
	return e.idOfSymbol(symbol)
}

func (e *encoder) defineGlobal(symbol *outSymbol) {
	if symbol.open || symbol.done || !e.descend() {
		return
	}
	at, follows := e.at, e.follows
	e.at, e.follows, symbol.open = symbol.op, nil, true
	e.encodeGlobal(symbol)
	e.at, e.follows, symbol.open, symbol.done = at, follows, false, true
	e.ascend()
}

// finishGlobal finishes the instruction of a symbol. A non-semantic one may not refer
// forward, so it waits for the functions that it names.
func (e *encoder) finishGlobal(symbol *outSymbol, start unfinished) {
	e.annotate(symbol.id, symbol.op)
	switch section := globalSectionOf(symbol.op); {
	case section != outGlobals:
		e.finish(section, start)
	case e.follows != nil && opdef.IsNonSemantic(symbol.op):
		symbol.follows = e.follows
		e.follows.trailer = cmp.Or(e.follows.trailer, new(outWords))
		e.finishOnLineOf(symbol.op, e.follows.trailer, start)
	default:
		e.finishOnLineOf(symbol.op, &e.sections[outGlobals], start)
	}
}

// globalSectionOf returns where op goes if it is at module scope.
func globalSectionOf(op *ir.Op) outSection {
	switch opcodeToWrite(op) {
	case spec.OpConditionalCapabilityINTEL:
		return outCapabilities
	case spec.OpConditionalExtensionINTEL:
		return outExtensions
	case spec.OpExtInstImport:
		return outImports
	case spec.OpSamplerImageAddressingModeNV:
		return outMemoryModel
	case spec.OpEntryPoint, spec.OpConditionalEntryPointINTEL:
		return outEntryPoints
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return outExecutionModes
	case spec.OpString, spec.OpSource, spec.OpSourceExtension:
		return outSources
	case spec.OpModuleProcessed:
		return outProcesses
	case spec.OpGraphEntryPointARM:
		return outGraphEntryPoints
	}
	return outGlobals
}
