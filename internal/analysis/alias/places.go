package alias

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Place is a part of an object.
type Place struct {
	*Object
	Path []int64 // may hold Unknown
}

// Places finds where the pointers of one function lead.
type Places struct {
	*Memory
	function *ir.Op
	objects  ir.ValueTable[*Object] // by root
	types    volatileTypes
	uses     Uses
	paths    []int64
}

// PlacesIn returns those of a function of the module.
func (m *Memory) PlacesIn(function *ir.Op) *Places {
	p := &Places{Memory: m, function: function, types: volatileTypes{}}
	p.objects.Reset(function)
	return p
}

// Of returns the place that a pointer leads to.
func (p *Places) Of(pointer *ir.Value) Place {
	const usual, chunk = 8, 128
	if cap(p.paths) < usual {
		p.paths = make([]int64, 0, chunk)
	}
	path := p.AppendPath(p.paths, pointer)
	p.paths = path[len(path):]
	return Place{p.ObjectOf(pointer), slices.Clip(path)}
}

// ObjectOf returns the object that a pointer leads into.
func (p *Places) ObjectOf(pointer *ir.Value) *Object {
	root := Root(pointer)
	o := p.objects.Get(root)
	if o == nil {
		o = p.objectAt(root)
		p.objects.Set(root, o)
	}
	return o
}

func (p *Places) objectAt(root *ir.Value) *Object {
	o := Object{Storage: storageOf(root.Type())}
	switch op := root.Op(); op.Opcode() {
	case opdef.OpAddressOf:
		if global := p.Global(op.Attr("variable").Text()); global != nil {
			return global
		}
		o.Volatile = true
	case spec.OpVariable:
		o.distinct, o.Volatile, o.Sealed = true, saysVolatile(op.Attrs()), p.uses.Collect(root)
	default:
		o.Volatile = p.mayBeVolatile(root) || o.Storage != spec.StorageClassFunction && p.globals().anyVolatile
	}
	return &o
}

// mayBeVolatile looks at a pointer and those that it is computed from.
func (p *Places) mayBeVolatile(pointer *ir.Value) bool {
	const longest = 32
	for range longest {
		op := pointer.Op()
		switch {
		case p.types.holds(pointer.Type().Elem()):
			return true
		case op == nil:
			parameters := p.function.Attr("arg_attrs").Elems()
			return saysVolatile(pointer.Attrs()) ||
				pointer.Block() == p.function.Body() && pointer.Index() < len(parameters) && saysVolatile(parameters[pointer.Index()])
		case saysVolatile(op.Attrs()):
			return true
		case op.NumOperands() == 0 || op.Operand(0).Type().Kind() != ir.TypePointer:
			return false
		}
		pointer = op.Operand(0)
	}
	return true
}

// Stays reports whether an access through a pointer must stay, because of a Volatile or Coherent decoration.
// So must one through an untyped pointer, which says neither how much is accessed nor how that is decorated.
func (p *Places) Stays(pointer *ir.Value) bool {
	return pointer.Type().Opcode() == spec.OpTypeUntypedPointerKHR ||
		p.ObjectOf(pointer).Volatile || pointer.Op() != nil && saysVolatile(pointer.Op().Attrs())
}

// IsPlainStore reports whether a store may go or move, and its value stand for a load.
// In a shader, a value with a rounding mode may have no other use than to be stored.
func (p *Places) IsPlainStore(store *ir.Op) bool {
	source := store.Operand(1).Op()
	return !p.Stays(store.Operand(0)) && !isVolatile(store) && (source == nil || source.Attr("fp_rounding_mode") == nil)
}

// IsFixed reports whether a place is known to lie within its object.
func (a Place) IsFixed() bool { return !slices.Contains(a.Path, Unknown) }

// Covers reports whether b is a, or a part of it.
func (a Place) Covers(b Place) bool {
	return a.Object == b.Object && len(a.Path) <= len(b.Path) && slices.Equal(a.Path, b.Path[:len(a.Path)]) && a.IsFixed()
}

// Overlaps reports whether two places may share memory. Buffers may, whatever their decorations say.
func (a Place) Overlaps(b Place) bool {
	if a.Object == b.Object {
		first := 0
		if a.descriptors {
			first = 1
		}
		for i := first; i < min(len(a.Path), len(b.Path)); i++ {
			if x, y := a.Path[i], b.Path[i]; x != y && x != Unknown && y != Unknown {
				return false
			}
		}
		return true
	}
	switch {
	case a.Sealed || b.Sealed || a.distinct && b.distinct:
		return false
	case a.Storage == b.Storage || a.Storage == spec.StorageClassGeneric || b.Storage == spec.StorageClassGeneric:
		return true
	}
	return !a.standsApart() && !b.standsApart()
}

// standsApart reports whether no other storage class has the same memory.
func (o *Object) standsApart() bool {
	return o.isPrivate() || o.Storage == spec.StorageClassWorkgroup || o.Storage == spec.StorageClassOutput || o.Storage == spec.StorageClassInput
}

func (o *Object) isPrivate() bool {
	return o.Storage == spec.StorageClassFunction || o.Storage == spec.StorageClassPrivate
}
