package link

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// resolve replaces each import by the export of its name, and reports whether there was any.
// Of the imports without one, the first of each name stays.
func resolve(job *frame.Job, module *ir.Op) (bool, error) {
	exports, err := exportsOf(job.Module, module)
	if err != nil {
		return false, err
	}
	m, open := newMerger(job, module), map[string]*ir.Op{}
	for op := range module.Body().Ops() {
		name, _, linked := symtab.LinkageOf(op)
		switch export := exports[name]; {
		case !linked || export == op:
		case export == nil && open[name] == nil:
			open[name] = op
		case export == nil:
			m.merge(op, open[name])
		case !m.merge(op, export):
			return false, job.Module.Errorf(op, "%q is linked as '%s', but exported as '%s'", name, declaredType(op), declaredType(export)).
				Notef(export.Pos(), "exported here")
		}
	}
	return m.apply(), nil
}

// reportOpenImports says whether there are any. A kernel's built-ins are imports that the device fills.
func reportOpenImports(job *frame.Job, module *ir.Op) (found bool) {
	for op := range module.Body().Ops() {
		if name, kind, linked := symtab.LinkageOf(op); linked && kind == spec.LinkageTypeImport {
			if found = true; op.Attr("built_in") == nil {
				job.Warnf(op, "%q is imported here, but no module exports it", name)
			}
		}
	}
	return found
}

// dropLinkage makes a program of a shader module that has an entry point and no import, since Vulkan
// takes no Linkage. A kernel keeps its exports, which a host may ask for.
func dropLinkage(ctx *ir.Context, module *ir.Op) {
	requires, _ := availability.Requires(module)
	if !availability.Declared(requires).Has(spec.CapabilityShader) || len(entryPointsIn([]*ir.Op{module})) == 0 {
		return
	}
	for op := range module.Body().Ops() {
		if symtab.IsExported(op) {
			op.SetAttr(ctx, "linkage_attributes", nil)
		}
	}
	requires.Capabilities = slices.DeleteFunc(requires.Capabilities, func(c spec.Capability) bool { return c == spec.CapabilityLinkage })
	requires.Extensions = slices.DeleteFunc(requires.Extensions, func(name string) bool { return name == "SPV_KHR_linkonce_odr" })
	module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(requires))
}

// exportsOf prefers an Export to a LinkOnceODR, of which there may be several.
func exportsOf(m *ir.Module, module *ir.Op) (map[string]*ir.Op, error) {
	exports := map[string]*ir.Op{}
	for op := range module.Body().Ops() {
		name, kind, linked := symtab.LinkageOf(op)
		if !linked || kind == spec.LinkageTypeImport {
			continue
		}
		earlier := exports[name]
		if earlier != nil && kind != spec.LinkageTypeExport {
			continue
		}
		if earlier != nil {
			if _, kind, _ := symtab.LinkageOf(earlier); kind == spec.LinkageTypeExport {
				return nil, m.Errorf(op, "%q is exported twice", name).Notef(earlier.Pos(), "first exported here")
			}
		}
		exports[name] = op
	}
	return exports, nil
}
