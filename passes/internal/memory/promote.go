package memory

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Promote turns variables into values and phis. An access to a part becomes an extract or an insert.
func Promote(job *frame.Job) error {
	m := newModule(job)
	m.localize(func(_ []*ir.Value, u *alias.Uses) bool { return m.hasValuePaths(u) })
	return m.eachFunction(job, func(e *editor) {
		e.gatherVariables()
		p := promoter{editor: e}
		if !p.findSlots() {
			return
		}
		p.order()
		for i := range p.slots {
			p.resolve(&p.slots[i])
		}
		p.rewrite()
	})
}

// hasValuePaths reports whether each index can be one of an extract or an insert:
// it is a constant, or picks the component of a vector.
func (m *module) hasValuePaths(u *alias.Uses) bool {
	for _, op := range u.Pointers {
		t := op.Operand(0).Type().Elem()
		for i := 1; i < op.NumOperands(); i++ {
			index := m.Index(t, op.Operand(i))
			if index == alias.Unknown && t.Kind() != ir.TypeVector {
				return false
			}
			t = t.At(max(index, 0))
		}
	}
	return true
}

// A slot is a variable that can be promoted.
type slot struct {
	variable  *ir.Op
	accesses  []*access // in the preorder of the dominator tree, then those that never run
	leftovers []*ir.Op  // to erase with the variable
	// declarations are the first and the latest DebugDeclare that rewriting has met. They differ
	// where the variable is also the parameter of an inlined function.
	declarations []*ir.Op
	undefined    *ir.Value
	stays        bool
}

// An access is a load, a store or a DebugDeclare.
type access struct {
	op      *ir.Op
	slot    *slot
	reached *definition // what the variable holds before; nil if nothing was stored
}

type promoter struct {
	*editor
	slots    []slot
	slotOf   ir.OpTable[*slot] // of an access
	count    int
	accesses []access // of all slots, in their order
	reaching
	phiable map[*ir.Type]bool
	path    []int64
}

func (p *promoter) findSlots() bool {
	variables := p.variables()
	p.slots = make([]slot, 0, len(variables))
	p.slotOf.Reset(p.function)
	var u alias.Uses
	for _, variable := range variables {
		if !u.Collect(variable.Result()) || !p.hasValuePaths(&u) {
			continue
		}
		p.expandCopies(&u, variable)
		p.slots = append(p.slots, slot{variable: variable, leftovers: slices.Concat(u.Notes, u.Pointers)})
		s := &p.slots[len(p.slots)-1]
		for _, note := range u.Notes {
			if declares(note, variable) {
				u.Accesses = append(u.Accesses, note)
			}
		}
		for _, op := range u.Accesses {
			p.slotOf.Set(op, s)
		}
		s.accesses = make([]*access, 0, len(u.Accesses))
		p.count += len(u.Accesses)
	}
	return len(p.slots) > 0
}

// order lists the accesses so that each comes after those that dominate it.
func (p *promoter) order() {
	p.reaching.start(p.function, cfg.New(p.function))
	p.accesses = make([]access, 0, p.count)
	add := func(block *ir.Block) {
		for op := block.First(); op != nil; op = op.Next() {
			if s := p.slotOf.Get(op); s != nil {
				p.accesses = append(p.accesses, access{op: op, slot: s})
				s.accesses = append(s.accesses, &p.accesses[len(p.accesses)-1])
			}
		}
	}
	for _, block := range p.dominators.Preorder() {
		add(block)
	}
	for _, block := range p.graph.Blocks() {
		if !p.graph.Reachable(block) {
			add(block)
		}
	}
}

// resolve finds what each access of a slot sees, and makes the phis that are needed.
func (p *promoter) resolve(s *slot) {
	p.reaching.find(s)
	if !p.mayBePhi(s.variable.Type().Elem()) && slices.ContainsFunc(s.accesses, func(a *access) bool {
		return a.readsBefore() && (a.reached == nil || a.reached.store == nil)
	}) {
		s.stays = true
		return
	}
	for _, phi := range p.reaching.neededPhis(s) {
		phi.value = phi.block.AddArg(s.variable.Type().Elem(), s.variable.Pos())
		phi.value.SetName(s.variable.Result().Name())
		phi.value.SetAttrs(p.inherited(s.variable))
	}
}

// readsBefore reports whether an access needs what the variable held.
func (a *access) readsBefore() bool {
	return a.op.Opcode() == spec.OpLoad || a.op.Opcode() == spec.OpStore && a.op.Operand(0).Type().Elem() != a.slot.variable.Type().Elem()
}

// mayBePhi reports whether a value of type t may be chosen at run time, or be undefined.
// Images, other handles and logical pointers may not.
func (p *promoter) mayBePhi(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeArray:
		return p.mayBePhi(t.Elem())
	case ir.TypeStruct:
		may, known := p.phiable[t]
		if !known {
			may = !slices.ContainsFunc(t.Members(), func(m ir.Member) bool { return !p.mayBePhi(m.Type) })
			if p.phiable == nil {
				p.phiable = map[*ir.Type]bool{}
			}
			p.phiable[t] = may
		}
		return may
	}
	return p.allowed().Chooses(t)
}

func (p *promoter) rewrite() {
	movedHandles := false
	for i := range p.accesses {
		a := &p.accesses[i]
		switch s := a.slot; {
		case s.stays:
		case a.op.Opcode() == spec.OpLoad:
			movedHandles = movedHandles || walk.StaysInBlock(a.op.Type())
			p.rewriteLoad(a)
		case a.op.Opcode() == spec.OpStore:
			p.rewriteStore(a)
		default:
			if len(s.declarations) == 0 || s.declarations[0].Attrs() != a.op.Attrs() {
				s.declarations = append(s.declarations[:min(len(s.declarations), 1)], a.op)
			}
			if v := a.reached.current(); v != nil {
				p.At(a.op)
				p.describeValue(a.op, v)
			}
		}
	}
	p.connectPhis()
	for _, a := range p.accesses {
		if !a.slot.stays && a.op.Opcode() == spec.OpStore {
			a.op.Erase()
		}
	}
	for i := range p.slots {
		if s := &p.slots[i]; !s.stays {
			eraseAll(s.leftovers)
			s.variable.Erase()
		}
	}
	if movedHandles {
		edit.RepeatHandles(&p.Builder, p.function)
	}
}

func (p *promoter) valueOf(s *slot, d *definition) *ir.Value {
	if d != nil {
		return d.current()
	}
	if s.undefined == nil {
		s.undefined = edit.Undef(&p.Builder, p.function, s.variable.Type().Elem())
	}
	return s.undefined
}

// pathOf returns the constant indices of a pointer, and the index of a component after them, or nil.
func (p *promoter) pathOf(pointer *ir.Value) (path []int64, component *ir.Value) {
	p.path = p.AppendPath(p.path[:0], pointer)
	last := len(p.path) - 1
	if last < 0 || p.path[last] != alias.Unknown {
		return p.path, nil
	}
	chain := pointer.Op()
	for chain.NumOperands() == 1 {
		chain = chain.Operand(0).Op()
	}
	return p.path[:last], chain.Operand(chain.NumOperands() - 1)
}

func (p *promoter) rewriteLoad(a *access) {
	v, decorations := p.valueOf(a.slot, a.reached), p.inherited(a.op, a.slot.variable)
	p.At(a.op)
	path, component := p.pathOf(a.op.Operand(0))
	v = p.extract(v, path, decorations)
	if component != nil {
		v = p.create(spec.OpVectorExtractDynamic, a.op.Type(), decorations, v, component)
	}
	edit.ReplaceRead(&p.Builder, a.op, v, decorations)
}

// rewriteStore leaves the whole new value of the variable as the operand of the store.
func (p *promoter) rewriteStore(a *access) {
	s, v := a.slot, a.op.Operand(1)
	if a.readsBefore() {
		old, decorations := p.valueOf(s, a.reached), p.inherited(s.variable)
		p.At(a.op)
		path, component := p.pathOf(a.op.Operand(0))
		if component != nil {
			vector := p.extract(old, path, decorations)
			v = p.create(spec.OpVectorInsertDynamic, vector.Type(), decorations, vector, v, component)
		}
		if len(path) > 0 {
			v = p.create(spec.OpCompositeInsert, old.Type(), edit.WithIndices(p.ctx, decorations, path...), v, old)
		}
		a.op.SetOperand(1, v)
	}
	edit.OfferName(v, s.variable.Result().Name())
	for _, declaration := range s.declarations {
		p.At(a.op)
		p.describeValue(declaration, v)
	}
}

func (p *promoter) connectPhis() {
	var blocks []*ir.Block
	var phiOf ir.ValueTable[*definition]
	phiOf.Reset(p.function)
	for _, phi := range p.phis {
		phiOf.Set(phi.value, phi)
		if args := phi.block.Args(); phi.value == args[len(args)-1] {
			blocks = append(blocks, phi.block)
		}
		for _, declaration := range phi.slot.declarations {
			if p.dominators.Dominates(declaration.Block(), phi.block) {
				p.At(edit.Start(phi.block))
				p.describeValue(declaration, phi.value)
			}
		}
	}
	edit.CompleteEdges(blocks, func(from *ir.Block, arg *ir.Value) *ir.Value {
		phi := phiOf.Get(arg)
		return p.valueOf(phi.slot, p.atEnd(phi.timeline, from))
	})
}
