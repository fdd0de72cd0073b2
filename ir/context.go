package ir

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/spvir/spvir/internal/base/intern"
)

// A Context owns types and attributes, and gives out one pointer for equal ones.
// Its methods may be called from several goroutines.
type Context struct {
	mu         sync.Mutex
	types      intern.Table[Type] // by id
	attrs      attrTable
	typeMemory chunk[Type]
	key        []byte // scratch space for look-ups, under mu

	ints   [7][3]atomic.Pointer[Type] // by the logarithm of the width, and the signedness
	floats [7]atomic.Pointer[Type]

	typesUseSymbols atomic.Bool
}

// NewContext returns an empty context.
func NewContext() *Context { return new(Context) }

// Counts returns bounds for [Type.ID] and [Attr.ID] so far. Even reading may make more, as
// [Attr.Elems] of a long list of numbers does, so a table indexed by them must be able to grow.
func (c *Context) Counts() (types, attrs int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.types.All), len(c.attrs.All)
}

// Types returns every type so far, in no order.
func (c *Context) Types() []*Type {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.types.All), func(t *Type) bool { return t.key == "" })
}

// TypesUseSymbols reports whether any type so far names a symbol, as an array with a
// specialization constant for its length does. If not, a search for uses can skip types.
func (c *Context) TypesUseSymbols() bool { return c.typesUseSymbols.Load() }
