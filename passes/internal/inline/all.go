package inline

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// All inlines in a flat module, and erases the functions that are then unused. It chooses from the
// callees up and copies from the callers down, so that each op of the result is made once.
func All(job *frame.Job) error {
	ctx, module := job.Module.Context, job.Op
	functions := 0
	for op := range module.Body().Ops() {
		if op.Has(ir.FunctionLike) {
			functions++
		}
	}
	if functions < 2 {
		return nil
	}
	in := flatInliner{inliner: inliner{ctx: ctx, uses: symbols.Find(ctx, module)}, allowed: edit.AllowedIn(module), templates: map[variant]*template{}}
	in.module, in.calls, in.unneeded = module, in.uses.CallGraph(), dead.Unneeded(module)
	in.choose(job.Option("for-size", "false") == "true")
	called := map[*ir.Op]bool{}
	for _, function := range slices.Backward(in.calls.BottomUp()) {
		switch {
		case in.mayGo(function) && !called[function] && !in.calls.IsRecursive(function):
			in.forget(function)
			function.Erase()
		case function.Opcode() == spec.OpFunction && len(in.calls.Calls(function)) > 0:
			in.expandAll(function, called)
		default:
			for _, call := range in.calls.Calls(function) {
				called[call.Symbol] = true
			}
		}
	}
	return nil
}

type flatInliner struct {
	inliner
	module    *ir.Op
	allowed   edit.Allowed
	calls     *symbols.CallGraph
	unneeded  func(symbol *ir.Op) bool
	chosen    map[*ir.Op]bool
	templates map[variant]*template
	madeUp    int // the number of the latest symbol made
}

// mayGo reports whether nothing needs a function but its callers.
func (in *flatInliner) mayGo(function *ir.Op) bool {
	return function.Body() != nil && in.unneeded(function) && !slices.ContainsFunc(in.uses.Of(function), func(use symbols.Use) bool {
		return use.Holder != function && !symbols.IsCall(use.Op) && edit.DebugName(use.Op) != "DebugFunction"
	})
}

// A flatSite is a call, with what is known of the place where it stands.
type flatSite struct {
	call        *ir.Op
	scope, line *ir.Op // the DebugScope and the DebugLine in force, or nil
	place
}

type place struct {
	depth     int  // of constructs
	continues bool // in a continue construct
}

// placesOf returns the place of each block of a function, in the order of the text.
func placesOf(function *ir.Op) []place {
	blocks := slices.Collect(function.Region().Blocks())
	places := make([]place, len(blocks))
	if !slices.ContainsFunc(blocks, func(block *ir.Block) bool { return block.Marker() != nil }) {
		return places
	}
	constructs, depths := cfg.New(function).Constructs(), map[*cfg.Construct]int{}
	for _, c := range constructs.All {
		depths[c] = depths[c.Parent] + 1
	}
	for i, block := range blocks {
		if c := constructs.Around(block); c != nil {
			places[i] = place{depths[c], c.Continuing || c.Loop != nil && continuesAtHeader(c.Loop)}
		}
	}
	return places
}

func continuesAtHeader(loop *cfg.Construct) bool {
	for ; loop.ContinueTarget != loop.Header; loop = loop.Parent.Loop {
		if loop.Parent == nil || loop.Parent.Loop == nil {
			return false
		}
	}
	return true
}

// appendSites lists the calls in the blocks of a region, which stands at base.
func appendSites(sites []flatSite, region *ir.Region, places []place, base place) []flatSite {
	for block := range region.Blocks() {
		site := flatSite{place: place{base.depth + places[0].depth, base.continues || places[0].continues}}
		places = places[1:]
		for op := block.First(); op != nil; op = op.Next() {
			if op.Opcode() == spec.OpFunctionCall {
				site.call = op
				sites = append(sites, site)
			} else if op.Opcode() == spec.OpExtInst {
				site.follow(op)
			}
		}
	}
	return sites
}

// expandAll inlines the calls of a function from the last to the first, so that no op moves twice
// when blocks are cut, and then those in the copies. It notes the functions that are still called.
func (in *flatInliner) expandAll(function *ir.Op, called map[*ir.Op]bool) {
	var variables []*ir.Op
	cut := false
	hoistDefinition(function)
	for sites := appendSites(nil, function.Region(), placesOf(function), place{}); len(sites) > 0; {
		site := lists.Pop(&sites)
		callee := in.uses.Lookup(symtab.CalleeName(site.call))
		t := in.templateFor(callee, site)
		if t == nil {
			called[callee] = true
			continue
		}
		in.builder.AtEnd(nil)
		body := in.builder.CloneRegion(t.function.Region())
		variables = in.adopt(body, site, variables)
		sites = appendSites(sites, body, t.places, site.place)
		cut = in.spliceFlat(site, body) || cut
	}
	entry := function.Body()
	for _, variable := range slices.Backward(variables) {
		entry.Insert(variable, entry.First())
	}
	if cut {
		edit.Prune(&in.builder, function)
		edit.RepeatHandles(&in.builder, function)
	}
}

// adopt connects a copy to the operands and the debug scope of its call, and takes out its variables.
func (in *flatInliner) adopt(body *ir.Region, site flatSite, variables []*ir.Op) []*ir.Op {
	for i, parameter := range body.First().Args() {
		parameter.ReplaceUsesWith(site.call.Operand(i))
	}
	inlinedAt := map[string]*ir.Attr{}
	for block := range body.Blocks() {
		for op := range block.Ops() {
			if op.Opcode() == spec.OpVariable {
				variables = in.takeOutVariable(op, variables)
			} else if op.Opcode() == spec.OpExtInst {
				in.rescope(op, site, inlinedAt)
			}
		}
	}
	return variables
}

// spliceFlat puts the copy of a template in place of a call, and reports whether that cut its block.
func (in *flatInliner) spliceFlat(site flatSite, body *ir.Region) (cut bool) {
	call, first, exit := site.call, body.First(), body.Last().Last()
	if call.Result() != nil {
		if result := exit.Operand(0); result.Op() != nil && result.Name() == "" && !result.Op().Has(ir.ConstantLike) {
			result.SetName(call.Result().Name())
		}
		call.Result().ReplaceUsesWith(exit.Operand(0))
	}
	exit.Erase()
	if cut = first != body.Last(); cut && call.Block().Marker().Opcode() == spec.OpLoopMerge {
		edit.SplitBefore(&in.builder, call)
	}
	in.restoreScope(site)
	block := call.Block()
	for op := range first.Ops() {
		block.Insert(op, call)
	}
	if last := body.Last(); cut {
		for call.Next() != nil {
			last.Insert(call.Next(), nil)
		}
		for following := block.Next(); first.Next() != nil; {
			block.Region().Insert(first.Next(), following)
		}
	}
	call.Erase()
	return cut
}
