// Package grammar walks Khronos's grammar. For each instruction and each enumerant it builds a
// binary word by word, with distinct operands, and takes it through decoding, printing,
// reading and encoding. The result must hold the same instructions.
//
// This shows that nothing is refused, dropped or swapped. It does not show that the type
// rules are right: the binaries need not be valid, and an op that no simple typing fits gets
// pipes for operands. The instructions in elsewhere have tests of their own.
package grammar

import (
	"bytes"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// elsewhere lists what means something only beside other instructions, and so is left to the
// lit files and to spvbin's tests. So are the annotations but OpDecorate, and continuations.
var elsewhere = []spec.Opcode{
	spec.OpExtInstImport, spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR, spec.OpSourceContinued,
	spec.OpName, spec.OpMemberName, spec.OpLine, spec.OpNoLine,
	spec.OpTypeVoid, spec.OpTypeFunction, spec.OpTypeForwardPointer, spec.OpTypeGraphARM,
	spec.OpUndef, spec.OpConstant, spec.OpConstantTrue, spec.OpConstantFalse, spec.OpConstantNull, spec.OpConstantComposite,
	spec.OpConstantCompositeReplicateEXT, spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT, spec.OpSpecConstantOp,
	spec.OpFunctionParameter, spec.OpFunctionEnd, spec.OpFunctionCall, spec.OpReturnValue,
	spec.OpLabel, spec.OpPhi, spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch,
	spec.OpGraphARM, spec.OpGraphConstantARM, spec.OpGraphEntryPointARM, spec.OpGraphInputARM, spec.OpGraphSetOutputARM, spec.OpGraphEndARM,
}

func instructions() iter.Seq[*spec.Instruction] {
	return func(yield func(*spec.Instruction) bool) {
		for inst := range opdef.Instructions {
			if isWalked(inst) && !yield(inst) {
				return
			}
		}
	}
}

func isWalked(inst *spec.Instruction) bool {
	return inst.Set() != nil || !slices.Contains(elsewhere, inst.Opcode) && !strings.HasSuffix(inst.Name, "ContinuedINTEL") &&
		(inst.Class != spec.ClassAnnotation || inst.Opcode == spec.OpDecorate)
}

func TestEveryInstruction(t *testing.T) {
	for inst := range instructions() {
		for _, bare := range []bool{false, true} {
			check(t, choose(sample{inst: inst, bare: bare}))
		}
	}
}

// Decorations and execution modes are enumerants too.
func TestEveryEnumerant(t *testing.T) {
	for kind := range spec.Kinds() {
		if !stream.IsEnum(kind) {
			continue
		}
		host, found := hostOf(kind)
		if !found {
			continue // its values are only ever held by constants
		}
		for _, enumerant := range kind.Enumerants() {
			host.enums[kind] = enumerant.Value
			check(t, choose(host))
		}
	}
}

// hostOf returns a sample with an operand of the kind, be it the parameter of another enum.
func hostOf(kind spec.Kind) (sample, bool) {
	takes := func(operands []spec.Operand) bool {
		return slices.ContainsFunc(operands, func(o spec.Operand) bool { return strings.TrimPrefix(o.Kind.String(), "Id") == kind.String() })
	}
	for inst := range instructions() {
		if takes(inst.Operands) {
			return sample{inst: inst, enums: map[spec.Kind]uint32{}}, true
		}
	}
	for outer := range spec.Kinds() {
		for _, enumerant := range outer.Enumerants() {
			if takes(enumerant.Parameters) {
				host, found := hostOf(outer)
				host.enums[outer] = enumerant.Value
				return host, found
			}
		}
	}
	return sample{}, false
}

// choose matches the instruction of an execution mode to whether the mode takes ids.
func choose(s sample) sample {
	switch mode, fixed := s.enums[spec.KindExecutionMode]; {
	case fixed:
		parameters := spec.KindExecutionMode.Lookup(mode).Parameters
		if len(parameters) > 0 && parameters[0].Kind.Category() == spec.CategoryID {
			s.inst = spec.OpExecutionModeId.Instruction()
		}
	case s.inst == spec.OpExecutionModeId.Instruction():
		s.enums = map[spec.Kind]uint32{spec.KindExecutionMode: uint32(spec.ExecutionModeLocalSizeId)}
	}
	return s
}

func (s sample) String() string {
	name := s.inst.Name
	if set := s.inst.Set(); set != nil {
		name = set.Name + " " + name
	}
	for _, kind := range slices.Sorted(maps.Keys(s.enums)) {
		name += fmt.Sprintf(" %v=%s", kind, kind.Append(nil, s.enums[kind]))
	}
	return name
}

func check(t *testing.T, s sample) {
	t.Helper()
	var refusal error
	for _, types := range typings {
		before := s.assemble(types)
		m, err := spvbin.DecodeOptions{Flat: true}.Decode("sample.spv", before)
		if refusal = err; err != nil {
			continue
		}
		var printed bytes.Buffer
		if err := textir.Print(&printed, m); err != nil {
			t.Fatalf("%v: %v", s, err)
		}
		if after, err := encodeText(printed.Bytes()); err != nil {
			t.Errorf("%v: %v\n%s", s, err, &printed)
		} else if listing(after) != listing(before) {
			t.Errorf("%v changed from\n%s\nto\n%s\nthrough\n%s", s, listing(before), listing(after), &printed)
		}
		return
	}
	t.Errorf("%v: %v", s, refusal)
}

func encodeText(text []byte) ([]byte, error) {
	m, err := textir.Read("sample.mlir", text)
	if err != nil {
		return nil, err
	}
	return spvbin.Encode(m)
}
