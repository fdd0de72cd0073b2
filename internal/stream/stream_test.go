package stream

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/spec"
)

func inst(opcode spec.Opcode, words ...uint32) []uint32 {
	return append([]uint32{uint32(len(words)+1)<<16 | uint32(opcode)}, words...)
}

func binaryOf(insts ...[]uint32) []byte {
	return AppendBytes(nil, slices.Concat(append([][]uint32{{spec.Magic, uint32(spec.V1_3), 0, 1 << 20, 0}}, insts...)...))
}

func mustRead(t *testing.T, insts ...[]uint32) *Module {
	t.Helper()
	m, err := Read("test.spv", binaryOf(insts...))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestOperandsAreTaggedByKind(t *testing.T) {
	m := mustRead(t,
		inst(spec.OpExtInstImport, AppendString([]uint32{9}, "OpenCL.std")...),
		inst(spec.OpTypeInt, 1, 64, 0),
		inst(spec.OpConstant, 1, 900_000, 7, 8),
		inst(spec.OpSwitch, 900_000, 3, 5, 6, 4),
		inst(spec.OpStore, 2, 3, uint32(spec.MemoryAccessAligned|spec.MemoryAccessMakePointerAvailable), 16, 4),
		inst(spec.OpSpecConstantOp, 1, 5, uint32(spec.OpCompositeExtract), 2, 1),
		inst(spec.OpExtInst, 1, 6, 9, uint32(spec.FindExtSet("OpenCL.std").Find("vloadn").Opcode), 2, 3, 4),
		inst(spec.OpIAdd, 1, 7, 2))
	want := []string{
		"LiteralString:3", "LiteralInteger:1 LiteralInteger:1", "LiteralContextDependentNumber:2",
		"IdRef:1 IdRef:1 LiteralContextDependentNumber:2 IdRef:1",
		"IdRef:1 IdRef:1 MemoryAccess:1 LiteralInteger:1 IdScope:1",
		"LiteralSpecConstantOpInteger:1 IdRef:1 LiteralInteger:1",
		"IdRef:1 LiteralExtInstInteger:1 IdRef:1 IdRef:1 LiteralInteger:1",
		"IdRef:1 the instruction ends before its operand 'operand_2'",
	}
	var reader OperandReader
	for i := range m.Insts {
		operands, err := reader.Read(m, &m.Insts[i])
		var got []string
		for _, operand := range operands {
			got = append(got, fmt.Sprintf("%v:%d", operand.Kind, operand.Len))
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if strings.Join(got, " ") != want[i] {
			t.Errorf("%v: got %q, want %q", m.Insts[i].Opcode, got, want[i])
		}
	}
	if value, _ := m.Integer(900_000); value != 8<<32|7 {
		t.Errorf("the constant is %#x", value)
	}
}

func TestDecorationsAreFoundByTargetAndThroughGroups(t *testing.T) {
	offset := uint32(spec.DecorationOffset)
	m := mustRead(t,
		inst(spec.OpMemberDecorate, 2, 1, offset, 12),
		inst(spec.OpDecorate, 3, offset, 40),
		inst(spec.OpDecorate, 2, uint32(spec.DecorationBlock)),
		inst(spec.OpDecorationGroup, 3),
		inst(spec.OpGroupMemberDecorate, 3, 2, 2),
		inst(spec.OpTypeBool, 1),
		inst(spec.OpTypeStruct, 2, 1),
		inst(spec.OpTypeStructContinuedINTEL, 1),
		inst(spec.OpTypeStructContinuedINTEL, 2))
	var offsets []uint32
	for member := range Member(3) {
		offsets = append(offsets, m.MemberDecoration(2, member, spec.DecorationOffset).Value())
	}
	if !slices.Equal(offsets, []uint32{0, 12, 40}) || !m.Has(2, spec.DecorationBlock) || m.Has(1, spec.DecorationBlock) || m.Has(2, spec.DecorationOffset) {
		t.Errorf("offsets %v, decorations %v", offsets, m.AllDecorations())
	}
	if whole := m.Def(2); !slices.Equal(whole.Args, []uint32{1, 1, 2}) || len(m.Alone(whole).Args) != 1 || m.Type(2).Member(2).Exists() {
		t.Errorf("the struct has members %v", whole.Args)
	}
}

func TestDamageIsNamed(t *testing.T) {
	whole := binaryOf(inst(spec.OpTypeBool, 1))
	for want, data := range map[string][]byte{
		"word 7: error: a second binary begins here":          slices.Concat(whole, whole),
		"word 7: error: the binary is padded with 8 zero":     slices.Concat(whole, make([]byte, 8)),
		"it is cut short, or padded with zero bytes":          slices.Concat(whole, make([]byte, 7)),
		"the instruction has 2 words, but the binary ends af": whole[:len(whole)-4],
	} {
		if _, err := Read("test.spv", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
