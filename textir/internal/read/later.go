package read

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
)

// This file reads the custom forms that MLIR gained after version 22. Each gives the op that the
// generic form of that MLIR would, which later_ops.go turns into one of ours.

// laterRow returns the row for a name that only a later MLIR has, or nil.
func laterRow(name string) *opdef.Row {
	if name == "spirv.ExperimentalML.Call" {
		return opdef.Lookup("spirv.ArmExperimentalMLOperations.CALL")
	}
	if operator, found := strings.CutPrefix(name, "spirv.Tosa."); found {
		instructions := spec.FindExtSet(tosa).Instructions
		for i := range instructions {
			if strings.EqualFold(strings.ReplaceAll(instructions[i].Name, "_", ""), operator) {
				return opdef.ForInstruction(&instructions[i])
			}
		}
	}
	return nil
}

// withLaterForm makes the form of an op take its later one too, if it has one.
func withLaterForm(form opForm) opForm {
	later, usual := laterReader(form.row), form.read
	if later == nil {
		return form
	}
	return opForm{form.row, func(r *reader) *ir.Op {
		if op := later(r); op != nil {
			return r.fromLater(op)
		}
		return usual(r)
	}}
}

// laterReader returns nil, or a function that reads the later form if that comes next, and else nothing.
func laterReader(row *opdef.Row) func(*reader) *ir.Op {
	switch row.Name {
	case "spirv.Load", "spirv.Store":
		return readLaterAccess
	case "spirv.ARM.GraphConstant":
		return readLaterGraphConstant
	case "spirv.GroupNonUniformQuadSwap":
		return readLaterQuadSwap
	case "spirv.CL.ldexp", "spirv.CL.pown", "spirv.CL.rootn":
		return readLaterPower
	case "spirv.MemoryNamedBarrier":
		return readLaterBarrier
	case "spirv.KHR.Abort":
		return readLaterAbort
	case "spirv.EXT.BitcastExtract":
		return readLaterExtract
	}
	if hasNamedConstants(row) {
		return readNamedConstants
	}
	return nil
}

// pastUse returns a scanner after the value that comes next. It is at the end if none does.
func (r *reader) pastUse() lexer.Scanner {
	ahead := r.Scanner
	if ahead.Name('%') == "" {
		return lexer.New("", 0)
	}
	ahead.Name('#')
	return ahead
}

// pastColon returns a scanner at the types of the op, if values come next.
func (r *reader) pastColon() lexer.Scanner {
	ahead := r.pastUse()
	for depth := 0; ; {
		switch token := ahead.Scan(); {
		case token.Kind == lexer.EOF, token.Kind == lexer.Invalid:
			return lexer.New("", 0)
		case token.Text == "{":
			depth++
		case token.Text == "}":
			depth--
		case token.Text == ":" && depth <= 0:
			return ahead
		}
	}
}

// laterTypes reads the rest of an op, with a type for each value, and with the result's after arrow unless that is "".
func (r *reader) laterTypes(arrow string) *ir.Op {
	d := &r.draft
	r.attrDict()
	r.Expect(':', "")
	offset, listed := r.Offset(), r.Accept('(')
	var types []*ir.Type
	if r.Peek() != ')' {
		types = r.typeList(nil)
	}
	if listed {
		r.Expect(')', "")
	}
	if d.operands = r.resolveAll(d.operands, d.uses, types, offset); arrow != "" {
		r.expectText(arrow)
		r.addResults(r.ReadType())
	}
	return r.create()
}

// spirv.Load %pointer ["Aligned", 4] : !spirv.untyped_ptr<Workgroup> -> f32
// spirv.Store %pointer, %value : !spirv.untyped_ptr<Workgroup>, f32
func readLaterAccess(r *reader) *ir.Op {
	if r.Peek() != '%' {
		return nil
	}
	if types := r.pastColon(); types.Peek() != '!' {
		return nil
	}
	r.useList()
	r.memoryAccess("memory_access", "alignment")
	if r.draft.row.Opcode == spec.OpLoad {
		return r.laterTypes("->")
	}
	op := r.laterTypes("")
	for _, entry := range r.ReadDict().Entries() {
		op.SetAttr(r.Ctx, entry.Name, entry.Value)
	}
	return op
}

// spirv.ARM.GraphConstant id = 1 : !spirv.arm.tensor<2xi32>
func readLaterGraphConstant(r *reader) *ir.Op {
	if !r.AcceptText("id") {
		return nil
	}
	r.Expect('=', "")
	r.set("graph_constant_id", r.attrOfKind(ir.AttrInt))
	return r.formatted()
}

// spirv.GroupNonUniformQuadSwap <Subgroup> <Horizontal> %value : f32
func readLaterQuadSwap(r *reader) *ir.Op {
	ahead := r.Scanner
	if !ahead.Accept('<') || ahead.Word() == "" || !ahead.Accept('>') || ahead.Peek() != '<' {
		return nil
	}
	r.set("execution_scope", r.ReadEnum(spec.KindScope))
	r.set("direction", r.namedConstant("direction"))
	value := r.use()
	r.attrDict()
	t := r.colonType()
	r.addOperand(value, t)
	r.addResults(t)
	return r.create()
}

// spirv.CL.ldexp %x, %exponent : f32, i32 -> f32
func readLaterPower(r *reader) *ir.Op {
	start := r.Scanner
	if r.AtBrace() {
		r.Seek(r.BalancedEnd(r.Offset()))
	}
	ahead := r.pastUse()
	if r.Scanner = start; ahead.Peek() != ',' {
		return nil
	}
	r.attrDict()
	r.useList()
	return r.laterTypes("->")
}

// spirv.MemoryNamedBarrier %barrier, <Workgroup>, <AcquireRelease> : !spirv.named_barrier
func readLaterBarrier(r *reader) *ir.Op {
	if ahead := r.pastUse(); !ahead.Accept(',') || ahead.Peek() != '<' {
		return nil
	}
	r.draft.uses = append(r.draft.uses, r.use())
	r.Expect(',', "")
	r.set("memory_scope", r.ReadEnum(spec.KindScope))
	r.Expect(',', "")
	r.set("memory_semantics", r.ReadEnum(spec.KindMemorySemantics))
	return r.laterTypes("")
}

// spirv.KHR.Abort %message : i32
func readLaterAbort(r *reader) *ir.Op {
	if ahead := r.pastUse(); ahead.Peek() != ':' && ahead.Peek() != '{' {
		return nil
	}
	r.useList()
	return r.laterTypes("")
}

// spirv.BitcastExtractEXT %base, %offset : i32, i32 to i16
func readLaterExtract(r *reader) *ir.Op {
	start, types := r.Scanner, r.pastColon()
	if types.Peek() == 0 {
		return nil
	}
	r.Scanner = types
	r.typeList(nil)
	isLater := r.AcceptText("to")
	if r.Scanner = start; !isLater {
		return nil
	}
	r.useList()
	return r.laterTypes("to")
}

// spirv.Tosa.ArgMax axis = 3, nan_mode = <Propagate>, %input : !spirv.arm.tensor<...> -> !spirv.arm.tensor<...>
// spirv.ExperimentalML.Call opcode = 0, %a, %b : (T, U) -> V
func readNamedConstants(r *reader) *ir.Op {
	atName := func() bool {
		ahead := r.Scanner
		return ahead.Word() != "" && ahead.Peek() == '='
	}
	if !atName() {
		return nil
	}
	operands := r.draft.row.Inst.Operands
	for i, more := 0, true; more && atName(); i, more = i+1, r.Accept(',') {
		if i == len(operands) {
			r.failOp(r.Offset(), "has more operands than the %d that it takes", i)
		}
		r.expectText(operands[i].Name)
		r.Expect('=', "")
		r.set(operands[i].Name, r.namedConstant(operands[i].Name))
	}
	r.useList()
	return r.laterTypes("->")
}

// namedConstant reads an enum, a list of integers, or any other constant. A bare integer is an i32.
func (r *reader) namedConstant(name string) *ir.Attr {
	offset, ahead := r.Offset(), r.Scanner
	switch {
	case r.Accept('<'):
		value := r.laterEnum(name, r.Word(), offset)
		r.Expect('>', "")
		return value
	case r.Accept('['):
		var elements []uint64
		for more := true; more; more = r.Accept(',') {
			elements = append(elements, uint64(uint32(r.integer(32))))
		}
		r.Expect(']', "")
		return r.Ctx.DenseOf(r.Ctx.Type(ir.TypeSpec{Kind: ir.TypeTensorARM, Elem: r.Ctx.I32(), Shape: []int64{int64(len(elements))}}), elements...)
	case ahead.Scan().Kind == lexer.Integer && (ahead.Peek() != ':' || name == "opcode"):
		return r.ReadAttr(r.Ctx.I32())
	}
	return r.ReadAttr(nil)
}
