// Package host outlines a text in which spirv.module ops stand among those of any dialect. It
// knows only what all dialects share: tokens, brackets, and that an op's name has a dot.
package host

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/lexer"
)

// An Outline is what of a text bears on its modules.
type Outline struct {
	Top      Op    // stands for the text
	Aliases  []int // the offsets of the definitions that the modules need, in order
	Metadata []int // the offset of each {-#
}

// An Op is a spirv.module, or an op that holds one.
type Op struct {
	Name   string
	Symbol string // of a module of any kind
	Start  int
	Target int   // the offset of the value of its spirv.target_env, or 0
	Inner  []*Op // those that are or hold a module

	parent     *Op
	uses       []string // the aliases in its text, but not in that of other ops inside it
	targetUses *[]string
}

// The names of the ops that are told apart.
const (
	SPIRVModule   = "spirv.module"
	BuiltinModule = "builtin.module"
	GPUModule     = "gpu.module"
)

// TargetAttr is the one attribute of the ops around a module that is read.
const TargetAttr = "spirv.target_env"

// ModuleName returns what a module is called: its symbol, or else the nearest around it.
func (op *Op) ModuleName() string {
	for op.Symbol == "" && op.parent != nil {
		op = op.parent
	}
	return op.Symbol
}

// attach makes op, and those around it, part of the outline.
func (op *Op) attach() {
	for ; op.parent != nil; op = op.parent {
		if siblings := op.parent.Inner; len(siblings) > 0 && siblings[len(siblings)-1] == op {
			return
		}
		op.parent.Inner = append(op.parent.Inner, op)
	}
}

// keep drops the modules that are not wanted, and returns the aliases that the rest use.
func (op *Op) keep(wanted func(*Op) bool, uses []string) (kept bool, _ []string) {
	op.Inner = slices.DeleteFunc(op.Inner, func(inner *Op) bool {
		kept, uses = inner.keep(wanted, uses)
		return !kept
	})
	switch {
	case op.Name == SPIRVModule && wanted(op):
		return true, append(uses, op.uses...)
	case len(op.Inner) > 0 && op.targetUses != nil:
		uses = append(uses, *op.targetUses...)
	}
	return len(op.Inner) > 0, uses
}

// needed returns the offsets of the definitions of some aliases, and of those that they use.
func needed(definitions map[string][]*Op, uses []string) (offsets []int) {
	for len(uses) > 0 {
		name := uses[len(uses)-1]
		uses = uses[:len(uses)-1]
		for _, definition := range definitions[name] {
			offsets, uses = append(offsets, definition.Start), append(uses, definition.uses...)
		}
		delete(definitions, name)
	}
	slices.Sort(offsets)
	return offsets
}

// EndBefore returns where the last token of text[start:next] ends. No token spans two lines.
func EndBefore(text string, start, next int) int {
	for next > start {
		line := start + strings.LastIndexByte(text[start:next], '\n') + 1
		end := 0
		for s := lexer.New(text[:next], line); s.Peek() != 0 && s.Scan().Kind != lexer.Invalid; {
			end = s.End()
		}
		if end > 0 {
			return end
		}
		next = line - 1
	}
	return start
}
