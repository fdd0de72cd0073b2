package opdef

import (
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// ImportOf returns the name of the set of an extended instruction, and "" for any other op.
func ImportOf(op *ir.Op) string {
	switch inst := Of(op).Inst; {
	case inst == nil:
	case inst.Set() != nil:
		if name := op.Attr(ImportName); name != nil {
			return name.Text()
		}
		return usualImport(op, inst.Set())
	case inst.Opcode == spec.OpExtInst && op.Attr(Arguments).Len() > 0:
		return op.Attr(Arguments).Elems()[0].Text()
	}
	return ""
}

// usualImport returns the version of a set that the module around op lists, or else the set's name.
func usualImport(op *ir.Op, set *spec.ExtSet) string {
	if !IsNonSemanticSet(set.Name) { // no other has versions
		return set.Name
	}
	if module := op.Enclosing(ir.SymbolTable); module != nil {
		for _, name := range module.Attr(Imports).Elems() {
			if spec.FindExtSet(name.Text()) == set {
				return name.Text()
			}
		}
	}
	return set.Name
}

// SpellOutImports moves what a module's Imports say to the ops that they concern.
func SpellOutImports(ctx *ir.Context, module *ir.Op) {
	if module.Attr(Imports) == nil {
		return
	}
	for op := range module.Walk() {
		if inst := Of(op).Inst; inst != nil && inst.Set() != nil && ImportOf(op) != inst.Set().Name {
			op.SetAttr(ctx, ImportName, ctx.StringAttr(ImportOf(op)))
		}
	}
	module.SetAttr(ctx, Imports, nil)
}

// IsNonSemantic reports whether op is an instruction of a set that consumers may ignore.
func IsNonSemantic(op *ir.Op) bool { return IsNonSemanticSet(ImportOf(op)) }

// IsNonSemanticSet is [IsNonSemantic] for the name of a set.
func IsNonSemanticSet(name string) bool { return strings.HasPrefix(name, "NonSemantic.") }

// IsDebugInfo reports whether op is an instruction of a set that describes the source.
func IsDebugInfo(op *ir.Op) bool { return IsDebugInfoSet(ImportOf(op)) }

// IsDebugInfoSet is [IsDebugInfo] for the name of a set.
func IsDebugInfoSet(name string) bool {
	switch strings.TrimRight(name, ".0123456789") {
	case "DebugInfo", "OpenCL.DebugInfo", "NonSemantic.Shader.DebugInfo", "NonSemantic.Graph.DebugInfo":
		return true
	}
	return false
}
