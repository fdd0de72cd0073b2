// Package specialize sets specialization constants, and folds what depends on them.
package specialize

import (
	"math"
	"slices"

	"github.com/spvir/spvir/dialect"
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
	chosen, err := chosenValues(job, modules)
	if err != nil {
		return err
	}
	for _, module := range modules {
		e := evaluator{symbols: module.Symbols(), values: chosen, sizes: map[*ir.Attr]int{}}
		fixed := e.fixedValues(module)
		if len(fixed) == 0 {
			continue
		}
		if err := checkSizes(job.Module, module, fixed); err != nil {
			return err
		}
		inlined := fixConstants(job.Module.Context, module, fixed)
		substitute.Rules{Type: func(s *ir.TypeSpec) { fixSizes(s, fixed) }}.Apply(job.Module, module)
		foldDependants(job.Module.Context, module, inlined)
		eraseUnusedConstants(module, fixed)
	}
	return nil
}

func fixSizes(s *ir.TypeSpec, fixed map[string]*ir.Attr) {
	for _, size := range substitute.Sizes(s) {
		if value := fixed[size.Symbol]; value != nil {
			*size = ir.Size{N: value.Int()}
		}
	}
}

// checkSizes refuses a value that leaves an array or a matrix with no elements.
func checkSizes(m *ir.Module, module *ir.Op, fixed map[string]*ir.Attr) error {
	var err error
	finder := substitute.Finder{Type: func(t *ir.Type) {
		s := t.Spec()
		for _, size := range [...]ir.Size{s.Len, s.Coop.Rows, s.Coop.Columns} {
			if value := fixed[size.Symbol]; value != nil && value.Int() < 1 && err == nil {
				err = m.Errorf(module.Symbols()[size.Symbol], "@%s becomes %d, which cannot be a size in '%s'", size.Symbol, value.Int(), t)
			}
		}
	}}
	finder.Walk(module)
	return err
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
	s := greedy.NewRewriter(ctx, foldSpecialized)
	for _, op := range inlined {
		if op.Parent().Opcode() != spec.OpSpecConstantOp {
			s.Revisit(op)
			s.RevisitUsers(op.Result())
		}
	}
	for op := range module.Walk() {
		// Two types may have become one, between which nothing can be cast.
		isCast := op.Opcode() == spec.OpCopyLogical || op.Opcode() == spec.OpBitcast
		if isCast && op.Operand(0).Type() == op.Type() && op.Parent().Opcode() != spec.OpSpecConstantOp {
			op.SetInfo(dialect.Info(spec.OpCopyObject))
		}
	}
	s.Drain(math.MaxInt)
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
func eraseUnusedConstants(module *ir.Op, fixed map[string]*ir.Attr) {
	used := map[string]bool{}
	finder := substitute.Finder{Symbol: func(name string) { used[name] = true }}
	finder.Walk(module)
	for op := range module.Body().Ops() {
		if name := op.SymbolName(); fixed[name] != nil && !used[name] && op.Attr("built_in") == nil {
			op.Erase()
		}
	}
}
