package inline

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// A template is a function whose only return ends its last block, outside all constructs.
type template struct {
	function *ir.Op
	places   []place
	depth    int
}

// A variant is a function as it can stand in a continue construct, where every path must go on, or elsewhere.
type variant struct {
	function  *ir.Op
	continues bool
}

// templateFor returns what to copy for a call, or nil if it stays.
func (in *flatInliner) templateFor(callee *ir.Op, site flatSite) *template {
	if !in.chosen[callee] || !symtab.FitsSignature(site.call, callee) || !canVanish(in.ctx, site.call) {
		return nil
	}
	key := variant{callee, site.continues && in.allowed.Structured}
	t, made := in.templates[key]
	if !made {
		if function := in.withOneReturn(key); function != nil {
			t = &template{function: function, places: placesOf(function)}
			t.depth = slices.MaxFunc(t.places, func(a, b place) int { return a.depth - b.depth }).depth
		}
		in.templates[key] = t
	}
	if t == nil || t.depth > 0 && site.depth+t.depth > inlinedNesting {
		return nil
	}
	return t
}

// withOneReturn returns the function if it is a template as it is, or else such a copy, or nil if there is none.
func (in *flatInliner) withOneReturn(v variant) *ir.Op {
	function := v.function
	exits := exitsOf(function)
	if v.continues && slices.ContainsFunc(exits, func(op *ir.Op) bool { return !symtab.IsReturn(op) && op.Opcode() != spec.OpUnreachable }) {
		return nil
	}
	last := function.Region().Last()
	if len(exits) == 1 && symtab.IsReturn(exits[0]) && exits[0].Block() == last && (last == function.Body() || endsOutsideConstructs(function)) {
		return function
	}
	in.builder.AtEnd(nil)
	function = in.builder.Clone(function)
	edit.Prune(&in.builder, function)
	r := returnMerger{builder: &in.builder, ctx: in.ctx, allowed: in.allowed, function: function}
	if !r.merge(v.continues) {
		return nil
	}
	return function
}

func exitsOf(function *ir.Op) (exits []*ir.Op) {
	for block := range function.Region().Blocks() {
		if len(block.Successors()) == 0 {
			exits = append(exits, block.Last())
		}
	}
	return exits
}

func endsOutsideConstructs(function *ir.Op) bool {
	g, last := cfg.New(function), function.Region().Last()
	return g.Reachable(last) && g.Constructs().Around(last) == nil
}

// A returnMerger leads the returns of a function to a new last block. They leave selections by
// breaking out of a construct put around the whole body, and each loop through its merge block with a flag.
// So the invocations that left a loop meet no others before they would have: at the end of the call.
type returnMerger struct {
	builder  *ir.Builder
	ctx      *ir.Context
	allowed  edit.Allowed
	function *ir.Op
	end      *ir.Block
}

// merge reports whether it could. With total, spirv.Unreachable counts as a return.
func (r *returnMerger) merge(total bool) bool {
	b, results := r.builder, opdef.Signature(r.function).Results()
	exits := slices.DeleteFunc(exitsOf(r.function), func(op *ir.Op) bool {
		return !symtab.IsReturn(op) && !(total && op.Opcode() == spec.OpUnreachable)
	})
	if len(exits) != 1 && len(results) > 0 && !r.allowed.Chooses(results[0]) {
		return false
	}
	constructs := cfg.New(r.function).Constructs()
	r.end = r.function.Region().AddBlock()
	for _, t := range results {
		r.end.AddArg(t, r.function.Pos())
	}
	nested, inSwitch := false, false
	leaving := map[*cfg.Construct][]*ir.Op{} // by innermost loop, the branches whose first edge leads to the end
	for _, exit := range exits {
		block, values := exit.Block(), exit.AppendOperands(nil)
		if len(values) < len(results) {
			values = r.undefs()
		}
		branch := edit.Jump(b, block, ir.Target{Block: r.end, Args: values})
		if c := constructs.Around(block); c != nil && r.allowed.Structured {
			nested, leaving[c.Loop] = true, append(leaving[c.Loop], branch)
			for ; c != nil && !inSwitch; c = c.Parent {
				inSwitch = c.Kind == cfg.Switch && c.Loop == nil
			}
		}
	}
	if !r.leaveLoops(constructs, leaving) {
		return false
	}
	r.finish(len(exits))
	if nested {
		r.enclose(inSwitch)
	}
	return true
}

func (r *returnMerger) undefs() (values []*ir.Value) {
	for _, arg := range r.end.Args() {
		values = append(values, edit.Undef(r.builder, r.function, arg.Type()))
	}
	return values
}

// finish writes the return, and leaves no phi that has one value or none.
func (r *returnMerger) finish(exits int) {
	b, values, code := r.builder, slices.Clone(r.end.Args()), spec.OpReturn
	if len(values) > 0 {
		code = spec.OpReturnValue
		if way := r.end.OnlyReference(); way != nil {
			values = way.Target().Args
		} else if exits == 0 {
			values = r.undefs()
		}
	}
	b.AtEnd(r.end)
	b.Simple(ops.Info(code), nil, nil, values...)
	edit.RemoveArguments([]*ir.Block{r.end}, func(arg *ir.Value) bool { return !arg.IsUsed() })
}

func (r *returnMerger) enclose(inSwitch bool) {
	header := r.function.Body()
	body := edit.SplitBefore(r.builder, header.Last())
	if inSwitch { // a break leaves only the innermost switch, but any number of them inside a loop
		edit.SplitBefore(r.builder, body.Last())
		edit.EncloseInLoop(r.builder, r.ctx, body, r.end)
	} else {
		edit.Enclose(r.builder, r.ctx, header, r.end)
	}
}

// leaveLoops makes each branch to the end a break of its loop, from the innermost loops out.
func (r *returnMerger) leaveLoops(constructs *cfg.Constructs, leaving map[*cfg.Construct][]*ir.Op) bool {
	added := map[*cfg.Construct][]*ir.Block{}
	for _, loop := range slices.Backward(constructs.All) {
		if len(leaving[loop]) == 0 {
			continue
		}
		merge := edit.CloseLoop(r.builder, r.allowed, loop.Header.Marker(), slices.Concat(loop.Blocks(), added[loop]))
		if merge == nil || len(added[loop]) > inlinedNesting || len(r.end.Args()) > 0 && !r.allowed.Chooses(r.end.Args()[0].Type()) {
			return false
		}
		var outer *cfg.Construct
		if loop.Parent != nil {
			outer = loop.Parent.Loop
		}
		leaving[outer] = append(leaving[outer], r.breakWithFlag(merge, leaving[loop]))
		added[outer] = append(append(added[outer], added[loop]...), merge)
	}
	return true
}

// breakWithFlag leads branches to a loop's merge block, which then goes on to the end for them alone. It returns its new branch.
func (r *returnMerger) breakWithFlag(merge *ir.Block, branches []*ir.Op) *ir.Op {
	b, onward, own := r.builder, merge.Successors()[0].Target(), len(merge.Args())
	hasBreaks := merge.OnlyReference() == nil
	var returning []*ir.Value
	for _, arg := range merge.Args() {
		returning = append(returning, edit.Undef(b, r.function, arg.Type()))
	}
	flag := merge.AddArg(r.ctx.Bool(), r.function.Pos())
	for _, arg := range r.end.Args() {
		merge.AddArg(arg.Type(), arg.Pos())
	}
	breaking := append([]*ir.Value{r.truth(false)}, r.undefs()...)
	edit.CompleteEdges([]*ir.Block{merge}, func(_ *ir.Block, arg *ir.Value) *ir.Value { return breaking[arg.Index()-own] })
	returning = append(returning, r.truth(true))
	for _, branch := range branches {
		edge := &branch.Edges()[0]
		edit.Redirect(edge, ir.Target{Block: merge, Args: slices.Concat(returning, edge.Target().Args)})
	}
	toEnd := ir.Target{Block: r.end, Args: merge.Args()[own+1:]}
	branch := edit.Jump(b, merge, toEnd)
	if hasBreaks {
		branch.SetInfo(ops.Info(spec.OpBranchConditional))
		branch.SetOperands([]*ir.Value{flag}, toEnd, onward)
	}
	return branch
}

func (r *returnMerger) truth(value bool) *ir.Value {
	r.builder.At(r.function.Body().First())
	return r.builder.Simple(ops.Info(spec.OpConstant), r.ctx.Bool(), r.ctx.With(nil, "value", r.ctx.BoolAttr(value))).Result()
}
