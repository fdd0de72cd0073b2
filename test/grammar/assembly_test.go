package grammar

import (
	"encoding/binary"
	"slices"

	"github.com/spvir/spvir/spec"
)

// An assembly is a module of one function, built word by word.
type assembly struct {
	capabilities, imports, modes, sources, decorations, globals, body []uint32

	models     []uint32 // the operands of OpMemoryModel
	function   uint32
	control    uint32
	parameters [][2]uint32 // type and id
	returns    bool        // the body needs no terminator
	types      map[[4]uint32]uint32
	lastID     uint32
}

func newAssembly() *assembly {
	return &assembly{models: []uint32{0, 1}, function: 1, lastID: 1, types: map[[4]uint32]uint32{}}
}

func add(section *[]uint32, opcode spec.Opcode, operands ...uint32) {
	*section = append(append(*section, uint32(len(operands)+1)<<16|uint32(opcode)), operands...)
}

func text(s string) []uint32 {
	words := make([]uint32, len(s)/4+1)
	for i := range len(s) {
		words[i/4] |= uint32(s[i]) << (i % 4 * 8)
	}
	return words
}

func (a *assembly) newID() uint32 {
	a.lastID++
	return a.lastID
}

// define adds an instruction whose first operand is its result.
func (a *assembly) define(section *[]uint32, opcode spec.Opcode, operands ...uint32) uint32 {
	id := a.newID()
	add(section, opcode, append([]uint32{id}, operands...)...)
	return id
}

// value adds an instruction that has a result type.
func (a *assembly) value(section *[]uint32, opcode spec.Opcode, t uint32, operands ...uint32) uint32 {
	id := a.newID()
	add(section, opcode, append([]uint32{t, id}, operands...)...)
	return id
}

// typ declares a type of up to three operands once.
func (a *assembly) typ(opcode spec.Opcode, operands ...uint32) uint32 {
	key := [4]uint32{uint32(opcode)}
	copy(key[1:], operands)
	if a.types[key] == 0 {
		a.types[key] = a.define(&a.globals, opcode, operands...)
	}
	return a.types[key]
}

func (a *assembly) boolean() uint32 { return a.typ(spec.OpTypeBool) }
func (a *assembly) i32() uint32     { return a.typ(spec.OpTypeInt, 32, 0) }
func (a *assembly) f32() uint32     { return a.typ(spec.OpTypeFloat, 32) }
func (a *assembly) vector() uint32  { return a.typ(spec.OpTypeVector, a.f32(), 3) }
func (a *assembly) pipe() uint32    { return a.typ(spec.OpTypePipe, 0) }

func (a *assembly) pointer() uint32 {
	return a.typ(spec.OpTypePointer, uint32(spec.StorageClassPrivate), a.f32())
}

func (a *assembly) constant(n uint32) uint32 { return a.value(&a.globals, spec.OpConstant, a.i32(), n) }

// specConstant returns one whose default value no other has.
func (a *assembly) specConstant() uint32 {
	return a.value(&a.globals, spec.OpSpecConstant, a.i32(), 100+a.lastID)
}

func (a *assembly) parameter(t uint32) uint32 {
	id := a.newID()
	a.parameters = append(a.parameters, [2]uint32{t, id})
	return id
}

func (a *assembly) bytes() []byte {
	var function, model, name []uint32
	signature := []uint32{a.typ(spec.OpTypeVoid)}
	for _, parameter := range a.parameters {
		signature = append(signature, parameter[0])
	}
	add(&function, spec.OpFunction, signature[0], a.function, a.control, a.define(&a.globals, spec.OpTypeFunction, signature...))
	for _, parameter := range a.parameters {
		add(&function, spec.OpFunctionParameter, parameter[:]...)
	}
	a.define(&function, spec.OpLabel)
	function = append(function, a.body...)
	if !a.returns {
		add(&function, spec.OpReturn)
	}
	add(&function, spec.OpFunctionEnd)
	add(&name, spec.OpName, append([]uint32{a.function}, text("main")...)...)
	add(&model, spec.OpMemoryModel, a.models...)
	header := []uint32{0x07230203, uint32(spec.V1_6), 0, a.lastID + 1, 0}
	data, _ := binary.Append(nil, binary.LittleEndian,
		slices.Concat(header, a.capabilities, a.imports, model, a.modes, a.sources, name, a.decorations, a.globals, function))
	return data
}
