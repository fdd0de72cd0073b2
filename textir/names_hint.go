package textir

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
)

// A hint is a name that an op proposes for its result, such as cst0_i32.
type hint struct {
	text    string
	visible bool // some value in scope has it
}

// hintCache makes each hint once.
type hintCache struct {
	byText  map[string]*hint
	byAttrs []cachedHint // by the ID of an op's attributes
}

type cachedHint struct {
	info *ir.OpInfo
	typ  *ir.Type
	hint *hint
}

// of returns the hint for the result of an op that is like a constant, or nil.
func (c *hintCache) of(op *ir.Op) *hint {
	if op.Attrs() == nil {
		return nil
	}
	id := op.Attrs().ID()
	if id >= len(c.byAttrs) {
		c.byAttrs = append(c.byAttrs, make([]cachedHint, id+1-len(c.byAttrs))...)
	}
	cached := &c.byAttrs[id]
	if cached.info != op.Info() || cached.typ != op.Type() {
		*cached = cachedHint{op.Info(), op.Type(), c.intern(hintText(op))}
	}
	return cached.hint
}

func (c *hintCache) intern(text string) *hint {
	if text == "" {
		return nil
	}
	if c.byText == nil {
		c.byText = map[string]*hint{}
	}
	text = sanitizeHint(text)
	h := c.byText[text]
	if h == nil {
		h = &hint{text: text}
		c.byText[text] = h
	}
	return h
}

func hintText(op *ir.Op) string {
	value, t := op.Attr("value"), op.Type()
	switch code := op.Opcode(); {
	case code == dialect.OpAddressOf:
		return op.Attr("variable").Text() + "_addr"
	case code == dialect.OpFuncConstant:
		return "f"
	case code != spec.OpConstant && code != dialect.OpArithConstant:
		return ""
	case value.Kind() == ir.AttrInt && t.IsBool():
		return strconv.FormatBool(value.Bits() != 0)
	case code == spec.OpConstant:
		return "cst" + integerHint(value) + typeHint(t)
	case value.Kind() == ir.AttrInt:
		return "c" + integerHint(value) + typeHint(t)
	}
	return "cst"
}

func integerHint(value *ir.Attr) string {
	switch {
	case value.Kind() != ir.AttrInt:
		return ""
	case value.Type().Sign() == ir.Unsigned:
		return strconv.FormatUint(value.Bits(), 10)
	}
	return strconv.FormatInt(value.Int(), 10)
}

func typeHint(t *ir.Type) string {
	scalar := t.Scalar()
	if !scalar.IsScalar() {
		return ""
	}
	name := scalar.String()
	switch {
	case name[0] == '!': // !spirv.float<...> would make a poor name
		return ""
	case t == scalar:
		return "_" + name
	}
	return "_vec_" + strconv.FormatInt(t.Len(), 10) + "x" + name
}

func sanitizeHint(text string) string {
	if !isDigit(text[0]) && !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !lexer.InName(byte(r)) }) {
		return text
	}
	name := make([]byte, 0, len(text)+1)
	if isDigit(text[0]) {
		name = append(name, '_')
	}
	for i := range len(text) {
		switch c := text[i]; {
		case lexer.InName(c):
			name = append(name, c)
		case c == ' ':
			name = append(name, '_')
		case len(name) == 0: // a name that starts with a digit may hold nothing else
			name = fmt.Appendf(name, "_%X", c)
		default:
			name = fmt.Appendf(name, "%X", c)
		}
	}
	return string(name)
}
