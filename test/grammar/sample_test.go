package grammar

import (
	"fmt"
	"math"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A sample is one use of an instruction.
type sample struct {
	inst *spec.Instruction
	// enums fixes the value of each operand of a kind. Other enums take their first.
	enums map[spec.Kind]uint32
	// bare leaves out what is optional. Otherwise that is there, and what is variadic twice.
	bare bool
}

// A typing gives the types of an instruction's operands and of its result.
type typing struct{ operand, result func(*assembly) uint32 }

// typings are tried in turn until the verifier accepts one. The last passes for every op,
// since the verifier does not apply type rules to a pipe.
var typings = []typing{
	{(*assembly).f32, (*assembly).f32}, {(*assembly).i32, (*assembly).i32}, {(*assembly).boolean, (*assembly).boolean},
	{(*assembly).f32, (*assembly).boolean}, {(*assembly).i32, (*assembly).boolean}, {(*assembly).f32, (*assembly).i32},
	{(*assembly).i32, (*assembly).f32}, {(*assembly).vector, (*assembly).vector}, {(*assembly).vector, (*assembly).f32},
	{(*assembly).pointer, (*assembly).f32}, {(*assembly).pipe, (*assembly).pipe},
}

// operands makes the operands after the result. given are the first; newID makes the other ids.
func (s sample) operands(a *assembly, newID func() uint32, given ...uint32) []uint32 {
	var cursor stream.Cursor
	cursor.Reset(s.inst.Operands)
	for range given {
		cursor.Next()
	}
	words, spare := given, 1
	for _, operand := range s.inst.Operands {
		if operand.Quantifier != spec.One {
			spare++
		}
	}
	for n := uint32(2); cursor.Missing() != nil || cursor.More() && !s.bare && spare > 0; n++ {
		if cursor.Missing() == nil {
			spare--
		}
		kind := cursor.Next()
		value, fixed := s.enums[kind]
		switch {
		case stream.IsEnum(kind):
			if !fixed {
				value = kind.Enumerants()[0].Value
			}
			cursor.Enum(kind, value)
			words = append(words, value)
		case kind == spec.KindIdScope:
			words = append(words, a.constant(s.enumOr(spec.KindScope, n%4)))
		case kind == spec.KindIdMemorySemantics:
			words = append(words, a.constant(s.enumOr(spec.KindMemorySemantics, 0x40<<(n%4))))
		case kind.Category() == spec.CategoryID:
			words = append(words, newID())
		case kind == spec.KindLiteralString:
			words = append(words, text(fmt.Sprint("text ", n))...)
		case kind == spec.KindLiteralFloat:
			words = append(words, math.Float32bits(float32(n)+0.5))
		default:
			words = append(words, 1<<(n%16))
		}
	}
	return words
}

func (s sample) enumOr(kind spec.Kind, otherwise uint32) uint32 {
	if value, fixed := s.enums[kind]; fixed {
		return value
	}
	return otherwise
}

// assemble returns a module that holds the sample where its instruction belongs.
func (s sample) assemble(types typing) []byte {
	a := newAssembly()
	switch {
	case s.inst.Set() != nil:
		s.addExtended(a, types)
	case opdef.DeclaresType(s.inst):
		s.addType(a)
	case s.inst.Class == spec.ClassAnnotation:
		s.addDecorations(a)
	case !s.addSpecial(a):
		s.addPlain(a, types)
	}
	return a.bytes()
}

func (s sample) addExtended(a *assembly, types typing) {
	set := a.define(&a.imports, spec.OpExtInstImport, text(s.inst.Set().Name)...)
	operands := s.operands(a, func() uint32 { return a.parameter(types.operand(a)) })
	a.value(&a.body, spec.OpExtInst, types.result(a), append([]uint32{set, uint32(s.inst.Opcode)}, operands...)...)
}

func (s sample) addPlain(a *assembly, types typing) {
	section, newID := &a.body, func() uint32 { return a.parameter(types.operand(a)) }
	if name := s.inst.Name; strings.Contains(name, "Constant") || strings.Contains(name, "DeclINTEL") || name == "AsmTargetINTEL" {
		section, newID = &a.globals, a.specConstant
	}
	operands := s.operands(a, newID)
	switch hasID, typed := stream.Results(s.inst); {
	case typed:
		a.value(section, s.inst.Opcode, types.result(a), operands...)
	case hasID:
		a.define(section, s.inst.Opcode, operands...)
	default:
		add(section, s.inst.Opcode, operands...)
	}
	a.returns = opdef.EndsBlock(s.inst)
}

// addType makes the type that of a parameter, so that it is used.
func (s sample) addType(a *assembly) {
	var given []uint32
	switch s.inst.Opcode {
	case spec.OpTypeInt:
		given = []uint32{16, 1}
	case spec.OpTypeFloat:
		given = []uint32{8}
		if s.bare || s.enums[spec.KindFPEncoding] == uint32(spec.FPEncodingBFloat16KHR) {
			given[0] = 16
		}
	case spec.OpTypeMatrix:
		given = []uint32{a.vector()}
	case spec.OpTypeImage:
		given = []uint32{a.f32(), s.enumOr(spec.KindDim, 1), 2, 1, 0, 2}
	case spec.OpTypeSampledImage, spec.OpTypeVmeImageINTEL:
		given = []uint32{a.define(&a.globals, spec.OpTypeImage, a.f32(), 1, 0, 0, 0, 1, 0)}
	case spec.OpTypePointer:
		given = []uint32{s.enumOr(spec.KindStorageClass, 0), a.f32()}
	case spec.OpTypeStruct:
		given = []uint32{a.f32(), a.i32(), a.vector()}
		s.bare = true
	default:
		if len(s.inst.Operands) > 1 && strings.HasSuffix(s.inst.Operands[1].Name, "type") {
			given = []uint32{a.f32()}
		}
	}
	a.parameter(a.define(&a.globals, s.inst.Opcode, s.operands(a, a.specConstant, given...)...))
}

// addDecorations puts the decoration on everything whose decorations have a place in the text.
func (s sample) addDecorations(a *assembly) {
	words := s.operands(a, a.specConstant, 0)[1:]
	member := a.define(&a.globals, spec.OpTypeStruct, a.i32(), a.f32())
	add(&a.decorations, spec.OpMemberDecorate, append([]uint32{member, 1}, words...)...)
	structure := a.define(&a.globals, spec.OpTypeStruct, member)
	array := a.define(&a.globals, spec.OpTypeRuntimeArray, structure)
	pointer := a.define(&a.globals, spec.OpTypePointer, uint32(spec.StorageClassPrivate), array)
	a.parameter(pointer)
	parameter := a.parameter(a.pointer())
	for _, target := range []uint32{
		structure, array, pointer, parameter, a.function, a.specConstant(),
		a.value(&a.globals, spec.OpVariable, a.pointer(), uint32(spec.StorageClassPrivate)),
		a.value(&a.body, spec.OpLoad, a.f32(), parameter),
	} {
		add(&a.decorations, spec.OpDecorate, append([]uint32{target}, words...)...)
	}
}

// addSpecial adds an instruction that has a section of its own, or whose ids must be of one sort.
func (s sample) addSpecial(a *assembly) (handled bool) {
	variable := func() uint32 {
		return a.value(&a.globals, spec.OpVariable, a.pointer(), uint32(spec.StorageClassPrivate),
			a.value(&a.globals, spec.OpSpecConstant, a.f32(), math.Float32bits(float32(a.lastID))))
	}
	switch opcode := s.inst.Opcode; opcode {
	case spec.OpCapability, spec.OpExtension, spec.OpConditionalCapabilityINTEL, spec.OpConditionalExtensionINTEL:
		add(&a.capabilities, opcode, s.operands(a, a.specConstant)...)
	case spec.OpMemoryModel:
		a.models = s.operands(a, nil)
	case spec.OpEntryPoint:
		add(&a.modes, opcode, s.operands(a, variable, s.enumOr(spec.KindExecutionModel, 0), a.function)...)
	case spec.OpConditionalEntryPointINTEL:
		add(&a.modes, opcode, s.operands(a, variable, a.specConstant(), 0, a.function)...)
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		add(&a.modes, opcode, s.operands(a, a.specConstant, a.function)...)
	case spec.OpSamplerImageAddressingModeNV:
		add(&a.modes, opcode, s.operands(a, nil)...)
	case spec.OpSource, spec.OpSourceExtension, spec.OpModuleProcessed:
		operands := s.operands(a, func() uint32 { return a.define(&a.sources, spec.OpString, text("file")...) })
		add(&a.sources, opcode, operands...)
	case spec.OpString:
		a.define(&a.sources, opcode, s.operands(a, nil)...)
	case spec.OpFunction:
		a.control = s.enumOr(spec.KindFunctionControl, 0)
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		s.addConstruct(a)
	default:
		return false
	}
	return true
}

func (s sample) addConstruct(a *assembly) {
	header, body, merge := a.newID(), a.newID(), a.newID()
	given, back := []uint32{merge}, merge
	if s.inst.Opcode == spec.OpLoopMerge {
		given, back = append(given, body), header
	}
	add(&a.body, spec.OpBranch, header)
	add(&a.body, spec.OpLabel, header)
	add(&a.body, s.inst.Opcode, s.operands(a, nil, given...)...)
	add(&a.body, spec.OpBranchConditional, a.parameter(a.boolean()), body, merge)
	add(&a.body, spec.OpLabel, body)
	add(&a.body, spec.OpBranch, back)
	add(&a.body, spec.OpLabel, merge)
}
