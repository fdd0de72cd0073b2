package link

import (
	"cmp"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/entrypoint"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// mergeDuplicates keeps the first of the declarations that differ in name alone.
func mergeDuplicates(job *frame.Job, module *ir.Op) {
	// The constants go first, since the types of the others may name them.
	mergeAlike(job, module, func(op *ir.Op) bool { return op.Opcode() == spec.OpSpecConstant })
	mergeAlike(job, module, func(op *ir.Op) bool {
		bound := op.Attr("descriptor_set") != nil && op.Attr("binding") != nil
		return op.Opcode() == dialect.OpTypeNote || op.Opcode() == dialect.OpGlobalVariable && (bound || op.Attr("built_in") != nil)
	})
	symtab.EditInterfaces(job.Module.Context, module, func(_ *ir.Op, listed []*ir.Attr) []*ir.Attr { return listed })
}

func mergeAlike(job *frame.Job, module *ir.Op, mergeable func(*ir.Op) bool) {
	firsts, replacements := map[*ir.Attr]*ir.Op{}, map[string]string{}
	for op := range module.Body().Ops() {
		if !mergeable(op) {
			continue
		}
		key := symtab.WithoutNames(job.Module.Context, op)
		if first := firsts[key]; first == nil {
			firsts[key] = op
		} else {
			replacements[op.SymbolName()] = first.SymbolName()
			op.Erase()
		}
	}
	replaceSymbols(job, module, replacements)
}

// link replaces each import by the export of its name. An import without one stays.
func link(job *frame.Job, module *ir.Op) error {
	m := job.Module
	exports, err := exportsOf(m, module)
	if err != nil {
		return err
	}
	replacements := map[string]string{}
	for op := range module.Body().Ops() {
		name, _, linked := symtab.LinkageOf(op)
		export := exports[name]
		if !linked || export == nil || export == op {
			continue
		}
		if op.Opcode() != export.Opcode() || linkedType(op) != linkedType(export) {
			return m.Errorf(op, "%q is linked as '%s', but exported as '%s'", name, linkedType(op), linkedType(export)).
				Notef(export.Pos(), "exported here")
		}
		replacements[op.SymbolName()] = export.SymbolName()
		op.Erase()
	}
	if replaceSymbols(job, module, replacements); len(replacements) > 0 {
		entrypoint.CompleteInterfaces(m.Context, module)
	}
	return nil
}

func linkedType(op *ir.Op) *ir.Type { return cmp.Or(op.Attr("function_type"), op.Attr("type")).Type() }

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
