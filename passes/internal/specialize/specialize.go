// Package specialize sets specialization constants, and folds what depends on them.
package specialize

import (
	"math"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Constants sets those that the options name, and folds what depends on them.
func Constants(job *frame.Job) error {
	modules := slices.DeleteFunc(walk.OpsWith(job.Op, ir.SymbolTable), func(op *ir.Op) bool { return op.Opcode() != dialect.OpModule })
	chosen, negative, err := chosenValues(job, modules)
	if err != nil {
		return err
	}
	for _, module := range modules {
		e := evaluator{symbols: module.Symbols(), values: chosen, sizes: map[*ir.Attr]int{}}
		fixed := e.fixedValues(module)
		if len(fixed) == 0 {
			continue
		}
		if err := checkSizes(job, module, fixed, negative); err != nil {
			return err
		}
		inlined := fixConstants(job.Module.Context, module, fixed)
		job.Substitute.Apply(module, substitute.Rules{Type: func(s *ir.TypeSpec) { fixSizes(s, fixed) }})
		foldDependants(job.Module.Context, module, inlined)
		eraseUnusedConstants(job.Module.Context, module, fixed)
	}
	return nil
}

// fixConstants makes each definition with a fixed value a spirv.GlobalConstant, and each
// reference to one a spirv.Constant. It returns the latter.
func fixConstants(ctx *ir.Context, module *ir.Op, fixed map[string]*ir.Attr) []*ir.Op {
	var builder ir.Builder
	for op := range module.Body().Ops() {
		if value := fixed[op.SymbolName()]; value != nil {
			attrs := ctx.With(ctx.With(op.Attrs(), "type", ctx.TypeAttr(dialect.SymbolType(op))), "value", value)
			for _, name := range [...]string{"spec_id", "default_value", "constituents", "constituent"} {
				attrs = ctx.With(attrs, name, nil)
			}
			builder.At(op)
			builder.Simple(dialect.Info(dialect.OpGlobalConstant), nil, attrs)
			op.Erase()
		}
	}
	var inlined []*ir.Op
	for op := range module.Walk() {
		if op.Opcode() != dialect.OpReferenceOf {
			continue
		}
		if value := fixed[op.Attr("spec_const").Text()]; value != nil {
			op.SetInfo(dialect.Info(spec.OpConstant))
			op.SetAttrs(ctx.With(nil, "value", value))
			inlined = append(inlined, op)
		}
	}
	return inlined
}

// foldDependants simplifies the code that the new constants and types reach, and no other.
func foldDependants(ctx *ir.Context, module *ir.Op, inlined []*ir.Op) {
	for op := range module.Walk() {
		// Two types may have become one, between which nothing can be cast.
		isCast := op.Opcode() == spec.OpCopyLogical || op.Opcode() == spec.OpBitcast
		if isCast && op.Operand(0).Type() == op.Type() && op.Parent().Opcode() != spec.OpSpecConstantOp {
			op.SetInfo(dialect.Info(spec.OpCopyObject))
		}
	}
	rewriters := map[*ir.Op]*greedy.Rewriter{}
	var inOrder []*greedy.Rewriter
	for _, op := range inlined {
		scope := op.Enclosing(ir.Isolated)
		if op.Parent().Opcode() == spec.OpSpecConstantOp {
			continue
		}
		if rewriters[scope] == nil {
			rewriters[scope] = greedy.NewRewriter(ctx, scope, foldSpecialized)
			inOrder = append(inOrder, rewriters[scope])
		}
		rewriters[scope].Revisit(op)
		rewriters[scope].RevisitUsers(op.Result())
	}
	for _, r := range inOrder {
		r.Drain(math.MaxInt)
	}
}

func foldSpecialized(s *greedy.Rewriter, op *ir.Op) bool {
	instruction := op
	if op.Opcode() == dialect.OpSpecConstantOperation {
		instruction = op.Body().First()
	}
	value := evaluate(instruction, greedy.Constant)
	if value == nil || saturates(op) {
		return false
	}
	s.Replace(op, s.Constant(op, op.Type(), value))
	return true
}

// eraseUnusedConstants leaves those that something names, or that mean something by themselves.
func eraseUnusedConstants(ctx *ir.Context, module *ir.Op, fixed map[string]*ir.Attr) {
	uses := symbols.Find(ctx, module)
	for op := range module.Body().Ops() {
		if fixed[op.SymbolName()] != nil && len(uses.Of(op)) == 0 && !uses.InType(op) && op.Attr("built_in") == nil {
			op.Erase()
		}
	}
}
