package memory

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Tables handles the variables that only ever get one value, and are there to be indexed. A constant
// becomes the initializer, which equal tables share. A copy of memory that no longer changes is read from there.
func Tables(job *frame.Job) error {
	m := newModule(job)
	m.localize(func(_ []*ir.Value, u *alias.Uses) bool {
		return slices.ContainsFunc(u.Accesses, func(op *ir.Op) bool { return isAggregate(op.Type()) })
	})
	return m.eachFunction(job, func(e *editor) {
		t, variables := tables{editor: e}, e.variables()
		for _, variable := range variables {
			if t.uses.Collect(variable.Result()) {
				t.expandCopies(&t.uses, variable)
			}
		}
		for _, variable := range variables {
			t.try(variable)
		}
		if len(t.copies) > 0 {
			t.analyze()
		}
		// From the first copy of a chain on, so that each use moves once.
		slices.SortStableFunc(t.copies, func(a, b *ir.Op) int { return t.times.Get(a) - t.times.Get(b) })
		for _, store := range t.copies {
			t.readInPlace(store.Operand(0).Op(), store)
		}
	})
}

type tables struct {
	*editor
	uses   alias.Uses
	graph  *cfg.Graph
	places *alias.Places
	shared map[table]*ir.Value
	copies []*ir.Op // the stores that are the only ones to their variables

	times      ir.OpTable[int]   // in reverse post-order
	lastWrites map[*ir.Value]int // by variable
}

// A table has the attributes of a variable and of its initializer.
type table struct {
	t                  *ir.Type
	variable, constant *ir.Attr
}

func (t *tables) try(variable *ir.Op) {
	pointer := variable.Result()
	if !t.uses.Collect(pointer) {
		return
	}
	var value *ir.Value
	if variable.NumOperands() > 0 {
		value = variable.Operand(0)
	}
	var stores []*ir.Op
	for _, op := range t.uses.Accesses {
		if op.Opcode() != spec.OpStore {
			continue
		}
		if op.Operand(0) != pointer || value != nil && value != op.Operand(1) && !isSameConstant(value.Op(), op.Operand(1).Op()) {
			return
		}
		value, stores = op.Operand(1), append(stores, op)
	}
	switch {
	case value == nil:
	case value.Op().Opcode() == spec.OpConstant && value.Op().Attr("value").Kind() != ir.AttrUndef:
		eraseAll(stores)
		eraseAll(lifetimes(&t.uses))
		edit.Hoist(value.Op())
		t.readFixedEntries(value)
		t.initialize(variable, value.Op())
	case len(stores) == 1:
		t.copies = append(t.copies, stores[0])
	}
}

// lifetimes returns the notes that make a variable's value undefined.
func lifetimes(u *alias.Uses) []*ir.Op {
	return slices.DeleteFunc(slices.Clone(u.Notes), func(op *ir.Op) bool { return op.Opcode() == spec.OpExtInst })
}

func isSameConstant(a, b *ir.Op) bool {
	return a.Opcode() == spec.OpConstant && b.Opcode() == spec.OpConstant && a.Attrs() == b.Attrs()
}

// readFixedEntries takes from a table's constant what is loaded at constant indices. Splitting
// would do it too, but not for a long table, nor for one that is also indexed at run time.
func (t *tables) readFixedEntries(constant *ir.Value) {
	for _, load := range t.uses.Accesses {
		if load.Opcode() != spec.OpLoad || load.Attrs() != t.inherited(load) {
			continue
		}
		if path := t.AppendPath(nil, load.Operand(0)); len(path) > 0 && !slices.Contains(path, alias.Unknown) {
			t.At(load)
			edit.ReplaceRead(&t.Builder, load, t.extract(constant, path, nil), load.Attrs())
		}
	}
}

func (t *tables) initialize(variable, constant *ir.Op) {
	key := table{variable.Type(), variable.Attrs(), constant.Attrs()}
	if equal := t.shared[key]; equal != nil {
		variable.Result().ReplaceUsesWith(equal)
		variable.Erase()
		return
	}
	if t.shared == nil {
		t.shared = map[table]*ir.Value{}
	}
	t.shared[key] = variable.Result()
	variable.SetOperands([]*ir.Value{constant.Result()})
}

// readInPlace makes the loads from a variable read the memory that its one store copies.
func (t *tables) readInPlace(variable, store *ir.Op) {
	t.uses.Collect(variable.Result())
	load := store.Operand(1).Op()
	for load.Opcode() == spec.OpCopyLogical && t.graph.Reachable(load.Block()) {
		load = load.Operand(0).Op()
	}
	if load.Opcode() != spec.OpLoad || load.Attrs() != t.inherited(load) || !t.graph.Reachable(store.Block()) {
		return
	}
	source := load.Operand(0)
	root, place := alias.Root(source), t.places.Of(source)
	// Only a fixed place is the same wherever the variable is read. Inputs and push constants do not take every index.
	if !place.IsFixed() || t.places.Stays(source) ||
		!(place.ReadOnly && place.Storage == spec.StorageClassUniform || place.Sealed && root != variable.Result() && t.isFinal(root, load)) ||
		slices.ContainsFunc(t.uses.Accesses, func(op *ir.Op) bool {
			return load.Type() != variable.Type().Elem() && isAggregate(op.Type()) // which has another layout there
		}) {
		return
	}
	eraseAll(t.uses.Notes)
	store.Erase()
	t.At(variable)
	if !place.Sealed {
		root = t.Clone(root.Op()).Result()
	}
	operands := []*ir.Value{root}
	for _, index := range place.Path {
		operands = append(operands, t.constant(t.ctx.I32(), t.ctx.I32Attr(index)))
	}
	for use := range variable.Result().Uses() {
		switch user := use.Op(); {
		case alias.Derives(user) && user.NumOperands() > 1:
			user.SetOperands(slices.Concat(operands, user.AppendOperands(nil)[1:]))
		case len(operands) == 1:
			use.Set(operands[0])
		default:
			t.At(user)
			use.Set(t.create(spec.OpAccessChain, source.Type(), nil, operands...))
		}
	}
	for _, op := range t.uses.Pointers {
		pointee := op.Operand(0).Type().Elem()
		for i := 1; i < op.NumOperands(); i++ {
			pointee = pointee.At(max(t.Index(pointee, op.Operand(i)), 0))
		}
		op.Result().SetType(t.ctx.Pointer(pointee, place.Storage))
	}
	variable.Erase()
}

// isFinal reports whether nothing is stored to a sealed variable once a load has run.
func (t *tables) isFinal(variable *ir.Value, load *ir.Op) bool {
	last, known := t.lastWrites[variable]
	if !known {
		var u alias.Uses
		u.Collect(variable)
		for _, op := range slices.Concat(u.Accesses, u.Copies, lifetimes(&u)) {
			if op.Opcode() != spec.OpLoad {
				last = max(last, t.times.Get(op))
			}
		}
		t.lastWrites[variable] = last
	}
	return last < t.times.Get(load) && !t.graph.InCycle(load.Block())
}

func (t *tables) analyze() {
	t.graph, t.places, t.lastWrites = cfg.New(t.function), t.PlacesIn(t.function), map[*ir.Value]int{}
	t.times.Reset(t.function)
	now := 0
	for _, block := range t.graph.Order() {
		for op := range block.Ops() {
			now++
			t.times.Set(op, now)
		}
	}
}
