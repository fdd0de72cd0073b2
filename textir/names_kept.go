package textir

import (
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
)

// An unnamed argument or block is written as one of these and a number.
const (
	argumentPrefix = "arg"
	labelPrefix    = "bb"
)

// keepsNames reports whether names count inside op, given whether they do around it.
func keepsNames(op *ir.Op, around bool) bool {
	if op.Opcode() == dialect.OpModule {
		return op.Attr(opdef.KeepNames) != nil
	}
	return around
}

// canBeNamed reports whether the result of op is that of an instruction in a function.
func canBeNamed(op *ir.Op) bool {
	code := op.Opcode()
	return op.NumResults() == 1 && !op.Has(ir.ConstantLike) && code != dialect.OpSelection && code != dialect.OpLoop
}

// keptNames spells the names that the values and blocks of one function have in a binary.
type keptNames struct {
	values, blocks useCounts
	labels         map[*ir.Block]spelledName
}

type useCounts map[string]int32

// repeat counts a use of a name, and returns how many came before.
func (c *useCounts) repeat(name string) int32 {
	if *c == nil {
		*c = useCounts{}
	}
	(*c)[name]++
	return (*c)[name] - 1
}

func (k *keptNames) valueName(name string) spelledName {
	return spelledName{text: name, quoted: needsQuotes(name, argumentPrefix), repeat: k.values.repeat(name)}
}

func (k *keptNames) addLabel(b *ir.Block) {
	if k.labels == nil {
		k.labels = map[*ir.Block]spelledName{}
	}
	k.labels[b] = spelledName{text: b.Name, quoted: needsQuotes(b.Name, labelPrefix), repeat: k.blocks.repeat(b.Name)}
}

func needsQuotes(name, unnamedPrefix string) bool {
	for i := range len(name) {
		if name[i] == '$' || !lexer.InName(name[i]) {
			return true
		}
	}
	return isDigit(name[0]) || isNumbered(name, unnamedPrefix)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }

// isNumbered reports whether name is prefix and then digits.
func isNumbered(name, prefix string) bool {
	digits, found := strings.CutPrefix(name, prefix)
	for i := 0; found && i < len(digits); i++ {
		found = isDigit(digits[i])
	}
	return found && digits != ""
}

// keptName is the reverse of the above: it returns the name that a %value or a ^label stands for.
func keptName(written, unnamedPrefix string) string {
	name := written[1:]
	if dollar := strings.LastIndexByte(name, '$'); dollar > 0 && isNumbered(name[dollar:], "$") {
		name = name[:dollar]
	}
	switch {
	case name[0] == '"':
		return lexer.Unquote(name)
	case isDigit(name[0]), isNumbered(name, unnamedPrefix):
		return ""
	}
	return name
}

// forgetNames removes the names of all values and blocks inside module.
func forgetNames(module *ir.Op) {
	for op := range module.Walk() {
		if result := op.Result(); result != nil {
			result.SetName("")
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				block.Name = ""
				for _, arg := range block.Args() {
					arg.SetName("")
				}
			}
		}
	}
}
