package ir

import (
	"iter"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/spec"
)

// An Op is one operation: an instruction, a declaration, or a holder of regions.
type Op struct {
	info       *OpInfo
	prev, next *Op
	block      *Block
	operands   []Use // its own, then the arguments of each edge
	attrs      *Attr
	loc        *Attr
	rest       *opRest
	pos        diag.Pos
	order      uint32 // grows along a block whose order is known
	result     Value  // the first; absent if it has no type
}

// opRest holds what most ops lack.
type opRest struct {
	results []Value // from the second on
	edges   []Edge
	regions []*Region
	scope   *scope
}

// Info returns the kind of op.
func (op *Op) Info() *OpInfo { return op.info }

// SetInfo makes op another kind of op, with the same operands, results and attributes.
func (op *Op) SetInfo(info *OpInfo) { op.info = info }

// Name returns the name of the kind, such as "spirv.FAdd".
func (op *Op) Name() string { return op.info.Name }

// Opcode returns the code of the kind, or 0 for a nil op.
func (op *Op) Opcode() spec.Opcode {
	if op == nil {
		return 0
	}
	return op.info.Opcode
}

// Has reports whether op is not nil and has any of the traits.
func (op *Op) Has(traits Traits) bool { return op != nil && op.info.Traits&traits != 0 }

// Pos returns where in the input op was read.
func (op *Op) Pos() diag.Pos { return op.pos }

// Loc returns the location written for op, or read from OpLine, or nil.
func (op *Op) Loc() *Attr { return op.loc }

// SetLoc sets what Loc returns.
func (op *Op) SetLoc(loc *Attr) { op.loc = loc }

// Attrs returns the dictionary of op's attributes, or nil if it has none.
func (op *Op) Attrs() *Attr { return op.attrs }

// SetAttrs replaces all attributes.
func (op *Op) SetAttrs(dict *Attr) { op.attrs = nonEmpty(dict) }

func nonEmpty(dict *Attr) *Attr {
	if len(dict.Entries()) == 0 {
		return nil
	}
	return dict
}

// Attr returns one attribute, or nil.
func (op *Op) Attr(name string) *Attr { return op.attrs.Get(name) }

// SetAttr sets one attribute, or removes it if value is nil.
func (op *Op) SetAttr(c *Context, name string, value *Attr) {
	op.SetAttrs(c.With(op.attrs, name, value))
}

// NumOperands returns the number of operands, the arguments of edges included.
func (op *Op) NumOperands() int { return len(op.operands) }

// NumOwnOperands returns the number of operands before the arguments of edges.
func (op *Op) NumOwnOperands() int {
	if edges := op.Edges(); len(edges) > 0 {
		return int(edges[0].first)
	}
	return len(op.operands)
}

// Operand returns the value of operand i.
func (op *Op) Operand(i int) *Value { return op.operands[i].value }

// SetOperand changes operand i.
func (op *Op) SetOperand(i int, v *Value) { op.operands[i].Set(v) }

// Operands yields the operands with their indices.
func (op *Op) Operands() iter.Seq2[int, *Value] { return values(op.operands) }

func values(uses []Use) iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range uses {
			if !yield(i, uses[i].value) {
				return
			}
		}
	}
}

// AppendOperands appends the operands to dst.
func (op *Op) AppendOperands(dst []*Value) []*Value {
	for i := range op.operands {
		dst = append(dst, op.operands[i].value)
	}
	return dst
}

// SetOperands replaces the op's own operands and its edges.
func (op *Op) SetOperands(operands []*Value, targets ...Target) {
	op.dropReferences()
	op.connect(make([]Use, countOperands(operands, targets)), make([]Edge, len(targets)), operands, targets)
}

func countOperands(operands []*Value, targets []Target) int {
	count := len(operands)
	for _, target := range targets {
		count += len(target.Args)
	}
	return count
}

func (op *Op) connect(uses []Use, edges []Edge, operands []*Value, targets []Target) {
	op.operands = uses
	for i, v := range operands {
		uses[i].op = op
		uses[i].attach(v)
	}
	if len(targets) == 0 && op.rest == nil {
		return
	}
	next := len(operands)
	op.more().edges = edges
	for i, target := range targets {
		edges[i] = Edge{op: op, first: uint32(next), count: uint32(len(target.Args))}
		edges[i].SetBlock(target.Block)
		for _, v := range target.Args {
			uses[next].op = op
			uses[next].attach(v)
			next++
		}
	}
}

func (op *Op) more() *opRest {
	if op.rest == nil {
		op.rest = new(opRest)
	}
	return op.rest
}

func (op *Op) dropReferences() {
	for i := range op.operands {
		op.operands[i].drop()
	}
	edges := op.Edges()
	for i := range edges {
		edges[i].drop()
	}
}

// NumResults returns the number of results.
func (op *Op) NumResults() int {
	switch {
	case op.result.typ == nil:
		return 0
	case op.rest == nil:
		return 1
	}
	return 1 + len(op.rest.results)
}

// Result returns the first result, or nil if there is none.
func (op *Op) Result() *Value {
	if op.result.typ == nil {
		return nil
	}
	return &op.result
}

// Type returns the type of the first result, or nil if there is none.
func (op *Op) Type() *Type { return op.result.typ }

// ResultAt returns result i.
func (op *Op) ResultAt(i int) *Value {
	if i == 0 {
		return &op.result
	}
	return &op.rest.results[i-1]
}

// Results yields the results with their indices.
func (op *Op) Results() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := range op.NumResults() {
			if !yield(i, op.ResultAt(i)) {
				return
			}
		}
	}
}

// Edges returns the op's references to blocks. Take the address of an element to change it.
func (op *Op) Edges() []Edge {
	if op.rest == nil {
		return nil
	}
	return op.rest.edges
}

// Regions returns the regions of op.
func (op *Op) Regions() []*Region {
	if op.rest == nil {
		return nil
	}
	return op.rest.regions
}

// Region returns the first region, or nil if there is none.
func (op *Op) Region() *Region {
	if regions := op.Regions(); len(regions) > 0 {
		return regions[0]
	}
	return nil
}

// Body returns the first block of the first region, or nil if there is none.
func (op *Op) Body() *Block {
	if region := op.Region(); region != nil {
		return region.first
	}
	return nil
}

// AddRegion gives op a region that has no op yet.
func (op *Op) AddRegion(r *Region) {
	r.op = op
	op.more().regions = append(op.Regions(), r)
}

// Block returns the block that holds op, or nil.
func (op *Op) Block() *Block { return op.block }

// Parent returns the op that holds op, or nil.
func (op *Op) Parent() *Op { return op.block.Parent() }

// Next returns the following op in the block, or nil.
func (op *Op) Next() *Op {
	if op.block == nil {
		return nil
	}
	return op.next
}

// Prev returns the preceding op in the block, or nil.
func (op *Op) Prev() *Op { return op.prev }

// Detach takes op out of its block and leaves it whole, to be inserted elsewhere.
func (op *Op) Detach() {
	b := op.block
	if b == nil {
		return
	}
	if op.prev == nil {
		b.first = op.next
	} else {
		op.prev.next = op.next
	}
	if op.next == nil {
		b.last = op.prev
	} else {
		op.next.prev = op.prev
	}
	op.block, op.prev = nil, nil // next stays, for a loop that was about to come here
}

// Erase removes op and all inside it for good. Its results must be unused.
func (op *Op) Erase() {
	for inner := range op.Walk() {
		inner.dropReferences()
	}
	op.Detach()
}

// SymbolName returns the name of the symbol that op defines, or "".
func (op *Op) SymbolName() string { return op.Attr("sym_name").Text() }

// Symbols returns the ops directly inside op that define symbols; the first of a name wins.
func (op *Op) Symbols() map[string]*Op {
	count := 0
	for range op.Body().Ops() {
		count++
	}
	symbols := make(map[string]*Op, count)
	for inner := range op.Body().Ops() {
		if name := inner.SymbolName(); name != "" && symbols[name] == nil {
			symbols[name] = inner
		}
	}
	return symbols
}
