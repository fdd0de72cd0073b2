package form

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A section is a part of a module. They come in this order.
type section uint8

const (
	capabilities section = iota
	extensions
	imports
	memoryModel
	addressingMode
	entryPoints
	executionModes
	sources
	names
	processes
	annotations
	declarations
	functionDeclarations
	functionDefinitions
	graphs
	bodies // of no section: the instruction belongs in a block
)

func (s section) String() string {
	return [...]string{
		"capabilities", "extensions", "imports of extended sets", "memory model", "addressing mode of images", "entry points",
		"execution modes", "strings and sources", "names", "OpModuleProcessed instructions", "decorations",
		"types, constants and global variables", "function declarations", "function definitions", "graphs",
	}[s]
}

func sectionOf(opcode spec.Opcode) section {
	switch opcode {
	case spec.OpCapability, spec.OpConditionalCapabilityINTEL:
		return capabilities
	case spec.OpExtension, spec.OpConditionalExtensionINTEL:
		return extensions
	case spec.OpExtInstImport:
		return imports
	case spec.OpMemoryModel:
		return memoryModel
	case spec.OpSamplerImageAddressingModeNV:
		return addressingMode
	case spec.OpEntryPoint, spec.OpConditionalEntryPointINTEL:
		return entryPoints
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return executionModes
	case spec.OpString, spec.OpSource, spec.OpSourceContinued, spec.OpSourceExtension:
		return sources
	case spec.OpName, spec.OpMemberName:
		return names
	case spec.OpModuleProcessed:
		return processes
	case spec.OpGraphEntryPointARM, spec.OpGraphARM:
		return graphs
	}
	switch grammar := opcode.Instruction(); {
	case grammar.Class == spec.ClassAnnotation:
		return annotations
	case stream.OnlyAtModuleScope(grammar) || stream.InEitherScope(opcode) || opcode == spec.OpPoisonKHR:
		return declarations
	}
	return bodies
}

// layout follows a module's sections, functions and blocks. After a fault in a function
// or in the order of sections it is silent, since all that follows would seem misplaced.
type layout struct {
	c              *check.Context
	section        section
	hasMemoryModel bool
	body, label    *stream.Inst // the function or graph, and the block, that are open
	hasBlocks      bool
	lost           bool
	inBlock        [1 << 9]bool // the opcodes that were seen to be fit for a block
}

func (l *layout) failf(in *stream.Inst, format string, args ...any) {
	l.c.Errorf(in, format, args...)
	l.lost = true
}

func (l *layout) add(in *stream.Inst) {
	switch {
	case l.lost || l.label != nil && int(in.Opcode) < len(l.inBlock) && l.inBlock[in.Opcode]:
	case l.label != nil:
		l.addToBlock(in)
	case l.body != nil && l.body.Opcode == spec.OpGraphARM:
		l.addToGraph(in)
	case l.body != nil:
		l.addBetweenBlocks(in)
	default:
		l.addToModule(in)
	}
}

func (l *layout) addToModule(in *stream.Inst) {
	section := sectionOf(in.Opcode)
	switch {
	case in.Opcode == spec.OpFunction:
		l.body, l.hasBlocks, section = in, false, max(functionDeclarations, min(l.section, functionDefinitions))
	case in.Opcode == spec.OpGraphARM:
		l.body = in
	case section == bodies || stream.IsExtInst(in.Opcode) && (!l.c.IsNonSemantic(in) && !l.c.IsDebugInfo(in) || l.describesCode(in)):
		l.failf(in, "%s must be in a block of a function", l.c.InstructionName(in))
		return
	case l.section > declarations && l.c.IsDebugInfo(in):
		l.misplacedDebugInfo(in)
		return
	case l.section > declarations && (in.Opcode == spec.OpLine || in.Opcode == spec.OpNoLine || l.c.IsNonSemantic(in)):
		return
	case in.Opcode == spec.OpAliasDomainDeclINTEL || in.Opcode == spec.OpAliasScopeDeclINTEL || in.Opcode == spec.OpAliasScopeListDeclINTEL:
		section = max(annotations, min(l.section, declarations)) // producers put them in either
	case section == memoryModel && l.hasMemoryModel:
		l.failf(in, "a module has only one OpMemoryModel")
		return
	}
	l.hasMemoryModel = l.hasMemoryModel || section == memoryModel
	if section < l.section {
		l.failf(in, "%v is out of order: the %v come before the %v", in.Opcode, section, l.section)
	}
	l.section = section
}

func (l *layout) addBetweenBlocks(in *stream.Inst) {
	switch in.Opcode {
	case spec.OpLine, spec.OpNoLine:
	case spec.OpLabel:
		l.label, l.hasBlocks, l.section = in, true, functionDefinitions
	case spec.OpFunctionParameter:
		if l.hasBlocks {
			l.failf(in, "a function's parameters come before its first block")
		}
	case spec.OpFunctionEnd:
		if !l.hasBlocks && l.section == functionDefinitions {
			l.c.Errorf(l.body, "%v has no body, so it must come before the functions that have one", l.body)
		}
		l.body = nil
	case spec.OpFunction:
		l.failf(in, "a function begins before %v has ended", l.body)
	default:
		if !l.describesCode(in) { // optimizers end a scope after a terminator
			l.failf(in, "%s is in no block: a label must come first", l.c.InstructionName(in))
		}
	}
}

func (l *layout) addToBlock(in *stream.Inst) {
	switch in.Opcode {
	case spec.OpLabel, spec.OpFunctionEnd, spec.OpFunction:
		l.failf(in, "the block %v before this has no terminator", l.label)
	case spec.OpFunctionParameter:
		l.failf(in, "a function's parameters come before its first block")
	case spec.OpGraphARM, spec.OpGraphEndARM, spec.OpGraphInputARM, spec.OpGraphSetOutputARM:
		l.c.Errorf(in, "%v cannot be inside a function", in.Opcode)
	case spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR:
		if l.c.IsDebugInfo(in) && !l.describesCode(in) {
			l.misplacedDebugInfo(in)
		}
	default:
		if check.IsTerminator(in.Opcode) {
			l.label = nil
		} else if stream.OnlyAtModuleScope(in.Opcode.Instruction()) {
			l.c.Errorf(in, "%v cannot be inside a function; it belongs with the %v", in.Opcode, sectionOf(in.Opcode))
		} else if int(in.Opcode) < len(l.inBlock) {
			l.inBlock[in.Opcode] = true
		}
	}
}

// describesCode reports whether an instruction is debug information that belongs among a function's instructions.
func (l *layout) describesCode(in *stream.Inst) bool {
	if l.c.IsDebugInfo(in) {
		switch l.c.Extended(in).Name {
		case "DebugScope", "DebugNoScope", "DebugDeclare", "DebugValue", "DebugLine", "DebugNoLine", "DebugFunctionDefinition":
			return true
		}
	}
	return false
}

func (l *layout) misplacedDebugInfo(in *stream.Inst) {
	l.c.Errorf(in, "%s belongs with the %v, before the first function", l.c.InstructionName(in), declarations)
}

func (l *layout) addToGraph(in *stream.Inst) {
	switch in.Opcode {
	case spec.OpGraphEndARM:
		l.body = nil
	case spec.OpGraphInputARM, spec.OpGraphSetOutputARM, spec.OpExtInst, spec.OpCompositeExtract:
	default:
		l.failf(in, "%v cannot be inside a graph", in.Opcode)
	}
}

func (l *layout) end() {
	switch {
	case l.lost:
	case l.body != nil:
		l.c.Errorf(l.body, "the binary ends inside %v", l.body)
	case !l.hasMemoryModel:
		l.c.Errorf(l.c.Def(0), "the module has no OpMemoryModel")
	}
}
