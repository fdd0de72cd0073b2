package declare

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkLinkage checks how the module is entered from outside, and what it leaves to other modules.
func checkLinkage(c *check.Context) {
	if len(c.EntryPoints) == 0 && !c.Can(spec.CapabilityLinkage, spec.CapabilityGraphARM) {
		c.Lackf(c.Def(0), "a module without an entry point needs the capability Linkage")
	}
	entries := map[*check.Function]bool{}
	for _, e := range c.EntryPoints {
		if entries[e.Function] = true; c.Has(e.Target, spec.DecorationLinkageAttributes) {
			c.Errorf(e.Inst, "%v is an entry point, so it cannot have LinkageAttributes", e.Target)
		}
	}
	for i := range c.Functions {
		f := &c.Functions[i]
		if imported := isImported(c, f.Result); imported && len(f.Blocks) > 0 {
			c.Errorf(f.Inst, "%v is imported, so it cannot have a body", f)
		} else if !imported && len(f.Blocks) == 0 {
			c.Errorf(f.Inst, "%v has no body, so it needs LinkageAttributes of the type Import", f)
		}
		if slices.ContainsFunc(f.Callees, func(callee *check.Function) bool { return entries[callee] }) {
			reportCallsOfEntries(c, f, entries)
		}
	}
	for _, variable := range c.Globals {
		initializer := 1
		if variable.Opcode == spec.OpUntypedVariableKHR {
			initializer = 2
		}
		if len(variable.Args) > initializer && isImported(c, variable.Result) {
			c.Errorf(variable, "%v is imported, so it cannot have an initializer", variable)
		}
	}
}

func reportCallsOfEntries(c *check.Context, f *check.Function, entries map[*check.Function]bool) {
	for _, block := range f.Blocks {
		for i := range block.Insts {
			if in := &block.Insts[i]; in.Opcode == spec.OpFunctionCall && entries[c.Function(in.ID(0))] {
				c.Errorf(in, "%v is an entry point, so it cannot be called", in.ID(0))
			}
		}
	}
}

func isImported(c *check.Context, id stream.ID) bool {
	return slices.ContainsFunc(c.Decorations(id), func(d stream.Decoration) bool {
		args := d.Args()
		return d.Kind == spec.DecorationLinkageAttributes && spec.LinkageType(args[len(args)-1]) == spec.LinkageTypeImport
	})
}
