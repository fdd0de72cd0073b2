package passes

import (
	"math"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A pattern rewrites op if it can, through s, and reports whether it did.
type pattern func(s *simplifier, op *ir.Op) bool

// A simplifier visits ops, and again those that a change may have affected.
type simplifier struct {
	ctx       *ir.Context
	pattern   pattern
	builder   ir.Builder
	work      []*ir.Op
	constants []*ir.Attr
}

// The marks of results. They lie beyond any that another walk leaves behind.
const (
	markWaiting uint32 = math.MaxUint32 - iota
	markVisited
)

func setMark(op *ir.Op, mark uint32) {
	if op.NumResults() == 1 {
		op.Result().Mark = mark
	}
}

// drain visits the work in order, making at most limit changes unless that is negative.
// It reports whether there were any.
func (s *simplifier) drain(limit int) bool {
	if limit < 0 {
		// Code that never runs may use its own results, and be rewritten in circles.
		const perOp = 16
		limit = perOp * len(s.work)
	}
	slices.Reverse(s.work)
	for _, op := range s.work {
		setMark(op, markWaiting)
	}
	changes := 0
	for len(s.work) > 0 && changes < limit {
		op := pop(&s.work)
		if setMark(op, markVisited); op.Block() != nil && s.visit(op) {
			changes++
		}
	}
	return changes > 0
}

func (s *simplifier) visit(op *ir.Op) bool {
	if isDead(op) {
		s.erase(op)
		return true
	}
	return s.fold(op) || s.moveConstantRight(op) || s.pattern(s, op)
}

// constantOf returns the constant that v is, or nil.
func constantOf(v *ir.Value) *ir.Attr {
	if op := v.Op(); op.Opcode() == spec.OpConstant || op.Opcode() == dialect.OpArithConstant {
		return op.Attr("value")
	}
	return nil
}

func (s *simplifier) fold(op *ir.Op) bool {
	fold := opdef.Of(op).Fold
	if fold == nil || !opdef.IsPlain(op) {
		return false
	}
	s.constants = s.constants[:0]
	for _, operand := range op.Operands() {
		s.constants = append(s.constants, constantOf(operand))
	}
	same, value := fold(op, s.constants)
	if value != nil {
		same = s.constant(op, op.Type(), value)
	} else if same == nil {
		same = poisonIn(op)
	}
	if same == nil || same == op.Result() || staysInBlock(same.Type()) {
		return false
	}
	// The source goes first, or else the uses of a chain would move once for each of its links.
	if source := same.Op(); same.Mark == markWaiting && opdef.Of(source).Fold != nil {
		s.work = append(s.work, op, source)
		return false
	}
	s.replace(op, same)
	return true
}

// poisonIn returns the operand that makes the result of integer arithmetic poison, or nil.
func poisonIn(op *ir.Op) *ir.Value {
	for _, operand := range op.Operands() {
		if operand.Op().Opcode() == dialect.OpPoison && operand.Type() == op.Type() &&
			op.Type().Scalar().IsInt() && op.Opcode() != spec.OpSelect {
			return operand
		}
	}
	return nil
}

func (s *simplifier) moveConstantRight(op *ir.Op) bool {
	if !op.Has(ir.Commutative) || !isLiteral(op.Operand(0).Op()) || isLiteral(op.Operand(1).Op()) {
		return false
	}
	left, right := op.Operand(0), op.Operand(1)
	op.SetOperand(0, right)
	op.SetOperand(1, left)
	s.revisit(op)
	return true
}

func (s *simplifier) revisit(op *ir.Op) {
	if op == nil {
		return
	}
	if parent := op.Parent(); parent.Opcode() == dialect.OpSpecConstantOperation {
		op = parent // its instruction must stay as it is
	}
	setMark(op, markWaiting)
	s.work = append(s.work, op)
}

func (s *simplifier) revisitSources(op *ir.Op) {
	for _, operand := range op.Operands() {
		s.revisit(operand.Op())
	}
}

func (s *simplifier) revisitUsers(v *ir.Value) {
	for use := range v.Uses() {
		s.revisit(use.Op())
	}
}

// create puts a new op before at, and returns its result.
func (s *simplifier) create(at *ir.Op, info *ir.OpInfo, t *ir.Type, attrs *ir.Attr, operands ...*ir.Value) *ir.Value {
	s.builder.At(at)
	op := s.builder.Simple(info, t, attrs, operands...)
	s.revisit(op)
	return op.Result()
}

func (s *simplifier) constant(at *ir.Op, t *ir.Type, value *ir.Attr) *ir.Value {
	return s.create(at, dialect.Info(spec.OpConstant), t, s.ctx.DictAttr(ir.NamedAttr{Name: "value", Value: value}))
}

// become makes op compute its result another way. It keeps its name and its attributes.
func (s *simplifier) become(op *ir.Op, info *ir.OpInfo, operands ...*ir.Value) {
	s.revisitUsers(op.Result())
	s.revisitSources(op)
	op.SetInfo(info)
	op.SetOperands(operands)
	s.revisit(op)
}

func (s *simplifier) replace(op *ir.Op, with *ir.Value) {
	s.revisitUsers(op.Result())
	op.Result().ReplaceUsesWith(with)
	s.erase(op)
}

func (s *simplifier) erase(op *ir.Op) {
	for inner := range op.Walk() {
		s.revisitSources(inner)
	}
	op.Erase()
}
