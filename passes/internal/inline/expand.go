package inline

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// expand replaces calls in function by copies of their callees. Values are replaced from the
// first call on and blocks are cut from the last, so that no use or op moves twice.
func (in *inliner) expand(function *ir.Op, sites []callSite) {
	bodies := make([]*ir.Region, len(sites))
	var variables []*ir.Op
	splits := false
	for i, site := range sites {
		bodies[i] = in.copyBody(site)
		variables = in.takeOutDeclarations(bodies[i], variables)
		splits = splits || site.callee.splits
	}
	for i, site := range slices.Backward(sites) {
		in.splice(site, bodies[i])
	}
	entry := function.Body()
	for _, variable := range slices.Backward(variables) {
		entry.Insert(variable, entry.First())
	}
	if splits {
		edit.RepeatHandles(&in.builder, function)
	}
}

// copyBody returns the callee's body, connected to the operands and users of the call. If it has
// several blocks, it gains a last and empty one, to which its returns branch.
func (in *inliner) copyBody(site callSite) *ir.Region {
	call, b := site.call, &in.builder
	b.AtEnd(nil)
	body := b.CloneRegion(site.callee.function.Region())
	for i, parameter := range body.First().Args() {
		parameter.ReplaceUsesWith(call.Operand(i))
	}
	var returns []*ir.Op
	for block := range body.Blocks() {
		if symtab.IsReturn(block.Last()) {
			returns = append(returns, block.Last())
		}
	}
	var after ir.Target
	if body.First() != body.Last() {
		after.Block = body.AddBlock()
	}
	for i, result := range call.Results() {
		if len(returns) == 1 {
			result.ReplaceUsesWith(returns[0].Operand(i))
		} else {
			result.ReplaceUsesWith(after.Block.AddArg(result.Type(), call.Pos()))
		}
	}
	for _, exit := range returns {
		if after.Block != nil {
			after.Args = exit.AppendOperands(nil)[:len(after.Block.Args())]
			b.At(exit)
			b.Create(ir.OpSpec{Info: dialect.Info(spec.OpBranch), Targets: []ir.Target{after}})
		}
		exit.Erase()
	}
	return body
}

// takeOutDeclarations appends the variables of a copy, which belong at the start of the caller.
// It erases the copy's debug-info instructions: its code counts as part of the call's line.
func (in *inliner) takeOutDeclarations(body *ir.Region, variables []*ir.Op) []*ir.Op {
	for block := range body.Blocks() {
		for op := range block.Ops() {
			switch {
			case op.Opcode() == spec.OpVariable:
				variables = in.takeOutVariable(op, variables)
			case opdef.IsDebugInfo(op):
				op.Erase()
			case op.Region() != nil:
				variables = in.takeOutDeclarations(op.Region(), variables)
			}
		}
	}
	return variables
}

// takeOutVariable appends a variable, after the constant that it needs. One that can be written
// must start afresh each time that control passes where it stood, so a store stays there.
func (in *inliner) takeOutVariable(variable *ir.Op, variables []*ir.Op) []*ir.Op {
	const readOnly = "non_writable"
	switch {
	case variable.NumOperands() == 0:
	case variable.Attr(readOnly) != nil && variable.Operand(0).Op().Has(ir.ConstantLike) && variable.Operand(0).Op().Region() == nil:
		in.builder.AtEnd(nil)
		initial := in.builder.Clone(variable.Operand(0).Op())
		variable.SetOperand(0, initial.Result())
		variables = append(variables, initial)
	default:
		in.builder.At(variable)
		in.builder.Simple(dialect.Info(spec.OpStore), nil, nil, variable.Result(), variable.Operand(0))
		variable.SetOperands(nil)
		variable.SetAttr(in.ctx, readOnly, nil)
	}
	variable.Detach()
	return append(variables, variable)
}

// splice puts body in place of the call. The call's block keeps its label, and what followed
// the call, with any merge marker, goes to the body's last block.
func (in *inliner) splice(site callSite, body *ir.Region) {
	call, entry := site.call, body.First()
	block := call.Block()
	for op := range entry.Ops() {
		block.Insert(op, call)
	}
	if site.scope != nil && site.callee.splits { // a scope ends with its block
		in.builder.AtEnd(nil)
		scope := in.builder.Clone(site.scope)
		scope.SetAttr(in.ctx, opdef.BeforeArgument, nil)
		block.Insert(scope, call.Next())
	}
	if after := body.Last(); after != entry {
		for call.Next() != nil {
			after.Insert(call.Next(), nil)
		}
		for following := block.Next(); entry.Next() != nil; {
			block.Region().Insert(entry.Next(), following)
		}
	}
	call.Erase()
}
