// Package inline replaces calls by the bodies of their functions.
package inline

import (
	"errors"
	"math"
	"strconv"

	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/passes/internal/walk"
)

// Calls past these bounds stay, so that the output grows no faster than the input.
const (
	inlinedOpsAtLeast = 1 << 16 // how many ops may be copied in any module
	inlinedOpsPerOp   = 4       // and how many more for each that it has
	inlinedNesting    = 256     // of regions; the specification allows 1,023 constructs
)

// Calls replaces calls by the bodies of their functions.
func Calls(job *frame.Job) error {
	threshold, err := strconv.ParseUint(job.Option("inlining-threshold", strconv.FormatUint(math.MaxUint32, 10)), 10, 32)
	if err != nil {
		return errors.New("inlining-threshold takes a percentage")
	}
	pipeline := job.Option("default-pipeline", "canonicalize")
	if err := job.RunPipeline(pipeline); err != nil {
		return err
	}
	changed := false
	for _, table := range walk.OpsWith(job.Op, ir.SymbolTable) {
		changed = inlineInTable(job.Module.Context, table, threshold) || changed
	}
	dead.EraseSymbols(job.Module.Context, job.Op, func(op *ir.Op) bool { return op.Has(ir.FunctionLike) && op.Body() != nil && symtab.IsPrivate(op) })
	if !changed {
		return nil
	}
	return job.RunPipeline(pipeline)
}

// An inliner works through the functions of one symbol table, callees first.
type inliner struct {
	builder   ir.Builder
	ctx       *ir.Context
	uses      *symbols.Uses
	callees   map[*ir.Op]*callee // those that are done, have a body and do not recurse
	threshold uint64             // the largest callee, as a percentage of its caller
	budget    int                // how many more ops may be copied
}

func inlineInTable(ctx *ir.Context, table *ir.Op, threshold uint64) (changed bool) {
	in := inliner{ctx: ctx, uses: symbols.Find(ctx, table), callees: map[*ir.Op]*callee{}, threshold: threshold}
	in.budget = inlinedOpsAtLeast + inlinedOpsPerOp*walk.CountOps(table)
	calls := in.uses.CallGraph()
	for _, function := range calls.BottomUp() {
		if len(calls.Calls(function)) > 0 {
			changed = in.inlineInto(function) || changed
		}
		if function.Body() != nil && len(calls.Callers(function)) > 0 && !calls.IsRecursive(function) {
			in.callees[function] = surveyCallee(ctx, function)
		}
	}
	return changed
}

// inlineInto replaces the calls in a function that it can, and reports whether there were any.
func (in *inliner) inlineInto(function *ir.Op) bool {
	caller := surveyCaller(function)
	var chosen []callSite
	for _, site := range caller.sites {
		site.callee = in.callees[in.uses.Lookup(symtab.CalleeName(site.call))]
		if site.callee != nil && in.affords(site.callee, caller) && caller.canInline(in.ctx, site) {
			in.budget -= site.callee.size
			chosen = append(chosen, site)
		}
	}
	if len(chosen) > 0 {
		in.expand(function, chosen)
	}
	return len(chosen) > 0
}

func (in *inliner) affords(callee *callee, caller *caller) bool {
	return callee.size <= in.budget && uint64(callee.size)*100/uint64(caller.size) <= in.threshold
}
