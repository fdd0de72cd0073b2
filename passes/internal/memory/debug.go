package memory

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func isInstruction(op *ir.Op, name string) bool {
	inst := opdef.Instruction(op)
	return inst != nil && inst.Name == name
}

// sibling returns another instruction of the extended set of op.
func sibling(op *ir.Op, name string) *spec.Instruction { return opdef.Instruction(op).Set().Find(name) }

// declares reports whether a note says that a variable holds one of the source, in a
// set that can also say so of a value.
func declares(note, variable *ir.Op) bool {
	return isInstruction(note, "DebugDeclare") && note.NumOperands() == 1 && note.Operand(0) == variable.Result() &&
		sibling(note, "DebugValue").Operands[0].Name == "local_variable"
}

// describeValue says that the source variable of a DebugDeclare now has the value v.
func (e *editor) describeValue(declaration *ir.Op, v *ir.Value) {
	e.Simple(opdef.ForInstruction(sibling(declaration, "DebugValue")).Info(), nil, declaration.Attrs(), v)
}

// takesIndices reports whether a DebugDeclare can be about a part of its source variable.
func takesIndices(declaration *ir.Op) bool {
	operands := opdef.Instruction(declaration).Operands
	return operands[len(operands)-1].Name == "indexes"
}

// declarePart repeats a DebugDeclare for the variable that holds one part.
func (e *editor) declarePart(declaration *ir.Op, index int64, part *ir.Value) {
	arguments := append(slices.Clip(declaration.Attr(opdef.Arguments).Elems()), e.ctx.I32Attr(index))
	e.At(declaration)
	e.Simple(declaration.Info(), nil, e.ctx.With(declaration.Attrs(), opdef.Arguments, e.ctx.ArrayAttr(arguments...)), part)
}

// The operands of DebugGlobalVariable. Those before its linkage name are DebugLocalVariable's too.
const (
	debugLinkageName = 6
	debugFlags       = 8
)

func describesGlobal(op *ir.Op) bool {
	return isInstruction(op, "DebugGlobalVariable") && op.Attr(opdef.Arguments).Len() > debugFlags
}

// describeAsLocal turns a DebugGlobalVariable into a DebugLocalVariable, and declares locals as it.
func (l *localizer) describeAsLocal(description *ir.Op, locals []*ir.Op) {
	ctx, arguments := l.ctx, description.Attr(opdef.Arguments).Elems()
	info := func(name string) *ir.OpInfo { return opdef.ForInstruction(sibling(description, name)).Info() }
	imported := ctx.With(nil, opdef.ImportName, description.Attr(opdef.ImportName))
	description.SetInfo(info("DebugLocalVariable"))
	description.SetAttr(ctx, opdef.Arguments, ctx.ArrayAttr(append(arguments[:debugLinkageName:debugLinkageName], arguments[debugFlags])...))

	var b ir.Builder
	set := opdef.ImportOf(description)
	if l.emptyExpressions[set] == nil {
		name := ""
		for ; name == "" || l.uses.Lookup(name) != nil; l.madeUp++ {
			name = fmt.Sprint(opdef.MadeUpOther, l.madeUp)
		}
		b.At(description)
		b.Simple(info("DebugExpression"), nil, ctx.With(imported, "sym_name", ctx.StringAttr(name)))
		l.emptyExpressions[set] = ctx.SymbolAttr(name)
	}
	declared := ctx.ArrayAttr(ctx.SymbolAttr(description.SymbolName()), ctx.UnitAttr(), l.emptyExpressions[set])
	for _, local := range locals {
		b.At(l.firstInstruction(local.Parent()))
		b.Simple(info("DebugDeclare"), nil, ctx.With(imported, opdef.Arguments, declared), local.Result())
	}
}
