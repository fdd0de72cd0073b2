package spvbin_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// These tests cross each size at which the decoder or the encoder changes path. Those of the
// longest instruction are in continued_test.go, and that of parallel bodies in parallel_test.go.

// throughText decodes a binary, prints it, and returns the binary of that text.
func throughText(t *testing.T, data []byte) *stream.Module {
	t.Helper()
	m, err := textir.Read("test.mlir", []byte(decodedText(t, spvbin.DecodeOptions{}, data)))
	if err != nil {
		t.Fatal(err)
	}
	return mustStream(t, mustEncode(t, m))
}

func mustStream(t *testing.T, data []byte) *stream.Module {
	t.Helper()
	binary, err := stream.Read("test.spv", data)
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// expectCopies checks the numbers that each OpCopyObject takes, in the order of a walk through their parts.
func expectCopies(t *testing.T, binary *stream.Module, copies int, want []uint64) {
	t.Helper()
	for _, inst := range binary.Insts {
		if inst.Opcode != spec.OpCopyObject {
			continue
		}
		if copies--; !slices.Equal(appendLeaves(nil, binary, inst.ID(0)), want) {
			t.Fatalf("a constant of %d numbers has changed", len(want))
		}
	}
	if copies != 0 {
		t.Fatalf("%d uses of a constant of %d numbers are lost", copies, len(want))
	}
}

func appendLeaves(leaves []uint64, binary *stream.Module, id stream.ID) []uint64 {
	def := binary.Def(id)
	parts := def.Args
	if def.Opcode == spec.OpSpecConstantOp {
		parts = parts[1:]
	} else if def.Opcode != spec.OpConstantComposite {
		return append(leaves, uint64(def.Arg(0))|uint64(def.Arg(1))<<32)
	}
	for _, part := range parts {
		leaves = appendLeaves(leaves, binary, stream.ID(part))
	}
	return leaves
}

func copiesOf(count int, typeAndValue string) string {
	return inFunction(joinEach(count, "", func(i int) string { return fmt.Sprintf("%%x%d = OpCopyObject %s\n", i, typeAndValue) }) + "OpReturn")
}

// The table of numbers grows after 16, 64, 256 and 1,024. Lists are packed, and looked up in batches,
// from 64 on; longer ones count against the budget for repeats, which the last case exceeds.
func TestArraysOfEveryLengthKeepTheirNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ length, uses int }{{1, 1}, {16, 1}, {17, 2}, {63, 2}, {64, 2}, {65, 2}, {129, 1}, {257, 1}, {1025, 1}, {4000, 270}} {
		for _, width := range []int{1, 16, 32, 64} {
			if c.length > 2000 && width != 32 {
				continue
			}
			want := make([]uint64, c.length)
			numbers := joinEach(c.length, "", func(i int) string {
				want[i] = random.Uint64() >> (64 - width)
				return fmt.Sprintf("%%c%d = OpConstant %%e %d\n", i, want[i])
			})
			assembly := fmt.Sprintf(`OpMemberName %%s 0 "table" | %%e = OpTypeInt %d 0 | %%n = OpConstant %%int %d | %%t = OpTypeArray %%e %%n
				%%s = OpTypeStruct %%t | %s %%all = OpConstantComposite %%t %s | %%held = OpConstantComposite %%s %%all`,
				width, c.length, numbers, joinEach(c.length, " ", func(i int) string { return fmt.Sprintf("%%c%d", i) }))
			expectCopies(t, throughText(t, assembleLoosely(commonAssembly+assembly+copiesOf(c.uses, "%s %held"))), c.uses, want)
		}
	}
}

// A chain of operations is written out in bodies while it has at most 32 parts.
func TestSpecOperationsOfEveryLengthKeepTheirOperands(t *testing.T) {
	for length := 14; length <= 18; length++ {
		want := []uint64{1000}
		chain := joinEach(length, "\n", func(i int) string {
			want = append(want, uint64(3*i+1))
			return fmt.Sprintf("%%k%d = OpConstant %%int %d | %%c%d = OpSpecConstantOp %%int ISub %%c%[1]d %%k%[1]d", i, 3*i+1, i+1)
		})
		assembly := "%c0 = OpSpecConstant %int 1000\n" + chain + copiesOf(2, fmt.Sprintf("%%int %%c%d", length))
		expectCopies(t, throughText(t, assembleLoosely(commonAssembly+assembly)), 2, want)
	}
}

// A tensor is spelled by its dimensions up to rank 1,024. Its shape needs a type and numbers
// that the module's context did not have when the encoder sized its tables.
func TestTensorsOfEveryRankKeepTheirShape(t *testing.T) {
	for _, rank := range []int{1, 63, 64, 1024, 1025} {
		want := make([]uint64, rank)
		extents := joinEach(rank, "\n", func(i int) string {
			want[i] = uint64(i + 3)
			return fmt.Sprintf("%%c%d = OpConstant %%int %d", i, want[i])
		})
		binary := throughText(t, assembleLoosely(commonAssembly+extents+fmt.Sprintf(`
			%%n = OpConstant %%int %d | %%a = OpTypeArray %%int %%n | %%shape = OpConstantComposite %%a %s
			%%t = OpTypeTensorARM %%int %%n %%shape | %%p = OpTypePointer UniformConstant %%t | %%v = OpVariable %%p UniformConstant`,
			rank, joinEach(rank, " ", func(i int) string { return fmt.Sprintf("%%c%d", i) }))))
		tensor := binary.DataType(&binary.Insts[len(binary.Insts)-1])
		if got := appendLeaves(nil, binary, tensor.ID(2)); !slices.Equal(got, want) {
			t.Errorf("rank %d has the shape %v", rank, got)
		}
	}
}

// Past 2^18 numbers the table grows more slowly, and past 2 MiB several workers write the bytes.
func TestAModuleOfWeightsKeepsItsNumbers(t *testing.T) {
	want := make([]uint64, 1<<18+9)
	for i := range want {
		want[i] = uint64(uint32(i) * 2654435761)
	}
	m := readLibrary(t, `spirv.func @f() "None" { spirv.Return }`)
	ctx, b := m.Context, new(ir.Builder)
	b.At(m.Root.Body().First().Body().First())
	array := arrayOfNumbers(ctx, len(want))
	weights := b.Simple(dialect.Info(spec.OpConstant), array, ctx.With(nil, "value", ctx.NumberList(ctx.I32(), want)))
	b.Simple(dialect.Info(spec.OpCopyObject), array, nil, weights.Result())
	expectCopies(t, mustStream(t, encodeAgain(t, mustEncode(t, m))), 1, want)
}
