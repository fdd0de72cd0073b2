package debuginfo

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// A need is what an operand must be.
type need struct {
	what string
	fits func(c *check.Context, def *stream.Inst) bool
}

// made is the need for a core instruction.
func made(opcodes ...spec.Opcode) *need {
	return &need{"an " + check.Or(opcodes), func(_ *check.Context, def *stream.Inst) bool { return slices.Contains(opcodes, def.Opcode) }}
}

// described is the need for an instruction of debug information.
func described(names ...string) *need {
	return &need{"a " + check.Or(names), func(c *check.Context, def *stream.Inst) bool { return slices.Contains(names, nameOf(c, def)) }}
}

func either(needs ...*need) *need {
	var all []string
	for _, n := range needs {
		all = append(all, n.what)
	}
	return &need{strings.Join(all, ", or "), func(c *check.Context, def *stream.Inst) bool {
		return slices.ContainsFunc(needs, func(n *need) bool { return n.fits(c, def) })
	}}
}

var (
	text              = made(spec.OpString)
	constant          = made(spec.OpConstant)
	none              = described("DebugInfoNone")
	source            = described("DebugSource")
	basicType         = described("DebugTypeBasic")
	inlinedAt         = described("DebugInlinedAt")
	localVariable     = described("DebugLocalVariable")
	expression        = described("DebugExpression")
	scope             = described("DebugCompilationUnit", "DebugFunction", "DebugLexicalBlock", "DebugTypeComposite")
	templateParameter = described("DebugTypeTemplateParameter", "DebugTypeTemplateTemplateParameter")
	typeOrParameter   = either(debugType, templateParameter)
	arrayLength       = either(&need{"an integer constant", isLength}, counter)
	fixedLength       = either(positive, counter)

	anyConstant = &need{"a constant", func(_ *check.Context, def *stream.Inst) bool { return def.IsConstant() }}
	integer     = &need{"an integer", func(c *check.Context, def *stream.Inst) bool { return c.Type(def.Type).IsInt() }}
	word        = &need{"an OpConstant of a 32-bit unsigned integer", func(c *check.Context, def *stream.Inst) bool {
		return def.Opcode == spec.OpConstant && shape.U32.Holds(c.Type(def.Type))
	}}
	specializable = &need{"a constant of a 32-bit unsigned integer", func(c *check.Context, def *stream.Inst) bool {
		return (def.Opcode == spec.OpConstant || def.IsSpecConstant()) && shape.U32.Holds(c.Type(def.Type))
	}}
	positive = &need{"an integer OpConstant above 0", func(c *check.Context, def *stream.Inst) bool {
		value, _ := c.Integer(def.Result)
		return value != 0
	}}
	debugType = &need{"the description of a type", func(c *check.Context, def *stream.Inst) bool {
		name := nameOf(c, def)
		return name == "DebugInfoNone" || strings.HasPrefix(name, "DebugType") && !strings.Contains(name, "TemplateParameter")
	}}
	class = &need{"the DebugTypeComposite of a class or struct", func(c *check.Context, def *stream.Inst) bool {
		const union = 2
		tag, _ := number(c, def, 1)
		return nameOf(c, def) == "DebugTypeComposite" && tag != union
	}}
	counter = &need{"the description of a variable of 32- or 64-bit unsigned type", isCounter}
)

func isLength(c *check.Context, def *stream.Inst) bool {
	return (def.Opcode == spec.OpConstant || def.IsSpecConstant()) && c.Type(def.Type).IsInt()
}

func isCounter(c *check.Context, def *stream.Inst) bool {
	const unsigned = 6 // an encoding
	if name := nameOf(c, def); name != "DebugLocalVariable" && name != "DebugGlobalVariable" {
		return false
	}
	t := c.Def(def.ID(firstOperand + 1))
	bits, _ := c.Integer(t.ID(firstOperand + 1))
	encoding, _ := number(c, t, 2)
	return nameOf(c, t) == "DebugTypeBasic" && encoding == unsigned && (bits == 32 || bits == 64)
}
