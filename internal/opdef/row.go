// Package opdef is the shape of an op's row: the one description from which an op is read,
// printed, verified, encoded and decoded. Package ops writes the rows.
package opdef

import (
	"errors"
	"fmt"
	"sync"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Row describes one kind of op.
type Row struct {
	ir.OpInfo

	// Inst is the core or extended instruction that the op encodes as, or nil.
	Inst *spec.Instruction
	// InMLIR says that MLIR 22 has the op, with these fields and this syntax.
	InMLIR bool
	// Availability is MLIR's, where that differs from the grammar's in Inst.
	Availability *spec.Availability

	// Fields are the operands and the inherent attributes, in the instruction's order.
	// At most one operand field is optional or variadic.
	Fields []Field
	// Result has no name if the op has no result.
	Result Field
	// Regions and Edges are how many the op has; AnyEdges is one or more.
	Regions, Edges int

	Syntax Syntax
	Format string // for SyntaxFormat; see Elements

	// Verify holds the specification's rules, worded as MLIR words them.
	// It runs once the fields' constraints are met.
	Verify Rule
	// Refuse holds the rules by which MLIR's tests demand that valid SPIR-V be refused.
	// It runs after Verify, unless the op has the attribute SpecRules.
	Refuse Rule
	// VerifyRegions runs after what the op holds has been found valid.
	VerifyRegions Rule
	// Portable says what else keeps the op from MLIR 22: its other narrower rules, and
	// what it accepts but cannot serialize. It runs only to make portable text.
	Portable Rule
	// Infer gives a builder the type of the result, where the ties between fields do not.
	Infer Inference
	// Fold may be nil.
	Fold Folder

	shapeOnce   sync.Once
	shape       Shape
	layoutOnce  sync.Once
	layout      *Layout
	effectsOnce sync.Once
	effects     Effects
}

// AnyEdges as [Row.Edges] allows any number from one up.
const AnyEdges = -1

// Syntax says how an op is written.
type Syntax uint8

// The syntaxes.
const (
	SyntaxFormat  Syntax = iota // as Row.Format says
	SyntaxCustom                // by code in textir, chosen by the op's Opcode
	SyntaxUniform               // a row made from the grammar: see Arguments
	SyntaxGeneric               // an unregistered op
)

// An Inference returns the type of the result of an op that has the right number of operands.
type Inference func(op *ir.Op, scope *Scope) (*ir.Type, error)

// A Folder returns what the op's result is the same as: another value, a constant, or
// neither. constants holds the constant of each operand, or nil where it is not one.
type Folder func(op *ir.Op, constants []*ir.Attr) (*ir.Value, *ir.Attr)

// Info returns the part of the row that ops point to.
func (r *Row) Info() *ir.OpInfo { return &r.OpInfo }

// Of returns the row of an op. An OpInfo that a user made has that of an unregistered op.
func Of(op *ir.Op) *Row {
	if row, isRow := op.Info().Definition.(*Row); isRow {
		return row
	}
	return madeByUser
}

var madeByUser = Unregistered("")

// A Field is an operand, an inherent attribute or the result. Exactly one of Type and
// Attr is set.
type Field struct {
	Name       string
	Quantifier spec.Quantifier
	Type       *TypeConstraint
	Attr       *AttrConstraint
	Wire       Wire

	// From names the field whose type gives this one's, where the format does not spell
	// it, through Derive if that is set. That field's type may itself be derived.
	// With Derive and no From, the type is fixed, and Derive is given i32 for its context.
	// An op whose types do not follow is printed in generic form.
	From   string
	Derive Derivation
}

// A Derivation gives one type from another and the op's attributes.
type Derivation func(from *ir.Type, attrs *ir.Attr) (*ir.Type, error)

// Wire says how an attribute field is held in the instruction.
type Wire uint8

// The ways onto the wire.
const (
	WireNone     Wire = iota // not at all, or by the code for that opcode
	WireLiteral              // an enum or an integer as a word; an array as a word each
	WireConstant             // an enum, as the id of a 32-bit constant
	WireID                   // a symbol or a type, as its id
)

// A TypeConstraint is what the type of an operand or a result must be.
type TypeConstraint struct {
	Summary string              // completes "operand #0 must be ..." as MLIR does
	Accepts func(*ir.Type) bool // what the specification allows
	InMLIR  func(*ir.Type) bool // what MLIR 22 allows, where that is less
	// Builtin is ir.TypeInt or ir.TypeVector if MLIR's reader refuses other kinds where a
	// format spells the type: "invalid kind of type specified: expected builtin.integer".
	Builtin ir.TypeKind
}

// An AttrConstraint is what an inherent attribute must be.
type AttrConstraint struct {
	Summary string // completes "failed to satisfy constraint: ..." as MLIR does
	Kind    ir.AttrKind
	Enum    spec.Kind           // for ir.AttrEnum
	Accepts func(*ir.Attr) bool // may be nil
}

// Allows reports whether a meets the constraint. A Kind of 0 allows any kind.
func (c *AttrConstraint) Allows(a *ir.Attr) bool {
	return (c.Kind == 0 || a.Kind() == c.Kind) && a.EnumKind() == c.Enum && (c.Accepts == nil || c.Accepts(a)) ||
		c.Kind == 0 && c.Accepts == nil
}

// A Shape says how an op's own operands divide among its fields.
type Shape struct {
	Operands []*Field // the operand fields
	Attrs    []*Field // the attribute fields
	Required int      // how many operands there are at least
	Flexible int      // the index in Operands of the optional or variadic field, or -1

	bare bareRange
}

// Shape returns the row's fields, sorted out.
func (r *Row) Shape() *Shape {
	r.shapeOnce.Do(func() {
		r.shape.Flexible, r.shape.bare = -1, bareRangeOf(r)
		for i := range r.Fields {
			switch field := &r.Fields[i]; {
			case field.Attr != nil:
				r.shape.Attrs = append(r.shape.Attrs, field)
				continue
			case field.Quantifier == spec.One:
				r.shape.Required++
			default:
				r.shape.Flexible = len(r.shape.Operands)
			}
			r.shape.Operands = append(r.shape.Operands, &r.Fields[i])
		}
	})
	return &r.shape
}

// Span returns the range of operands that operand field i takes in an op with count of its own.
func (s *Shape) Span(i, count int) (start, end int) {
	switch spare := count - s.Required; {
	case s.Flexible < 0 || i < s.Flexible:
		return i, i + 1
	case i == s.Flexible:
		return i, i + spare
	default:
		return i + spare - 1, i + spare
	}
}

// Field returns the operand, attribute or result with the given name, or nil.
func (r *Row) Field(name string) *Field {
	for i := range r.Fields {
		if r.Fields[i].Name == name {
			return &r.Fields[i]
		}
	}
	if name != "" && name == r.Result.Name {
		return &r.Result
	}
	return nil
}

func CheckOperandCount(count int, shape *Shape) error {
	switch flexible := shape.Flexible >= 0; {
	case count == shape.Required:
	case flexible && count < shape.Required:
		return fmt.Errorf("expected %d or more operands, but found %d", shape.Required, count)
	case flexible:
		if spare := count - shape.Required; spare > 1 && shape.Operands[shape.Flexible].Quantifier == spec.Optional {
			return fmt.Errorf("operand group starting at #%d requires 0 or 1 element, but found %d", shape.Flexible, spare)
		}
	case shape.Required == 0:
		return errors.New("requires zero operands")
	case shape.Required == 1:
		return errors.New("requires a single operand")
	default:
		return fmt.Errorf("expected %d operands, but found %d", shape.Required, count)
	}
	return nil
}
