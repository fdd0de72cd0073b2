package inline

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// A callee is what decides whether a function's body can stand in place of a call.
type callee struct {
	function *ir.Op
	size     int
	depth    int  // of the regions inside its body
	movable  bool // it can stand at least where any control flow can
	splits   bool // it cuts the block of the call in two, if only in the binary
	strands  bool // some path ends in spirv.Unreachable
}

func surveyCallee(ctx *ir.Context, function *ir.Op) *callee {
	c := &callee{function: function, splits: function.Body().Next() != nil}
	c.movable = allowsInlining(ctx, function) && returnsOutsideConstructs(function.Region())
	c.survey(function.Region(), 0)
	return c
}

func (c *callee) survey(region *ir.Region, depth int) {
	c.depth, c.splits = max(c.depth, depth), c.splits || depth > 0
	for block := range region.Blocks() {
		for op := range block.Ops() {
			c.size++
			c.strands = c.strands || op.Opcode() == spec.OpUnreachable
			c.movable = c.movable && canLeaveFunction(op) && (depth == 0 || !symtab.IsReturn(op))
			for _, inner := range op.Regions() {
				c.survey(inner, depth+1)
			}
		}
	}
}

// canLeaveFunction reports whether op means the same in the function of a caller.
func canLeaveFunction(op *ir.Op) bool {
	switch inst := opdef.Of(op).Inst; {
	case op.Has(ir.Unregistered | ir.Isolated):
		return false
	case op.Has(ir.Terminator): // spirv.Kill and its like could break a loop's continue construct
		return symtab.IsReturn(op) || len(op.Edges()) > 0 ||
			op.Opcode() == dialect.OpMerge || op.Opcode() == dialect.OpYield || op.Opcode() == spec.OpUnreachable
	case opdef.IsDebugInfo(op):
		return op.Result() == nil || !op.Result().IsUsed()
	case inst == nil || inst.Set() != nil || op.Opcode() == spec.OpVariable:
		return true
	default: // other memory that lives as long as the call
		return !slices.Contains([]spec.Opcode{spec.OpVariable, spec.OpUntypedVariableKHR, spec.OpVariableLengthArrayINTEL,
			spec.OpUntypedVariableLengthArrayINTEL}, inst.Opcode)
	}
}

// returnsOutsideConstructs reports whether a body returns, and only where a branch could go on
// instead. Leaving a construct early would need a flag, which changes how subgroups reconverge.
func returnsOutsideConstructs(body *ir.Region) bool {
	if body.First() == body.Last() {
		return symtab.IsReturn(body.First().Last())
	}
	flow, marked := ir.NewDomTree(body, ir.Branches), ir.NewDomTree(body, ir.BranchesAndMarkers)
	// For each block, the header of the outermost construct around it.
	outermost := map[*ir.Block]*ir.Block{}
	for _, block := range marked.Preorder() {
		header := outermost[marked.Parent(block)]
		if header != nil && header.Marker().Edges()[0].Block() == block {
			header = nil
		}
		if header == nil && block.Marker() != nil {
			header = block
		}
		outermost[block] = header
	}
	returns := false
	for block := range body.Blocks() {
		if symtab.IsReturn(block.Last()) && (!flow.Reachable(block) || outermost[block] != nil) {
			return false
		}
		returns = returns || symtab.IsReturn(block.Last())
	}
	return returns
}

func allowsInlining(ctx *ir.Context, function *ir.Op) bool {
	control := spec.FunctionControl(function.Attr("function_control").Enum())
	_, linkage, _ := symtab.LinkageOf(function)
	if control&^(spec.FunctionControlInline|spec.FunctionControlPure|spec.FunctionControlConst) != 0 ||
		linkage != spec.LinkageTypeExport && linkage != spec.LinkageTypeLinkOnceODR {
		return false
	}
	return canVanish(ctx, function)
}

// canVanish reports whether a function or a call, with its parameters, says nothing that the
// inlined code would have to obey.
func canVanish(ctx *ir.Context, op *ir.Op) bool {
	decorations, err := opdef.Decorations(ctx, op)
	for i, dict := range op.Attr("arg_attrs").Elems() {
		more, problem := opdef.DecorationsIn(ctx, dict)
		if isPhysicalParameter(op, i) { // such a pointer may alias wherever nothing says that it does not
			more = slices.DeleteFunc(more, func(d ir.Decoration) bool { return d.Kind == spec.DecorationAliased })
		}
		if decorations = append(decorations, more...); problem != nil {
			return false
		}
	}
	return err == nil && op.Attr("no_inline") == nil && !slices.ContainsFunc(decorations, isBinding)
}

func isPhysicalParameter(function *ir.Op, index int) bool {
	signature := opdef.Signature(function)
	return signature != nil && index < len(signature.Inputs()) && signature.Inputs()[index].Storage() == spec.StorageClassPhysicalStorageBuffer
}

// isBinding is false for a decoration that only permits or promises something.
func isBinding(d ir.Decoration) bool {
	const byValue = 2 // the parameter is a copy of what the argument points to
	switch d.Kind {
	case spec.DecorationRelaxedPrecision, spec.DecorationLinkageAttributes, spec.DecorationRestrict,
		spec.DecorationRestrictPointer, spec.DecorationAliasedPointer, spec.DecorationNonWritable,
		spec.DecorationNonReadable, spec.DecorationAlignment, spec.DecorationMaxByteOffset:
		return false
	case spec.DecorationFuncParamAttr:
		return d.Args[0].Enum() == byValue
	}
	return true
}

// A caller is what decides whether a function's calls can be replaced.
type caller struct {
	sites []callSite
	size  int
	// hasLoopMarker says that some continue construct may have several blocks.
	hasLoopMarker bool
}

type callSite struct {
	call   *ir.Op
	callee *callee
	depth  int
	scope  *ir.Op // the DebugScope in force, or nil
	// continues says that it lies, at any depth, in the continue target that a loop implies.
	continues bool
}

func surveyCaller(function *ir.Op) *caller {
	c := new(caller)
	c.survey(function.Region(), 0, false)
	c.size = max(c.size, 1)
	return c
}

func (c *caller) survey(region *ir.Region, depth int, inContinue bool) {
	continueTarget := opdef.ImpliedContinue(region.Parent())
	for block := range region.Blocks() {
		continues := inContinue || block == continueTarget
		var scope *ir.Op
		for op := range block.Ops() {
			c.size++
			switch {
			case symbols.IsCall(op):
				c.sites = append(c.sites, callSite{call: op, depth: depth, scope: scope, continues: continues})
			case op.Opcode() == spec.OpLoopMerge:
				c.hasLoopMarker = true
			case structure.IsConstruct(op):
				c.survey(op.Region(), depth+1, continues)
			case isDebugInstruction(op, "DebugScope"):
				scope = op
			case isDebugInstruction(op, "DebugNoScope"):
				scope = nil
			case isDebugInstruction(op, "DebugFunctionDefinition"):
				c.sites = nil // it must stay in the first block
			}
		}
	}
}

func isDebugInstruction(op *ir.Op, name string) bool {
	return op.Opcode() == spec.OpExtInst && opdef.Of(op).Inst.Name == name && opdef.IsDebugInfo(op)
}

func (c *caller) canInline(ctx *ir.Context, site callSite) bool {
	callee, call := site.callee, site.call
	switch {
	case !callee.movable || !symtab.FitsSignature(call, callee.function) || !canVanish(ctx, call):
		return false
	case !callee.splits:
		return true
	case callee.strands && (site.continues || c.hasLoopMarker): // every path through a continue construct must go back
		return false
	}
	return call.Opcode() == spec.OpFunctionCall && canSplit(call.Block()) && site.depth+callee.depth <= inlinedNesting
}

// canSplit is false for a block whose label and terminator have one role together.
func canSplit(block *ir.Block) bool {
	if block.Marker().Opcode() == spec.OpLoopMerge {
		return false
	}
	switch construct := block.Parent(); construct.Opcode() {
	case dialect.OpSelection:
		return block != construct.Body()
	case dialect.OpLoop:
		return block != construct.Body().Next() && block != opdef.ImpliedContinue(construct)
	}
	return true
}
