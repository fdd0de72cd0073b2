package assembly

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// indent puts the opcodes in one column.
const indent = "               "

type disassembler struct {
	m       *stream.Module
	reader  stream.OperandReader
	out     []byte
	names   []string          // by the index of the definition; nil if ids go by number
	opcodes map[uint32]uint32 // by an instruction's first word: those that read as OpNop

	// spelledOut says of each instruction so far whether an assembler learns from it,
	// which it does not from an OpUnknown.
	spelledOut []bool
	// needsNumbers is set by a word that may be an id or not, so that ids must not be renumbered.
	needsNumbers bool
}

// Disassemble lists any binary whose instructions can be told apart. What has no
// spelling of its own is given as raw words, so the text always assembles to the same instructions.
func Disassemble(name string, data []byte, rawIDs bool) ([]byte, error) {
	var d disassembler
	var err error
	if d.m, err = stream.Read(name, data); err != nil && stream.IsBinary(data) {
		data = slices.Clone(data)
		d.opcodes = hideUnknown(data)
		d.m, err = stream.Read(name, data)
	}
	if err != nil {
		return nil, err
	}
	const bytesPerWord = 12 // a guess
	d.out = make([]byte, 0, bytesPerWord*len(d.m.Words))
	if !rawIDs {
		d.names = friendlyNames(d.m)
	}
	if d.module(); d.needsNumbers {
		d.names = nil
		d.module()
	}
	return d.out, nil
}

// hideUnknown turns the instructions that stream refuses into OpNop, and returns their opcodes.
func hideUnknown(data []byte) map[uint32]uint32 {
	var order binary.ByteOrder = binary.LittleEndian
	if order.Uint32(data) != spec.Magic {
		order = binary.BigEndian
	}
	opcodes := map[uint32]uint32{}
	for at, end := stream.HeaderWords, len(data)/4; at < end; {
		word := order.Uint32(data[4*at:])
		opcode, length := spec.Opcode(word), int(word>>16)
		if length == 0 || length > end-at || word == spec.Magic {
			break
		}
		if grammar := opcode.Instruction(); grammar == nil || stream.ResultWord(grammar) >= length {
			opcodes[uint32(at)] = uint32(opcode)
			order.PutUint32(data[4*at:], word-uint32(opcode))
		}
		at += length
	}
	return opcodes
}

func (d *disassembler) module() {
	header := d.m.Words[:stream.HeaderWords]
	version, generator := header[stream.VersionWord], header[stream.GeneratorWord]
	d.out = fmt.Appendf(d.out[:0], "; SPIR-V\n; Version: %d.%d\n; Generator: %d; %d\n; Bound: %d\n; Schema: %d\n",
		version>>16, version>>8&0xFF, generator>>16, generator&0xFFFF, header[stream.BoundWord], header[stream.SchemaWord])
	if d.needsNumbers {
		d.out = append(d.out, numericIDsComment+"\n"...)
	}
	d.spelledOut = make([]bool, len(d.m.Insts))
	var alone stream.Inst
	for i := range d.m.Insts {
		in := &d.m.Insts[i]
		if stream.Continuation(in.Opcode) != spec.OpNop {
			alone = d.m.Alone(in)
			in = &alone
		}
		d.instruction(in)
		d.out = append(d.out, '\n')
	}
}

func (d *disassembler) instruction(in *stream.Inst) {
	operands, err := d.reader.Read(d.m, in)
	resultWord := stream.ResultWord(in.Opcode.Instruction())
	if why := d.whyUnknown(in, resultWord != 0, err); why != "" {
		d.unknown(in, operands, why)
		return
	}
	if resultWord == 0 {
		d.out = append(d.out, indent...)
	} else {
		var buffer [64]byte
		result := append(d.appendID(buffer[:0], in.Result), " = "...)
		d.out = append(append(d.out, indent[min(len(result), len(indent)):]...), result...)
	}
	d.out = append(append(d.out, "Op"...), in.Opcode.Instruction().Name...)
	if resultWord == stream.TypedResultWord {
		d.id(in.Type)
	}
	for i, operand := range operands {
		if operand.Kind == spec.KindIdRef {
			d.id(in.ID(operand.At))
		} else if before := len(d.out); !d.operand(in, operand) {
			d.out = d.out[:before]
			d.words(in.Args[operand.At:][:operand.Len])
			d.rawOperands(in, operands[i+1:])
			break
		}
	}
	d.spelledOut[in.Index] = true
}

// whyUnknown says why an assembler would not take the instruction under its name, if it would not.
func (d *disassembler) whyUnknown(in *stream.Inst, hasResult bool, misfit error) string {
	if in.Opcode == spec.OpNop {
		if opcode, hidden := d.opcodes[in.At]; hidden && spec.Opcode(opcode).Instruction() == nil {
			return "unknown opcode"
		} else if hidden {
			return spec.Opcode(opcode).String() + ": the instruction ends before its result id"
		}
	}
	switch {
	case misfit != nil:
		return fmt.Sprintf("%v: %v", in.Opcode, misfit)
	case hasResult && d.m.Def(in.Result).At != in.At:
		return in.Opcode.String() + ": the result id is 0, or is already defined"
	case d.lacksSet(in):
		return in.Opcode.String() + ": the set is unknown here"
	case in.Opcode == spec.OpExtInstImport && d.m.Set(in.Result) == nil:
		if name, _ := in.String(0); !isNonSemantic(name) {
			return fmt.Sprintf("OpExtInstImport: unknown set %.80q", name)
		}
	case in.Opcode == spec.OpTypeFloat && len(in.Args) > 1 && numberTypeOf(in.Opcode, in.Args).class == unspellable:
		return "OpTypeFloat: the encoding has another width"
	}
	return ""
}

func (d *disassembler) unknown(in *stream.Inst, operands []stream.Operand, why string) {
	d.out = fmt.Appendf(d.out, "%sOpUnknown(%d, %d)", indent, uint32(in.Opcode)+d.opcodes[in.At], d.m.Length(in))
	for _, word := range d.m.Words[in.At+1:][:stream.ResultWord(in.Opcode.Instruction())] {
		d.id(stream.ID(word))
	}
	if d.lacksSet(in) { // spirv-as refuses its id even here
		operands = nil
	}
	d.rawOperands(in, operands)
	rest := in.Args
	if len(operands) > 0 {
		last := operands[len(operands)-1]
		rest = rest[last.At+last.Len:]
	}
	d.words(rest)
	d.needsNumbers = d.needsNumbers || len(rest) > 0
	d.out = append(append(d.out, " ; "...), why...)
}

// rawOperands writes operands as they can stand after a !word.
func (d *disassembler) rawOperands(in *stream.Inst, operands []stream.Operand) {
	for _, operand := range operands {
		words := in.Args[operand.At:][:operand.Len]
		if stream.IsID(operand.Kind) {
			d.id(stream.ID(words[0]))
		} else if operand.Kind != spec.KindLiteralString || in.Opcode == spec.OpExtInstImport || !d.string(words) {
			d.words(words) // spirv-as refuses the name of an unknown set even here
		}
	}
}

func (d *disassembler) words(words []uint32) {
	for _, word := range words {
		if word <= 0xFFFF {
			d.out = strconv.AppendUint(append(d.out, " !"...), uint64(word), 10)
		} else {
			d.out = strconv.AppendUint(append(d.out, " !0x"...), uint64(word), 16)
		}
	}
}

func (d *disassembler) id(id stream.ID) { d.out = d.appendID(append(d.out, ' '), id) }

func (d *disassembler) appendID(dst []byte, id stream.ID) []byte {
	d.needsNumbers = d.needsNumbers || id == 0
	return appendName(append(dst, '%'), d.m, d.names, id)
}

// name writes a name of the grammar, and reports whether spirv-as reads it. That knows one
// set only by number, and one flag only in the set that gives flags as constants.
func (d *disassembler) name(separator byte, name string) bool {
	d.out = append(append(d.out, separator), name...)
	return name != "DebugBreak" && name != "FlagUnknownPhysicalLayout"
}

// operand writes an operand in its own spelling, and reports whether it has one.
func (d *disassembler) operand(in *stream.Inst, operand stream.Operand) bool {
	words := in.Args[operand.At:][:operand.Len]
	switch kind := operand.Kind; {
	case stream.IsID(kind):
		d.id(stream.ID(words[0]))
		return true
	case stream.IsEnum(kind):
		return d.enum(kind, words[0])
	case kind == spec.KindLiteralString:
		return d.string(words)
	case kind == spec.KindLiteralContextDependentNumber:
		t, user := d.m.LiteralType(in), in
		if in.Opcode == spec.OpSwitch {
			user = d.m.Def(in.ID(0))
		}
		return (user == in || d.isKnownAt(user, in)) && d.isKnownAt(t.Inst, user) && d.number(numberTypeOf(t.Opcode, t.Args), words)
	case kind == spec.KindLiteralExtInstInteger:
		return d.extendedInstruction(in)
	case kind == spec.KindLiteralSpecConstantOpInteger:
		inner := spec.Opcode(words[0]).Instruction()
		return d.name(' ', inner.Name) && stream.InSpecConstantOp(inner)
	case kind == spec.KindLiteralFloat:
		return d.number(float32Type, words)
	}
	return d.number(uint32Type, words)
}

// isKnownAt reports whether an assembler has learnt a definition by the time it meets a user.
func (d *disassembler) isKnownAt(definition, user *stream.Inst) bool {
	return definition.Exists() && definition.Index < user.Index && d.spelledOut[definition.Index]
}

func (d *disassembler) lacksSet(in *stream.Inst) bool {
	if !stream.IsExtInst(in.Opcode) {
		return false
	}
	set := d.m.Def(in.ID(0))
	return set.Opcode != spec.OpExtInstImport || !d.isKnownAt(set, in)
}

func (d *disassembler) number(t numberType, words []uint32) (ok bool) {
	d.out, ok = t.append(append(d.out, ' '), joinWords(words))
	return ok
}

func joinWords(words []uint32) uint64 {
	if len(words) > 1 {
		return uint64(words[1])<<32 | uint64(words[0])
	}
	return uint64(words[0])
}

// string writes nothing if other bytes than zeros follow the string's end.
func (d *disassembler) string(words []uint32) bool {
	last := words[len(words)-1]
	for last&0xFF != 0 {
		last >>= 8
	}
	if last != 0 {
		return false
	}
	d.out = append(d.out, ' ', '"')
	for _, word := range words {
		for ; word != 0; word >>= 8 {
			if c := byte(word); c == '"' || c == '\\' {
				d.out = append(d.out, '\\')
			}
			d.out = append(d.out, byte(word))
		}
	}
	d.out = append(d.out, '"')
	return true
}

func (d *disassembler) enum(kind spec.Kind, value uint32) bool {
	if enumerant := kind.Lookup(value); enumerant != nil {
		return d.name(' ', enumerant.GrammarName())
	}
	separator := byte(' ')
	for rest := value; rest != 0; rest &= rest - 1 { // the reader has found each bit
		if !d.name(separator, kind.Lookup(1<<bits.TrailingZeros32(rest)).GrammarName()) {
			return false
		}
		separator = '|'
	}
	return value != 0
}

func (d *disassembler) extendedInstruction(in *stream.Inst) bool {
	extended, nonSemantic := d.m.Extended(in), d.m.IsNonSemantic(in)
	switch {
	case extended == nil:
		return d.number(uint32Type, in.Args[1:2])
	case !d.name(' ', extended.Name):
		return false
	}
	// A later version of a non-semantic set may have added operands.
	count := len(extended.Operands)
	return !nonSemantic || len(in.Args)-2 <= count || count > 0 && extended.Operands[count-1].Quantifier == spec.Variadic
}
