package link

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/entrypoint"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// mergeDuplicates keeps the first of the declarations that stand for the same thing outside the module.
func mergeDuplicates(job *frame.Job, module *ir.Op) {
	// The constants go first, since the types of the others may name them.
	mergeEqual(job, module, spec.OpSpecConstant)
	m := newMerger(job, module)
	m.mergeAlike(slices.DeleteFunc(slices.Collect(module.Body().Ops()), func(op *ir.Op) bool {
		bound := op.Attr("descriptor_set") != nil && op.Attr("binding") != nil
		return op.Opcode() != dialect.OpGlobalVariable || !bound && op.Attr("built_in") == nil
	}))
	m.apply()
}

func mergeEqual(job *frame.Job, module *ir.Op, kind spec.Opcode) {
	firsts, replacements := map[*ir.Attr]*ir.Op{}, map[string]string{}
	for op := range module.Body().Ops() {
		if op.Opcode() != kind {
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
	delete(replacements, "")
	replaceSymbols(job, module, replacements)
}

// mergeAlike merges those of some variables that differ in debug names alone.
func (m *merger) mergeAlike(variables []*ir.Op) {
	type key struct {
		attrs            *ir.Attr
		pointer, pointee *ir.Type
	}
	ctx, firsts := m.job.Module.Context, map[key][]*ir.Op{}
	for _, op := range variables {
		t := declaredType(op)
		k := key{ctx.With(symtab.WithoutNames(ctx, op), "type", nil), m.outline(t), m.outline(t.Elem())}
		if m.replaced[op] == nil && !slices.ContainsFunc(firsts[k], func(first *ir.Op) bool { return m.merge(op, first) }) {
			firsts[k] = append(firsts[k], op)
		}
	}
}

var onePerEntryPoint = []spec.StorageClass{spec.StorageClassPushConstant, spec.StorageClassIncomingRayPayloadKHR, spec.StorageClassHitAttributeKHR,
	spec.StorageClassIncomingCallableDataKHR, spec.StorageClassShaderRecordBufferKHR, spec.StorageClassTaskPayloadWorkgroupEXT}

// mergeInterfaces merges the inputs, outputs, push constants and payloads that an entry point has twice, now that it
// calls into other modules. Those of different entry points stay apart: two stages mean other things by one location.
func mergeInterfaces(job *frame.Job, module *ir.Op) {
	m := newMerger(job, module)
	for _, variables := range variablesByEntryPoint(job.Module.Context, module) {
		m.mergeAlike(slices.DeleteFunc(variables, func(op *ir.Op) bool {
			t := opdef.SymbolType(op)
			return !slices.Contains(onePerEntryPoint, t.Storage()) && op.Attr("location") == nil && builtInBlock(t) == nil
		}))
	}
	m.apply()
	mergeBuiltInBlocks(job, module)
}

// variablesByEntryPoint returns the typed variables that each lists or uses, in the module's order.
func variablesByEntryPoint(ctx *ir.Context, module *ir.Op) [][]*ir.Op {
	var functions []string
	var listed [][]*ir.Attr
	var variables []*ir.Op
	index := map[string]int{}
	for op := range module.Body().Ops() {
		switch op.Opcode() {
		case spec.OpEntryPoint:
			functions, listed = append(functions, op.Attr("fn").Text()), append(listed, op.Attr("interface").Elems())
		case dialect.OpGlobalVariable:
			index[op.SymbolName()], variables = len(variables), append(variables, op)
		}
	}
	lists := make([][]*ir.Op, len(functions))
	for i, used := range entrypoint.Interfaces(ctx, module, spec.V1_4, functions) {
		var indices []int
		for _, symbol := range slices.Concat(listed[i], used) {
			if at, found := index[symbol.Text()]; found {
				indices = append(indices, at)
			}
		}
		slices.Sort(indices)
		for _, at := range slices.Compact(indices) {
			lists[i] = append(lists[i], variables[at])
		}
	}
	return lists
}
