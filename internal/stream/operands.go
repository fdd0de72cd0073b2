package stream

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/spec"
)

// An Operand is a run of an instruction's Args.
type Operand struct {
	// Kind is never a pair. A literal as wide as a type, be it a constant's or a switch's
	// case, is a spec.KindLiteralContextDependentNumber.
	Kind    spec.Kind
	At, Len int
	Name    string // the grammar's
}

// IsID reports whether an operand of that kind is an id.
func IsID(kind spec.Kind) bool { return kind.Category() == spec.CategoryID }

// An OperandReader tags the words of instructions by kind, reusing its memory.
type OperandReader struct {
	cursor   Cursor
	operands []Operand
}

var anyIDs = []spec.Operand{{Kind: spec.KindIdRef, Quantifier: spec.Variadic, Name: "operand"}}

// Read returns the operands of an instruction but for its result and that one's type. They
// hold until the next call. If the words do not fit the grammar, it returns those before the fault too.
func (r *OperandReader) Read(m *Module, in *Inst) ([]Operand, error) {
	r.cursor.Reset(in.Opcode.Instruction().Operands)
	if cap(r.operands) < len(in.Args) {
		r.operands = make([]Operand, max(len(in.Args), 2*cap(r.operands)))
	}
	operands, count := r.operands[:len(in.Args)], 0
	for at := 0; at < len(operands); count++ {
		operand := &operands[count]
		operand.At, operand.Len = at, 1
		if id := r.cursor.plainID(); id != nil {
			operand.Kind, operand.Name = spec.KindIdRef, id.Name
		} else {
			operand.Kind = r.cursor.Next()
			operand.Name = r.cursor.name
			if err := r.measure(m, in, operand); err != nil {
				return operands[:count], err
			}
		}
		at += operand.Len
	}
	if missing := r.cursor.Missing(); missing != nil {
		return operands[:count], fmt.Errorf("the instruction ends before its operand '%s'", missing.Name)
	}
	return operands[:count], nil
}

// measure sets an operand's length, and tells the cursor what its value makes follow.
func (r *OperandReader) measure(m *Module, in *Inst, operand *Operand) error {
	word := in.Args[operand.At]
	switch kind := operand.Kind; {
	case kind == spec.KindNone && m.IsNonSemantic(in): // a later version of the set may add operands
		operand.Kind, operand.Name = anyIDs[0].Kind, anyIDs[0].Name
	case kind == spec.KindNone:
		return fmt.Errorf("the instruction has %d words more than its operands take", len(in.Args)-operand.At)
	case kind == spec.KindLiteralString:
		if operand.Len = StringWords(in.Args[operand.At:]); operand.Len == 0 {
			return errors.New("the string has no end")
		}
	case kind == spec.KindLiteralContextDependentNumber, kind == spec.KindLiteralInteger && in.Opcode == spec.OpSwitch:
		t := m.LiteralType(in)
		if !t.IsInt() && (!t.IsFloat() || in.Opcode == spec.OpSwitch) || t.Width() == 0 {
			return fmt.Errorf("%s is not a type that this instruction's literals can have", m.DescribeID(t.Result))
		}
		operand.Kind, operand.Len = spec.KindLiteralContextDependentNumber, int((uint64(t.Width())+31)/32)
		if operand.Len > len(in.Args)-operand.At {
			return fmt.Errorf("the instruction ends inside a literal of %d bits", t.Width())
		}
	case kind == spec.KindLiteralExtInstInteger:
		return r.enterSet(m, in)
	case kind == spec.KindLiteralSpecConstantOpInteger:
		inner := spec.Opcode(word).Instruction()
		if inner == nil || word > 0xFFFF || ResultWord(inner) != TypedResultWord || inner.Class == spec.ClassConstantCreation || IsExtInst(inner.Opcode) {
			return fmt.Errorf("opcode %d is no operation on constants", word)
		}
		r.cursor.Reset(inner.Operands)
	case IsEnum(kind) && !r.cursor.Enum(kind, word):
		return fmt.Errorf("unknown %v %d", kind, word)
	}
	return nil
}

func (r *OperandReader) enterSet(m *Module, in *Inst) error {
	switch extended := m.Extended(in); {
	case extended != nil:
		r.cursor.Reset(extended.Operands)
	case m.Def(in.ID(0)).Opcode != spec.OpExtInstImport:
		return fmt.Errorf("%s is not the import of an extended set", m.DescribeID(in.ID(0)))
	case m.Set(in.ID(0)) != nil && !m.IsNonSemantic(in):
		return fmt.Errorf("%s has no instruction %d", m.Set(in.ID(0)).Name, in.Arg(1))
	default:
		r.cursor.Reset(anyIDs)
	}
	return nil
}

// IsNonSemantic reports whether an instruction is of an extended set that does not affect what a module does.
func (m *Module) IsNonSemantic(in *Inst) bool {
	if !IsExtInst(in.Opcode) {
		return false
	}
	const prefix = "NonSemantic."
	if set := m.Set(in.ID(0)); set != nil {
		return strings.HasPrefix(set.Name, prefix)
	}
	name, _ := m.Def(in.ID(0)).String(0)
	return strings.HasPrefix(name, prefix)
}

// LiteralType returns the type of a constant's literal, or of a switch's.
func (m *Module) LiteralType(in *Inst) Type {
	if in.Opcode == spec.OpSwitch {
		return m.TypeOf(in.ID(0))
	}
	return m.Type(in.Type)
}
