package normalize

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/substitute"
)

// A node is an op at module scope, a type or an attribute.
type node struct {
	op *ir.Op
	// outline is its content short of what other ops and the members of structs hold. It is
	// known from the start, and has no cycles to depend on.
	outline hash
	content hash // of an op: what it says, with the outlines of what it refers to
	hash    hash // what it says itself; refine adds all that is around it
	around  hash // what one round of refine has gathered
	refs    []*node
	listed  []*node // the interface of an entry point, which has no order
	number  int     // from 1, in the order of discovery
	place   int     // from 1, of an op in the new order
	isUsed  bool
}

// A web holds what refers to what in one module.
type web struct {
	ctx     *ir.Context
	nodes   []*node
	globals []*node
	structs []*ir.Type
	symbols map[string]*node
	types   map[*ir.Type]*node
	attrs   map[*ir.Attr]*node

	// These hold for one op of the module at a time.
	seen        ir.BlockTable[bool]
	blockPlaces ir.BlockTable[hash]
	valuePlaces ir.ValueTable[hash]
}

func newWeb(ctx *ir.Context, module *ir.Op) *web {
	w := &web{ctx: ctx, symbols: map[string]*node{}, types: map[*ir.Type]*node{}, attrs: map[*ir.Attr]*node{}}
	for op := range module.Body().Ops() {
		n := w.add(hash(0).withText(op.Name()).withText(opdef.DebugName(op)))
		n.op = op
		w.globals = append(w.globals, n)
		if name := op.SymbolName(); name != "" {
			w.symbols[name] = n
		}
	}
	return w
}

func (w *web) add(own hash) *node {
	n := &node{outline: own, hash: own}
	w.nodes = append(w.nodes, n)
	return n
}

// holds adds a reference, if part is not nil.
func (n *node) holds(part *node) {
	n.hash = n.hash.withFlag(part != nil)
	if part != nil {
		n.refs, n.outline = append(n.refs, part), n.outline.with(part.outline)
	}
}

func (n *node) outlineOrZero() hash {
	if n == nil {
		return 0
	}
	return n.outline
}

func (w *web) attr(a *ir.Attr) *node {
	if n := w.attrs[a]; n != nil || a == nil {
		return n
	}
	if symbol := w.symbols[a.Text()]; a.Kind() == ir.AttrSymbol && symbol != nil {
		return symbol
	}
	own := hash(a.Kind()).withNumbers(int64(a.EnumKind()), int64(a.Bits())).withText(a.Text())
	if a.Kind() == ir.AttrInt && a.Type().Width() > 64 {
		own = own.withText(a.String())
	}
	for _, entry := range a.Entries() {
		own = own.withText(entry.Name)
	}
	n := w.add(own)
	n.holds(w.typ(a.Type()))
	for _, elem := range a.Elems() {
		n.holds(w.attr(elem))
	}
	for _, entry := range a.Entries() {
		n.holds(w.attr(entry.Value))
	}
	w.attrs[a] = n
	return n
}

func (w *web) typ(t *ir.Type) *node {
	if n := w.types[t]; n != nil || t == nil {
		return n
	}
	s := t.Spec()
	n := w.add(hashOfType(&s))
	if s.Kind == ir.TypeStruct {
		w.structs = append(w.structs, t) // its members may lead back here, so they wait
	} else {
		w.addParts(n, t)
	}
	w.types[t] = n
	return n
}

// addMembers completes the structs so far, and those that they bring in.
func (w *web) addMembers() {
	for i := 0; i < len(w.structs); i++ {
		n := w.types[w.structs[i]]
		outline := n.outline
		w.addParts(n, w.structs[i])
		n.outline = outline
	}
}

func (w *web) addParts(n *node, t *ir.Type) {
	s := t.Spec()
	for part := range t.Parts() {
		n.holds(w.typ(part))
	}
	for _, size := range substitute.Sizes(&s) {
		n.holds(w.symbols[size.Symbol])
	}
	args := slices.Clone(s.Params)
	for _, decorations := range decorationsOf(&s) {
		for _, decoration := range decorations {
			args = append(args, decoration.Args...)
		}
	}
	for _, arg := range args {
		n.holds(w.attr(arg))
	}
}

func decorationsOf(s *ir.TypeSpec) [][]ir.Decoration {
	lists := [][]ir.Decoration{s.Decorations}
	for _, member := range s.Members {
		lists = append(lists, member.Decorations)
	}
	return lists
}

// hashOfType leaves out the parts, the symbols and the number.
func hashOfType(s *ir.TypeSpec) hash {
	image := s.Image
	h := hash(s.Kind).withText(s.Name).withFlag(s.Encoded).withFlag(image.HasAccess).withNumbers(s.Shape...).
		withNumbers(int64(s.Sign), int64(s.Width), int64(s.Encoding), int64(s.Storage), int64(s.Stride), int64(s.Opcode),
			int64(len(s.Inputs)), int64(image.Dim), int64(image.Depth), int64(image.Arrayed), int64(image.Multisampled),
			int64(image.Sampled), int64(image.Format), int64(image.Access))
	for _, size := range substitute.Sizes(s) {
		h = h.withNumbers(size.N)
	}
	for _, member := range s.Members {
		h = h.withText(member.Name).withFlag(member.HasOffset).with(hash(member.Offset))
	}
	for _, decorations := range decorationsOf(s) {
		h = h.with(hash(len(decorations)))
		for _, decoration := range decorations {
			h = h.with(hash(decoration.Kind))
		}
	}
	return h
}

// outlineOfOp sums up an op inside a function without its operands.
func (w *web) outlineOfOp(op *ir.Op) hash {
	h := hash(op.NumOperands()).withText(op.Name()).with(w.attr(op.Attrs()).outlineOrZero())
	if op.NumResults() == 1 {
		h = h.with(w.outlineOfValue(op.Result()))
	}
	return h
}

func (w *web) outlineOfValue(v *ir.Value) hash {
	return w.typ(v.Type()).outline.withText(v.Name()).with(w.attr(v.Attrs()).outlineOrZero())
}
