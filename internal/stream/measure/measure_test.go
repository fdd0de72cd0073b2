package measure_test

import (
	"testing"

	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
)

const module = `OpMemoryModel Logical GLSL450
OpDecorate %floats ArrayStride 16
OpDecorate %grid ArrayStride 48
OpDecorate %some ArrayStride 8
OpDecorate %rest ArrayStride 4
OpMemberDecorate %rows 0 Offset 32
OpMemberDecorate %rows 0 RowMajor
OpMemberDecorate %rows 0 MatrixStride 16
OpMemberDecorate %rows 1 Offset 0
OpMemberDecorate %open 0 Offset 0
OpMemberDecorate %open 1 Offset 12
%u32 = OpTypeInt 32 0
%f32 = OpTypeFloat 32
%f64 = OpTypeFloat 64
%three = OpConstant %u32 3
%five = OpSpecConstant %u32 5
%vec3 = OpTypeVector %f32 3
%dvec3 = OpTypeVector %f64 3
%mat2x3 = OpTypeMatrix %vec3 2
%floats = OpTypeArray %f32 %three
%grid = OpTypeArray %floats %three
%some = OpTypeArray %f32 %five
%rest = OpTypeRuntimeArray %f32
%rows = OpTypeStruct %mat2x3 %f32
%open = OpTypeStruct %vec3 %rest
`

func TestMeasures(t *testing.T) {
	program, err := assembly.Assemble("types", module, assembly.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m, err := stream.FromWords("types", program.Words)
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]stream.Type{}
	for _, in := range m.Insts {
		named[program.Name(in.Result)] = m.Type(in.Result)
	}
	ts, order := measure.New(m, measure.Defaults), measure.Matrices{Stride: 32}
	for name, want := range map[string][6]uint64{ // extent, size, three alignments, locations
		"%vec3":   {12, 12, 4, 16, 16, 1},
		"%dvec3":  {24, 24, 8, 32, 32, 2},
		"%mat2x3": {64, 64, 4, 16, 16, 2},
		"%floats": {36, 48, 4, 4, 16, 3},
		"%grid":   {132, 144, 4, 4, 16, 9},
		"%some":   {36, 40, 4, 4, 16, 5},
		"%rows":   {72, 80, 4, 8, 16, 3},
		"%open":   {12, 12, 4, 16, 16, 2},
	} {
		of := named[name]
		got := [6]uint64{ts.Extent(of, order), ts.Size(of, order), ts.Alignment(of, order, measure.Scalar),
			ts.Alignment(of, order, measure.Base), ts.Alignment(of, order, measure.Extended), ts.Locations(of)}
		if got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if got := measure.New(m, measure.Least).Extent(named["%some"], order); got != 4 {
		t.Errorf("at its least, the specializable array takes %d bytes, want 4", got)
	}
}
