package encode

import (
	"math"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

type typeEncoding struct {
	void            *ir.Type
	types           []encodedType // by Type.ID
	openTypes       int
	forwardPointers []*ir.Type // declared, and still to be defined
}

type encodedType struct {
	id              uint32
	open            bool // waiting for its parts
	madeBlock       bool // see implied.NeedsBlock
	forward         bool // a pointer that is to be declared forward, in a cycle or not
	holdsDescriptor bool // see memberOpcode
}

// entryAt returns an element of a table that grows as the context makes types and attributes.
func entryAt[T any](table *[]T, index int) *T {
	if index >= len(*table) {
		*table = append(*table, make([]T, index+1-len(*table))...)
	}
	return &(*table)[index]
}

// typeID writes a type if that has not been done. Nil is void.
func (e *encoder) typeID(t *ir.Type) uint32 {
	if t == nil {
		t = e.void
	}
	if index := t.ID(); index < len(e.types) && e.types[index].id != 0 {
		return e.types[index].id
	}
	e.requireType(t)
	e.defineForwardPointers()
	return e.types[t.ID()].id
}

func (e *encoder) requireType(t *ir.Type) {
	if !e.declareType(t) {
		e.failf("type '%v' contains itself other than through a pointer", t)
	}
}

// declareType gives t an id, unless t needs a type that is itself waiting. The nearest
// pointer breaks such a cycle, by being declared forward.
func (e *encoder) declareType(t *ir.Type) bool {
	if state := entryAt(&e.types, t.ID()); state.id != 0 || state.open {
		return !state.open
	}
	if !e.descend() {
		return true
	}
	e.types[t.ID()].open = true
	e.openTypes++
	var id uint32
	if e.types[t.ID()].forward {
		id = e.declareForward(t)
	}
	switch ready := e.declareParts(t); {
	case ready && id != 0:
		e.finishType(e.beginType(t), id, t)
	case ready:
		id = e.defineType(t)
	case t.Kind() == ir.TypePointer:
		if id == 0 {
			id = e.declareForward(t)
		}
		e.forwardPointers = append(e.forwardPointers, t)
	}
	e.types[t.ID()].id, e.types[t.ID()].open = id, false
	e.openTypes--
	e.ascend()
	return id != 0
}

func (e *encoder) declareForward(pointer *ir.Type) uint32 {
	id := e.newID()
	e.emit(outGlobals, spec.OpTypeForwardPointer, id, uint32(pointer.Storage()))
	e.types[pointer.ID()].id, e.types[pointer.ID()].open = id, false
	return id
}

func (e *encoder) declareParts(t *ir.Type) bool {
	holdsDescriptor := isDescriptor(t)
	for part := range t.Parts() {
		if !e.declareType(part) {
			return false
		}
		holdsDescriptor = holdsDescriptor || e.types[part.ID()].holdsDescriptor
	}
	e.types[t.ID()].holdsDescriptor = holdsDescriptor
	return true
}

func isDescriptor(t *ir.Type) bool {
	return t.Kind() == ir.TypeImage || t.Kind() == ir.TypeTensorARM ||
		t.Opcode() == spec.OpTypeSampler || t.Opcode() == spec.OpTypeBufferEXT || t.Opcode() == spec.OpTypeAccelerationStructureKHR
}

// noteForwardPointer takes in what a spirv.mlir.type asks for, before any type is written.
func (e *encoder) noteForwardPointer(note *ir.Op) {
	if t := note.Attr("type").Type(); t.Kind() == ir.TypePointer {
		entryAt(&e.types, t.ID()).forward = true
	} else {
		e.at = note
		e.failf("only a pointer can have %s, not '%v'", opdef.ForwardPointer, t)
	}
}

func (e *encoder) defineForwardPointers() {
	if e.openTypes > 0 {
		return
	}
	e.openTypes++
	for i := 0; i < len(e.forwardPointers); i++ {
		pointer := e.forwardPointers[i]
		e.requireType(pointer.Elem())
		e.finishType(e.beginType(pointer), e.types[pointer.ID()].id, pointer)
	}
	e.forwardPointers = e.forwardPointers[:0]
	e.openTypes--
}

// defineType writes a type whose parts have ids. Types that a binary cannot tell apart, such
// as i32 and ui32, share one; structs never do.
func (e *encoder) defineType(t *ir.Type) uint32 {
	start := e.beginType(t)
	if t.Kind() == ir.TypeStruct {
		return e.finishType(start, e.newID(), t)
	}
	return e.shareType(start, t)
}

// shareType finishes a type unless an equal one has been written, and returns the id.
func (e *encoder) shareType(start unfinished, t *ir.Type) uint32 {
	end := len(e.stack)
	e.pushDistinctions(t)
	id, isNew := e.sharedID(start)
	if !isNew {
		e.stack = e.stack[:start]
		return id
	}
	e.stack = e.stack[:end]
	return e.finishType(start, id, t)
}

// pushDistinctions adds, to make a key, what sets t apart from others with its operands.
func (e *encoder) pushDistinctions(t *ir.Type) {
	distinct := t.Spec().Distinct
	if distinct == 0 && t.Stride() == 0 && len(t.Decorations()) == 0 {
		return
	}
	e.stack = append(e.stack, math.MaxUint32, uint32(distinct), t.Stride())
	for _, decoration := range t.Decorations() {
		e.pushDecoration(decoration)
	}
}

func (e *encoder) finishType(start unfinished, id uint32, t *ir.Type) uint32 {
	e.stack[start+stream.UntypedResultWord] = e.own(id, owner{typ: t})
	e.name(id, t.Name())
	if t.Stride() != 0 {
		e.emit(outDecorations, spec.OpDecorate, id, uint32(spec.DecorationArrayStride), t.Stride())
	}
	e.decorate(id, t.Decorations())
	for i, member := range t.Members() {
		e.annotateMember(t, id, uint32(i), member)
	}
	e.finish(outGlobals, start)
	return id
}

func (e *encoder) beginType(t *ir.Type) unfinished {
	switch s := t.Spec(); s.Kind {
	case ir.TypeNone:
		return e.begin(spec.OpTypeVoid, 0)
	case ir.TypeInt, ir.TypeFloat:
		return e.beginScalarType(&s)
	case ir.TypeVector:
		if len(s.Shape) == 1 {
			return e.begin(spec.OpTypeVector, 0, e.typeID(s.Elem), e.sizeWord(s.Shape[0]))
		}
	case ir.TypeMatrix:
		return e.begin(spec.OpTypeMatrix, 0, e.typeID(s.Elem), e.sizeWord(s.Len.N))
	case ir.TypeArray:
		return e.begin(spec.OpTypeArray, 0, e.typeID(s.Elem), e.sizeID(s.Len))
	case ir.TypeRuntimeArray:
		return e.begin(spec.OpTypeRuntimeArray, 0, e.typeID(s.Elem))
	case ir.TypePointer:
		return e.begin(spec.OpTypePointer, 0, uint32(s.Storage), e.typeID(s.Elem))
	case ir.TypeStruct:
		return e.beginStructType(t)
	case ir.TypeFunction:
		return e.beginFunctionType(t)
	case ir.TypeImage:
		return e.beginImageType(s.Elem, s.Image)
	case ir.TypeSampledImage:
		return e.begin(spec.OpTypeSampledImage, 0, e.typeID(s.Elem))
	case ir.TypeCoopMatrix:
		return e.begin(spec.OpTypeCooperativeMatrixKHR, 0, e.typeID(s.Elem),
			e.sizeID(s.Coop.Scope), e.sizeID(s.Coop.Rows), e.sizeID(s.Coop.Columns), e.sizeID(s.Coop.Use))
	case ir.TypeTensorARM:
		return e.beginTensorType(t)
	case ir.TypeInstruction:
		start := e.begin(s.Opcode, 0)
		e.pushArguments(s.Opcode.Instruction(), s.Params, nil)
		return start
	}
	e.failf("unhandled type in serialization: '%v'", t)
	return e.begin(spec.OpTypeVoid, 0)
}

func (e *encoder) beginScalarType(s *ir.TypeSpec) unfinished {
	width := uint32(s.Width)
	switch {
	case s.Encoded:
		return e.begin(spec.OpTypeFloat, 0, width, uint32(s.Encoding))
	case s.Kind == ir.TypeFloat:
		return e.begin(spec.OpTypeFloat, 0, width)
	case width == 1 && s.Sign == ir.Signless:
		return e.begin(spec.OpTypeBool, 0)
	case s.Sign == ir.Signed:
		return e.begin(spec.OpTypeInt, 0, width, 1)
	}
	return e.begin(spec.OpTypeInt, 0, width, 0)
}

func (e *encoder) beginStructType(t *ir.Type) unfinished {
	if !t.HasBody() {
		e.failf("struct '%s' is never given its members", t.Name())
	}
	start := e.begin(spec.OpTypeStruct, 0)
	for _, member := range t.Members() {
		e.push(e.typeID(member.Type))
	}
	return start
}

func (e *encoder) beginFunctionType(t *ir.Type) unfinished {
	start := e.begin(spec.OpTypeFunction, 0, e.returnTypeID(t))
	e.pushTypes(t.Inputs())
	return start
}

func (e *encoder) returnTypeID(function *ir.Type) uint32 {
	results := function.Results()
	if len(results) == 0 {
		return e.typeID(nil)
	}
	if len(results) > 1 {
		e.failf("a function in a binary has at most one result")
	}
	return e.typeID(results[0])
}

func (e *encoder) graphTypeID(function *ir.Type) uint32 {
	start := e.begin(spec.OpTypeGraphARM, 0, uint32(len(function.Inputs())))
	e.pushTypes(function.Inputs())
	e.pushTypes(function.Results())
	return e.shareType(start, function)
}

func (e *encoder) pushTypes(types []*ir.Type) {
	for _, t := range types {
		e.push(e.typeID(t))
	}
}

func (e *encoder) beginImageType(sampled *ir.Type, image ir.Image) unfinished {
	start := e.begin(spec.OpTypeImage, 0, e.typeID(sampled), uint32(image.Dim),
		image.Depth, image.Arrayed, image.Multisampled, image.Sampled, uint32(image.Format))
	if image.HasAccess {
		e.push(uint32(image.Access))
	}
	return start
}

func (e *encoder) beginTensorType(t *ir.Type) unfinished {
	start, rank := e.begin(spec.OpTypeTensorARM, 0, e.typeID(t.Elem())), len(t.Shape())
	if rank > 0 {
		e.push(e.wordID(uint32(rank)))
	}
	if rank > 0 && t.Len() >= 0 {
		shape := e.begin(spec.OpConstantComposite, e.typeID(e.ctx.Array(e.ctx.I32(), int64(rank), 0)), 0)
		for _, extent := range t.Shape() {
			e.push(e.wordID(e.sizeWord(extent)))
		}
		e.push(e.intern(shape))
	}
	return start
}

func (e *encoder) sizeWord(size int64) uint32 {
	if size < 0 || size > math.MaxUint32 {
		e.failf("the size %d does not fit in a word", size)
	}
	return uint32(size)
}

func (e *encoder) sizeID(size ir.Size) uint32 {
	switch {
	case size.Symbol != "":
		return e.symbolID(size.Symbol, definedFirst)
	case uint64(size.N) > math.MaxUint32:
		return e.scalarID(e.ctx.Int(64, ir.Signless), uint64(size.N))
	}
	return e.wordID(uint32(size.N))
}
