// Package alias says what memory a pointer leads to, and which ops may read or change it.
package alias

import (
	"slices"
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Memory holds the global variables of a spirv.module. Goroutines may share it.
type Memory struct {
	symbols func() map[string]*ir.Op
	globals func() globals
}

type globals struct {
	named       map[string]*Object
	anyVolatile bool
}

// In returns the memory of a module, which it reads when first asked.
func In(module *ir.Op) *Memory {
	return &Memory{sync.OnceValue(module.Symbols), sync.OnceValue(func() globals { return findGlobals(module) })}
}

// An Object is a variable, or whatever a pointer of unknown origin leads to.
type Object struct {
	Storage spec.StorageClass // Generic if it is not known
	// Volatile says that every access must stay, as some part may be Volatile or Coherent.
	Volatile bool
	// ReadOnly says that it does not change while an invocation runs.
	ReadOnly bool
	// Sealed says that it is a variable of the function whose address does not escape.
	Sealed bool
	// distinct says that it shares no memory with another such object.
	distinct bool
	// descriptors says that it is an array of buffers, of which two may be the same.
	descriptors bool
}

func findGlobals(module *ir.Op) globals {
	found, types := globals{named: map[string]*Object{}}, volatileTypes{}
	for op := range module.Body().Ops() {
		if !opdef.IsGlobalVariable(op) {
			continue
		}
		t := opdef.SymbolType(op)
		o := &Object{Storage: storageOf(t), Volatile: saysVolatile(op.Attrs()) || types.holds(t.Elem())}
		switch o.Storage {
		case spec.StorageClassInput:
			// These change, and need not be decorated so.
			builtIn := op.Attr("built_in").Text()
			o.Volatile = o.Volatile || builtIn == "HelperInvocation" || strings.HasPrefix(builtIn, "RayTmax")
			o.ReadOnly = true
		case spec.StorageClassUniformConstant, spec.StorageClassPushConstant, spec.StorageClassShaderRecordBufferKHR:
			o.ReadOnly = true
		case spec.StorageClassUniform:
			o.ReadOnly = isBlock(t.Elem()) && op.Attr("aliased") == nil
		case spec.StorageClassPrivate, spec.StorageClassOutput:
			o.distinct = true
		case spec.StorageClassWorkgroup:
			o.distinct = !isBlock(t.Elem()) && op.Attr("aliased") == nil
		}
		o.descriptors = t.Elem().Kind() != ir.TypeStruct && (o.Storage == spec.StorageClassUniform || o.Storage == spec.StorageClassStorageBuffer)
		o.ReadOnly = o.ReadOnly && !o.Volatile
		found.named[op.SymbolName()] = o
		found.anyVolatile = found.anyVolatile || o.Volatile && o.Storage != spec.StorageClassInput
	}
	return found
}

func storageOf(pointer *ir.Type) spec.StorageClass {
	if pointer.Kind() != ir.TypePointer {
		return spec.StorageClassGeneric
	}
	return pointer.Storage()
}

// isBlock reports whether t is a struct decorated Block, or an array of them.
func isBlock(t *ir.Type) bool {
	for t.Kind() == ir.TypeArray || t.Kind() == ir.TypeRuntimeArray {
		t = t.Elem()
	}
	return t.Kind() == ir.TypeStruct && slices.ContainsFunc(t.Decorations(), func(d ir.Decoration) bool { return d.Kind == spec.DecorationBlock })
}

func saysVolatile(dict *ir.Attr) bool {
	for _, entry := range dict.Entries() {
		if name := strings.TrimPrefix(entry.Name, "spirv."); name == "volatile" || name == "coherent" {
			return true
		}
	}
	return false
}

// volatileTypes remembers which structs have a Volatile or Coherent member, at any depth.
type volatileTypes map[*ir.Type]bool

func (v volatileTypes) holds(t *ir.Type) bool {
	for t.Kind() == ir.TypeArray || t.Kind() == ir.TypeRuntimeArray {
		t = t.Elem()
	}
	holds, known := v[t]
	if known || t.Kind() != ir.TypeStruct {
		return holds
	}
	v[t] = slices.ContainsFunc(t.Members(), func(m ir.Member) bool {
		return v.holds(m.Type) || slices.ContainsFunc(m.Decorations, func(d ir.Decoration) bool {
			return d.Kind == spec.DecorationVolatile || d.Kind == spec.DecorationCoherent
		})
	})
	return v[t]
}

// Global returns the object of a global variable.
func (m *Memory) Global(name string) *Object { return m.globals().named[name] }

// Unknown stands for an index that is not a constant within the bounds of its type.
const Unknown = -1

// Index returns which part of a composite type v picks, or Unknown.
func (m *Memory) Index(t *ir.Type, v *ir.Value) int64 {
	definition := v.Op()
	if definition.Opcode() == opdef.OpReferenceOf {
		definition = m.symbols()[definition.Attr("spec_const").Text()]
	}
	if code := definition.Opcode(); t == nil || code != spec.OpConstant && code != opdef.OpGlobalConstant {
		return Unknown
	}
	value := definition.Attr("value")
	if kind, n := value.Kind(), value.Int(); (kind == ir.AttrInt || kind == ir.AttrNull) && n >= 0 &&
		(n < t.Len() || t.Kind() == ir.TypeRuntimeArray) {
		return n
	}
	return Unknown
}

// AppendPath appends the indices that lead from the [Root] of a pointer to its pointee.
func (m *Memory) AppendPath(path []int64, pointer *ir.Value) []int64 {
	start := len(path)
	for root := Root(pointer); pointer != root; pointer = pointer.Op().Operand(0) {
		op := pointer.Op()
		own, t := len(path), op.Operand(0).Type().Elem()
		for i := 1; i < op.NumOperands(); i++ {
			path = append(path, m.Index(t, op.Operand(i)))
			if t != nil {
				t = t.At(max(path[len(path)-1], 0))
			}
		}
		slices.Reverse(path[own:])
	}
	slices.Reverse(path[start:])
	return path
}
