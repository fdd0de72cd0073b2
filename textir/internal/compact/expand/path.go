package expand

import (
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/grammar"
)

// path lowers the steps of n: one access chain from a pointer, or one extraction from a
// composite and one shuffle for each swizzle.
func (e *Expander) path(base operand, n node) operand {
	if base.isLiteral() {
		e.lower(&base, compact.Siblings{})
	}
	if base.typ.Kind() == ir.TypePointer {
		return e.chain(base, n)
	}
	indices, t := make([]uint32, 0, 8), base.typ
	for i, written := range n.Steps {
		step, after := e.token(n.level, written), suffix{}
		if i == len(n.Steps)-1 {
			after = e.suffixOf(n)
		}
		if t.Kind() == ir.TypeVector && len(step.text) > 1 {
			base = e.shuffle(e.extract(base, indices, suffix{}), step, after)
			indices, t = indices[:0], base.typ
			continue
		}
		index := e.fixedIndex(t, step)
		indices, t = append(indices, index), e.enter(t, step, int64(index))
	}
	return e.extract(base, indices, e.suffixOf(n))
}

func (e *Expander) fixedIndex(t *ir.Type, step *token) uint32 {
	if step.piece == grammar.PieceMember {
		return e.member(t, step)
	}
	n := e.only(e.inside(step), step)
	if e.head(n).piece != grammar.PieceLiteral {
		e.failAt(e.head(n), "the index into a value must be a number; index a pointer instead, or use VectorExtractDynamic")
	}
	return uint32(e.number(n, e.i32).Bits())
}

func (e *Expander) extract(base operand, indices []uint32, after suffix) operand {
	if len(indices) == 0 {
		return base
	}
	d := e.begin("CompositeExtract", base.at)
	e.operands = append(e.operands, base)
	d.set("indices", e.listOf(indices))
	return made(base.at, e.finish(&d, after, true).Result())
}

func (e *Expander) shuffle(base operand, step *token, after suffix) operand {
	components := make([]uint32, 0, 8)
	for i := range len(step.text) {
		components = append(components, e.component(base.typ, step, i))
	}
	d, vector := e.begin("VectorShuffle", base.at), made(base.at, e.valueOf(base, compact.Siblings{}))
	e.operands = append(e.operands, vector, vector)
	d.set("components", e.listOf(components))
	return made(base.at, e.finish(&d, after, true).Result())
}

func (e *Expander) chain(base operand, n node) operand {
	d, t := e.begin("AccessChain", base.at), base.typ.Elem()
	e.operands = append(e.operands, base)
	for _, written := range n.Steps {
		step := e.token(n.level, written)
		index := e.chainIndex(t, step)
		if t.Kind() == ir.TypeStruct && index.constant.Kind() != ir.AttrInt {
			e.failAt(index.at, "a member of '%s' is chosen by its name or a number", t)
		}
		e.operands, t = append(e.operands, index), e.enter(t, step, index.constant.Int())
	}
	return made(base.at, e.finish(&d, e.suffixOf(n), true).Result())
}

func (e *Expander) chainIndex(t *ir.Type, step *token) operand {
	if step.piece == grammar.PieceBrackets {
		index := e.expression(e.only(e.inside(step), step))
		if index.isLiteral() {
			e.lower(&index, compact.Siblings{})
		}
		return index
	}
	typ := e.module.Defaults.Integer
	if t.Kind() == ir.TypeVector {
		typ = e.module.Defaults.Component
	}
	return operand{at: step, typ: typ, constant: e.Ctx.NumberAttr(typ, uint64(e.member(t, step)))}
}

func (e *Expander) enter(t *ir.Type, step *token, index int64) *ir.Type {
	part := compact.Part(t, index)
	if part == nil {
		e.failAt(step, "'%s' has no such part", t)
	}
	return part
}

func (e *Expander) member(t *ir.Type, step *token) uint32 {
	if t.Kind() == ir.TypeVector {
		if len(step.text) > 1 {
			e.failAt(step, "a pointer leads to one component only; swizzle the value, as in Load(...).%.20s", step.text)
		}
		return e.component(t, step, 0)
	}
	index := e.members.Find(t, step.text)
	if index < 0 {
		e.failAt(step, "there is no member '%.100s' in '%s'%s", step.text, t, suggest.Hint(step.text, func(yield func(string) bool) {
			for _, member := range t.Members() {
				if !yield(member.Name) {
					return
				}
			}
		}))
	}
	return uint32(index)
}

func (e *Expander) component(vector *ir.Type, step *token, i int) uint32 {
	index := compact.Component(step.text[i])
	if index < 0 || int64(index) >= vector.Len() {
		e.failAt(step, "'%s' has no component '%c': they are called x, y, z and w, or r, g, b and a", vector, step.text[i])
	}
	return uint32(index)
}
