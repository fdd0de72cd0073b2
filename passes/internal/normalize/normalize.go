package normalize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/symtab"
)

// Module puts a spirv.module in its canonical order.
func Module(job *frame.Job) error {
	ctx, module := job.Module.Context, job.Op
	sortRequirements(ctx, module)
	sortRepeatedDecorations(job, module)
	for op := range module.Body().Ops() {
		if symtab.DeclaresEntryPoint(op) { // by name rather than by a symbol that may be made up
			op.SetAttr(ctx, "name", ctx.StringAttr(symtab.EntryPointName(op)))
		}
	}
	arrange(ctx, module)
	symtab.Rename(job, module, opdef.DebugName, substitute.Rules{Renumber: true})
	return nil
}

func sortRequirements(ctx *ir.Context, module *ir.Op) {
	if requires, found := availability.Requires(module); found {
		slices.Sort(requires.Capabilities)
		slices.Sort(requires.Extensions)
		requires.Capabilities, requires.Extensions = slices.Compact(requires.Capabilities), slices.Compact(requires.Extensions)
		module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(requires))
	}
}

func bySpelling(a, b *ir.Attr) int { return strings.Compare(a.String(), b.String()) }

// sortRepeatedDecorations sorts those of one kind. Different kinds are always in order.
func sortRepeatedDecorations(job *frame.Job, module *ir.Op) {
	ctx := job.Module.Context
	byKindAndArgs := func(a, b ir.Decoration) int {
		if a.Kind != b.Kind {
			return cmp.Compare(a.Kind, b.Kind)
		}
		return slices.CompareFunc(a.Args, b.Args, bySpelling)
	}
	inType := func(s *ir.TypeSpec) {
		slices.SortStableFunc(s.Decorations, byKindAndArgs)
		for _, member := range s.Members {
			slices.SortStableFunc(member.Decorations, byKindAndArgs)
		}
	}
	inDict := func(dict *ir.Attr) *ir.Attr {
		for _, entry := range dict.Entries() {
			if dict.Kind() != ir.AttrDict || entry.Value.Kind() != ir.AttrArray {
				continue
			}
			if repeats, err := opdef.DecorationsIn(ctx, ctx.DictAttr(entry)); err == nil && len(repeats) > 1 {
				dict = ctx.With(dict, entry.Name, ctx.ArrayAttr(slices.SortedFunc(slices.Values(entry.Value.Elems()), bySpelling)...))
			}
		}
		return dict
	}
	job.Substitute.Apply(module, substitute.Rules{Type: inType, Attr: inDict})
}
