package names

import (
	"fmt"
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/scan"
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
	speller ir.Speller
	scratch []byte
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
		c.scratch = c.appendHint(c.scratch[:0], op)
		*cached = cachedHint{op.Info(), op.Type(), c.intern(c.scratch)}
	}
	return cached.hint
}

func (c *hintCache) intern(text []byte) *hint {
	if len(text) == 0 {
		return nil
	}
	h := c.byText[string(text)]
	if h == nil {
		if c.byText == nil {
			c.byText = map[string]*hint{}
		}
		h = &hint{text: string(text)}
		c.byText[h.text] = h
	}
	return h
}

func (c *hintCache) appendHint(dst []byte, op *ir.Op) []byte {
	value, t := op.Attr("value"), op.Type()
	switch code := op.Opcode(); {
	case code == opdef.OpAddressOf:
		return appendSanitized(dst, op.Attr("variable").Text()+"_addr")
	case code == opdef.OpFuncConstant:
		return append(dst, 'f')
	case code != spec.OpConstant && code != opdef.OpArithConstant:
		return dst
	case value.Kind() == ir.AttrInt && t.IsBool():
		return strconv.AppendBool(dst, value.Bits() != 0)
	case code == spec.OpConstant:
		return c.appendType(appendInteger(append(dst, "cst"...), value), t)
	case value.Kind() == ir.AttrInt && t.Width() > 64:
		return c.appendType(c.speller.AppendValue(append(dst, 'c'), value), t)
	case value.Kind() == ir.AttrInt:
		return c.appendType(appendInteger(append(dst, 'c'), value), t)
	}
	return append(dst, "cst"...)
}

func appendInteger(dst []byte, value *ir.Attr) []byte {
	switch {
	case value.Kind() != ir.AttrInt:
		return dst
	case value.Type().Sign() == ir.Unsigned:
		return strconv.AppendUint(dst, value.Bits(), 10)
	}
	return strconv.AppendInt(dst, value.Int(), 10)
}

func (c *hintCache) appendType(dst []byte, t *ir.Type) []byte {
	scalar := t.Scalar()
	if !scalar.IsScalar() {
		return dst
	}
	prefixed := append(dst, '_')
	if t != scalar {
		prefixed = append(strconv.AppendInt(append(prefixed, "vec_"...), t.Len(), 10), 'x')
	}
	if whole := c.speller.AppendType(prefixed, scalar); whole[len(prefixed)] != '!' { // !spirv.float<...> would make a poor name
		return whole
	}
	return dst
}

// appendSanitized makes a name of any text. name must be empty.
func appendSanitized(name []byte, text string) []byte {
	if scan.IsDigit(text[0]) {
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
	return name
}
