package ir

// A ValueTable holds a T for each value of one function, which is zero until it is set. Any
// number of tables may be in use at once, and they hold while ops are made, moved and cloned.
//
// Tables are slices by dense id. A value gets its id when it is first stored in any of them,
// and ids count within the nearest Isolated op, or else the root. So different functions
// may be worked on at the same time, but a table must not store another function's values.
type ValueTable[T any] struct{ table table[Value, T] }

// Reset empties t, and makes it a table for the function that is op or lies around it.
// It must precede any Set or At. Filling t again takes time by the size of the function.
func (t *ValueTable[T]) Reset(op *Op) { t.table.reset(&op.scope().values) }

// Get returns the entry of v. It changes nothing.
func (t *ValueTable[T]) Get(v *Value) T { return t.table.get(v, v.id) }

// Set changes the entry of v.
func (t *ValueTable[T]) Set(v *Value, entry T) { *t.table.at(v, &v.id) = entry }

// At returns the address of the entry of v, which holds until t stores another value.
func (t *ValueTable[T]) At(v *Value) *T { return t.table.at(v, &v.id) }

// An OpTable is a [ValueTable] for the ops inside a function, with or without results.
type OpTable[T any] struct{ table table[Value, T] }

// Reset is like [ValueTable.Reset].
func (t *OpTable[T]) Reset(op *Op) { t.table.reset(&op.scope().values) }

// Get is like [ValueTable.Get].
func (t *OpTable[T]) Get(op *Op) T { return t.table.get(&op.result, op.result.id) }

// Set is like [ValueTable.Set].
func (t *OpTable[T]) Set(op *Op, entry T) { *t.At(op) = entry }

// At is like [ValueTable.At].
func (t *OpTable[T]) At(op *Op) *T { return t.table.at(&op.result, &op.result.id) }

// A BlockTable is a [ValueTable] for the blocks of a function, however deep they lie.
type BlockTable[T any] struct{ table table[Block, T] }

// Reset is like [ValueTable.Reset].
func (t *BlockTable[T]) Reset(op *Op) { t.table.reset(&op.scope().blocks) }

// Get is like [ValueTable.Get].
func (t *BlockTable[T]) Get(b *Block) T { return t.table.get(b, b.id) }

// Set is like [ValueTable.Set].
func (t *BlockTable[T]) Set(b *Block, entry T) { *t.table.at(b, &b.id) = entry }

// At is like [ValueTable.At].
func (t *BlockTable[T]) At(b *Block) *T { return t.table.at(b, &b.id) }

// A scope gives out the ids of one function.
type scope struct {
	values numbering[Value]
	blocks numbering[Block]
}

func (op *Op) scope() *scope {
	for !op.Has(Isolated) && op.Parent() != nil {
		op = op.Parent()
	}
	if op.more().scope == nil {
		op.rest.scope = new(scope)
	}
	return op.rest.scope
}

// A numbering knows who has each id. So an id that is brought along from another function,
// or was never given, is seen to be void, and building and moving ops cost nothing.
type numbering[K any] struct {
	owners []*K // no shorter than any table
	count  uint32
}

type table[K, T any] struct {
	ids     *numbering[K]
	entries []T
}

func (t *table[K, T]) reset(ids *numbering[K]) { t.ids, t.entries = ids, t.entries[:0] }

func (t *table[K, T]) get(key *K, id uint32) (entry T) {
	if id < uint32(len(t.entries)) && t.ids.owners[id] == key {
		return t.entries[id]
	}
	return entry
}

func (t *table[K, T]) at(key *K, id *uint32) *T {
	const fewest = 4
	ids := t.ids
	if *id >= ids.count || ids.owners[*id] != key {
		if int(ids.count) == len(ids.owners) {
			ids.owners = append(ids.owners, make([]*K, max(fewest, len(ids.owners)))...)
		}
		*id, ids.owners[ids.count] = ids.count, key
		ids.count++
	}
	if *id >= uint32(len(t.entries)) {
		t.entries = append(t.entries, make([]T, len(ids.owners)-len(t.entries))...)
	}
	return &t.entries[*id]
}
