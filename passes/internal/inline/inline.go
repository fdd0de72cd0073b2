// Package inline replaces calls by the bodies of their functions.
package inline

import (
	"errors"
	"math"
	"strconv"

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
	threshold, err := strconv.ParseUint(job.Option("inlining-threshold", strconv.Itoa(math.MaxUint32)), 10, 32)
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
	dead.EraseSymbols(job.Op, func(op *ir.Op) bool { return op.Has(ir.FunctionLike) && op.Body() != nil && symtab.IsPrivate(op) })
	if !changed {
		return nil
	}
	return job.RunPipeline(pipeline)
}

// An inliner works through the functions of one symbol table, callees first.
type inliner struct {
	builder   ir.Builder
	ctx       *ir.Context
	symbols   map[string]*ir.Op
	callees   map[*ir.Op]*callee // nil while a function's own calls are being inlined
	threshold uint64             // the largest callee, as a percentage of its caller
	budget    int                // how many more ops may be copied
	changed   bool
}

func inlineInTable(ctx *ir.Context, table *ir.Op, threshold uint64) (changed bool) {
	in := inliner{ctx: ctx, symbols: table.Symbols(), callees: map[*ir.Op]*callee{}, threshold: threshold}
	in.budget = inlinedOpsAtLeast + inlinedOpsPerOp*walk.CountOps(table)
	for op := range table.Body().Ops() {
		in.finish(op)
	}
	return in.changed
}

// finish inlines the calls in a function, once, and returns what its callers need to know.
// That is nil for a call that closes a cycle, and for what is no function with a body.
func (in *inliner) finish(function *ir.Op) *callee {
	if done, begun := in.callees[function]; begun || !function.Has(ir.FunctionLike) || function.Body() == nil {
		return done
	}
	in.callees[function] = nil
	caller := surveyCaller(function)
	var chosen []callSite
	recurses := false
	for _, site := range caller.sites {
		target := symtab.CalledBy(site.call, in.symbols)
		site.callee = in.finish(target)
		recurses = recurses || site.callee == nil && target != nil && target.Body() != nil
		if site.callee != nil && in.affords(site.callee, caller) && caller.canInline(in.ctx, site) {
			in.budget -= site.callee.size
			chosen = append(chosen, site)
		}
	}
	if len(chosen) > 0 {
		in.expand(function, chosen)
		in.changed = true
	}
	done := surveyCallee(in.ctx, function)
	done.movable = done.movable && !recurses
	in.callees[function] = done
	return done
}

func (in *inliner) affords(callee *callee, caller *caller) bool {
	return callee.size <= in.budget && uint64(callee.size)*100/uint64(caller.size) <= in.threshold
}
