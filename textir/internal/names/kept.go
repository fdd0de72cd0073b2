package names

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// An unnamed argument or block is written as one of these and a number.
const (
	ArgumentPrefix = "arg"
	LabelPrefix    = "bb"
)

// AreKept reports whether names count inside op, given whether they do around it.
func AreKept(op *ir.Op, around bool) bool {
	if op.Opcode() == opdef.OpModule {
		return op.Attr(opdef.KeepNames) != nil
	}
	return around
}

// CanBeNamed reports whether the result of op is that of an instruction in a function.
func CanBeNamed(op *ir.Op) bool {
	code := op.Opcode()
	return op.NumResults() == 1 && !op.Has(ir.ConstantLike) && code != opdef.OpSelection && code != opdef.OpLoop
}

// keptNames spells the names that the values and blocks of one function have in a binary.
type keptNames struct {
	values, blocks UseCounts
	labels         map[*ir.Block]spelledName
}

type UseCounts map[string]int32

// Repeat counts a use of a name, and returns how many came before.
func (c *UseCounts) Repeat(name string) int32 {
	if *c == nil {
		*c = UseCounts{}
	}
	(*c)[name]++
	return (*c)[name] - 1
}

func (k *keptNames) valueName(name string) spelledName {
	return spelledName{text: name, quoted: needsQuotes(name, ArgumentPrefix), repeat: k.values.Repeat(name)}
}

func (k *keptNames) addLabel(b *ir.Block) {
	if k.labels == nil {
		k.labels = map[*ir.Block]spelledName{}
	}
	k.labels[b] = spelledName{text: b.Name, quoted: needsQuotes(b.Name, LabelPrefix), repeat: k.blocks.Repeat(b.Name)}
}

func needsQuotes(name, unnamedPrefix string) bool {
	for i := range len(name) {
		if name[i] == '$' || !lexer.InName(name[i]) {
			return true
		}
	}
	return scan.IsDigit(name[0]) || isNumbered(name, unnamedPrefix)
}

// isNumbered reports whether name is prefix and then digits.
func isNumbered(name, prefix string) bool {
	digits, found := strings.CutPrefix(name, prefix)
	for i := 0; found && i < len(digits); i++ {
		found = scan.IsDigit(digits[i])
	}
	return found && digits != ""
}

// Kept is the reverse of the above: it returns the name that a %value or a ^label stands for.
func Kept(written, unnamedPrefix string) string {
	name := written[1:]
	if hash := strings.LastIndexByte(name, '#'); hash > 0 && isNumbered(name[hash:], "#") { // a label of compact text
		return ""
	}
	if dollar := strings.LastIndexByte(name, '$'); dollar > 0 && isNumbered(name[dollar:], "$") {
		name = name[:dollar]
	}
	switch {
	case name[0] == '"':
		return lexer.Unquote(name)
	case scan.IsDigit(name[0]), isNumbered(name, unnamedPrefix):
		return ""
	}
	return name
}

// Forget removes the names of all values and blocks inside module.
func Forget(module *ir.Op) {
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
