package exact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/textir"
)

// A case is "op; operand; ... = result", each "value : type". A result that is only a type must not be folded.
const nearestCases = `
FAdd; 0.1 : f32; 0.2 : f32 = 0x3E99999A : f32
FAdd; 0.1 : f64; 0.2 : f64 = 0x3FD3333333333334 : f64
FAdd; 2048.0 : f16; 1.0 : f16 = 2048.0 : f16
FAdd; 2048.0 : f16; 3.0 : f16 = 2052.0 : f16
FSub; -0.0 : f32; 0.0 : f32 = -0.0 : f32
FDiv; 1.0 : f32; 3.0 : f32 = 0x3EAAAAAB : f32
FDiv; 1.0 : f32; 0.0 : f32 = f32
FMul; 3.0e38 : f32; 2.0 : f32 = f32
FMul; 1.0e-20 : f32; 1.0e-20 : f32 = f32
FMul; 0x00000001 : f32; 1.0e30 : f32 = f32
FMul; 0x00800000 : f32; 2.0 : f32 = 0x01000000 : f32
FAdd; 0x7F800000 : f32; 1.0 : f32 = f32
FNegate; 0.0 : f32 = -0.0 : f32
FMod; -5.5 : f32; 2.0 : f32 = 0.5 : f32
FRem; -5.5 : f32; 2.0 : f32 = -1.5 : f32
FMod; 1.0 : f32; 0.1 : f32 = f32
FOrdLessThan; 1.0 : f32; 0x7F800000 : f32 = true : i1
FOrdNotEqual; 0x7FC00000 : f32; 1.0 : f32 = false : i1
FUnordEqual; 0x7FC00000 : f32; 1.0 : f32 = true : i1
FOrdEqual; 0.0 : f32; -0.0 : f32 = true : i1
FOrdGreaterThan; 0x00000001 : f32; 0.0 : f32 = i1
FUnordGreaterThanEqual; dense<[1.0, 2.0, 3.0]> : vector<3xf32>; dense<2.0> : vector<3xf32> = dense<[false, true, true]> : vector<3xi1>
IsInf; 0xFF800000 : f32 = true : i1
IsNan; 0xFF800000 : f32 = false : i1
Any; dense<[false, true]> : vector<2xi1> = true : i1
All; dense<[false, true]> : vector<2xi1> = false : i1

ConvertSToF; -16777217 : i32 = -16777216.0 : f32
ConvertUToF; -1 : i32 = 4294967296.0 : f32
ConvertSToF; 70000 : i32 = f16
ConvertFToS; -2.9 : f32 = -2 : i32
ConvertFToS; 2147483648.0 : f32 = i32
ConvertFToU; 3.0e9 : f32 = 3000000000 : i32
ConvertFToU; -1.0 : f32 = i32
FConvert; 0.1 : f64 = 0x3DCCCCCD : f32
QuantizeToF16; 0.1 : f32 = f32
SConvert; -3 : i8 = -3 : i32
UConvert; -3 : i8 = 253 : i32
Bitcast; 1.0 : f32 = 1065353216 : i32
Bitcast; dense<[1, 2]> : vector<2xi32> = 8589934593 : i64
Bitcast; 67305985 : i32 = dense<[1, 2, 3, 4]> : vector<4xi8>

BitCount; 29 : i32 = 4 : i32
BitReverse; 6 : i8 = 96 : i8
BitFieldUExtract; 2748 : i32; 4 : i32; 4 : i32 = 11 : i32
BitFieldSExtract; 2748 : i32; 4 : i32; 4 : i32 = -5 : i32
BitFieldSExtract; -1 : i32; 4 : i32; 0 : i32 = 0 : i32
BitFieldUExtract; 1 : i32; 30 : i32; 3 : i32 = i32
BitFieldInsert; 4095 : i32; 18 : i32; 4 : i32; 4 : i32 = 3887 : i32
GL.FindILsb; 0 : i32 = -1 : i32
GL.FindILsb; 40 : i32 = 3 : i32
GL.FindUMsb; 40 : i32 = 5 : i32
GL.FindSMsb; -41 : i32 = 5 : i32
GL.FindSMsb; -1 : i32 = -1 : i32
GL.SAbs; -7 : i32 = 7 : i32
GL.SSign; -7 : i32 = -1 : i32
GL.UMin; -7 : i32; 3 : i32 = 3 : i32
GL.SMax; -7 : i32; 3 : i32 = 3 : i32
GL.SClamp; -7 : i32; -2 : i32; 3 : i32 = -2 : i32
GL.UClamp; 1 : i32; -2 : i32; 3 : i32 = i32
CL.clz; 5 : i16 = 13 : i16
CL.ctz; 0 : i16 = 16 : i16
CL.rotate; -127 : i8; 9 : i8 = 3 : i8

GL.Floor; -1.5 : f32 = -2.0 : f32
GL.Fract; -1.25 : f32 = 0.75 : f32
GL.Round; 2.5 : f32 = f32
GL.RoundEven; 2.5 : f32 = 2.0 : f32
CL.round; 2.5 : f32 = 3.0 : f32
GL.FSign; -3.0 : f32 = -1.0 : f32
GL.Step; 2.0 : f32; 1.0 : f32 = 0.0 : f32
GL.SmoothStep; 1.0 : f32; 5.0 : f32; 2.0 : f32 = 0.15625 : f32
GL.FMix; 2.0 : f32; 10.0 : f32; 0.25 : f32 = 4.0 : f32
GL.FClamp; 7.0 : f32; 1.0 : f32; 3.0 : f32 = 3.0 : f32
GL.FClamp; 7.0 : f32; 3.0 : f32; 1.0 : f32 = f32
GL.Fma; 2.0 : f32; 3.0 : f32; 1.0 : f32 = 7.0 : f32
GL.Fma; 0.1 : f32; 10.0 : f32; -1.0 : f32 = f32
GL.Sqrt; 2.0 : f32 = 0x3FB504F3 : f32
GL.Sqrt; -2.0 : f32 = f32
GL.InverseSqrt; 4.0 : f32 = 0.5 : f32
GL.Pow; 2.0 : f32; 5.0 : f32 = 32.0 : f32
GL.Pow; -2.0 : f32; 2.0 : f32 = f32
GL.Sin; 1.0 : f32 = 0x3F576AA4 : f32
GL.Radians; 180.0 : f32 = 0x40490FDB : f32
GL.Atan2; 1.0 : f32; 0.0 : f32 = 0x3FC90FDB : f32
GL.Log; 0.0 : f32 = f32
CL.sin; 1.0 : f64 = f64
GL.Ldexp; 3.0 : f32; -2 : i32 = 0.75 : f32

Dot; dense<[1.0, 2.0]> : vector<2xf32>; dense<[3.0, 5.0]> : vector<2xf32> = 13.0 : f32
GL.Distance; dense<[4.0, 6.0]> : vector<2xf32>; dense<[1.0, 2.0]> : vector<2xf32> = 5.0 : f32
GL.Normalize; dense<[3.0, -4.0]> : vector<2xf32> = dense<[0.6, -0.8]> : vector<2xf32>
GL.Normalize; dense<0.0> : vector<2xf32> = vector<2xf32>
GL.Reflect; dense<[2.0, -3.0]> : vector<2xf32>; dense<[0.0, 1.0]> : vector<2xf32> = dense<[2.0, 3.0]> : vector<2xf32>
GL.Cross; dense<[1.0, 2.0, 3.0]> : vector<3xf32>; dense<[5.0, 7.0, 13.0]> : vector<3xf32> = dense<[5.0, 2.0, -3.0]> : vector<3xf32>
OuterProduct; dense<[1.0, 2.0]> : vector<2xf32>; dense<[3.0, 5.0]> : vector<2xf32> = [dense<[3.0, 6.0]> : vector<2xf32>, dense<[5.0, 10.0]> : vector<2xf32>] : !spirv.matrix<2 x vector<2xf32>>
VectorExtractDynamic; dense<[4, 6]> : vector<2xi32>; 2 : i32 = i32
GL.PackUnorm4x8; dense<[0.0, 0.2, 2.0, -1.0]> : vector<4xf32> = 16724736 : i32
GL.PackSnorm2x16; dense<[-1.0, 1.0]> : vector<2xf32> = 2147450881 : i32
GL.PackHalf2x16; dense<[1.0, -2.0]> : vector<2xf32> = 3221240832 : i32
GL.PackHalf2x16; dense<[1.0, 0.1]> : vector<2xf32> = i32
GL.UnpackHalf2x16; 3221240832 : i32 = dense<[1.0, -2.0]> : vector<2xf32>
GL.UnpackSnorm4x8; 8355968 : i32 = dense<[-1.0, -1.0, 1.0, 0.0]> : vector<4xf32>
`

const directedCases = `
FAdd; 1.0 : f32; -1.0e-30 : f32 = f32
ConvertSToF; 16777217 : i32 = f32
ConvertSToF; 12 : i32 = 12.0 : f32
FConvert; 0.1 : f64 = f32
FConvert; 0.5 : f64 = 0.5 : f32
GL.FMax; 1.0 : f32; 2.0 : f32 = 2.0 : f32
`

func TestFoldsRoundingToNearest(t *testing.T) { checkCases(t, &exact.Evaluator{}, nearestCases) }

func TestFoldsUnderDirectedRounding(t *testing.T) {
	checkCases(t, &exact.Evaluator{Directed: true}, directedCases)
}

func typeOf(constant string) string { return constant[strings.LastIndex(" : "+constant, " : "):] }

func checkCases(t *testing.T, e *exact.Evaluator, cases string) {
	for line := range strings.FieldsFuncSeq(cases, func(r rune) bool { return r == '\n' }) {
		call, result, _ := strings.Cut(line, " = ")
		parts := strings.Split(call, "; ")
		var text strings.Builder
		var names, types []string
		text.WriteString(`spirv.func @f() "None" {`)
		for i, operand := range parts[1:] {
			names, types = append(names, fmt.Sprint("%", i)), append(types, typeOf(operand))
			fmt.Fprintf(&text, "%%%d = spirv.Constant %s\n", i, operand)
		}
		fmt.Fprintf(&text, "%%got = \"spirv.%s\"(%s) : (%s) -> %s\n", parts[0], strings.Join(names, ", "), strings.Join(types, ", "), typeOf(result))
		if typeOf(result) != result {
			fmt.Fprintf(&text, "%%want = spirv.Constant %s\n", strings.TrimSuffix(result, " : i1"))
		}
		m, err := textir.Read("case.mlir", []byte(text.String()+"spirv.Return }"))
		if err != nil {
			t.Errorf("%s: %v", line, err)
			continue
		}
		var constants []*ir.Attr
		op := m.Root.Body().First().Body().First()
		for ; op.Has(ir.ConstantLike); op = op.Next() {
			constants = append(constants, e.Constant(op.Result()))
		}
		if _, got := e.Fold(op, constants); got != op.Next().Attr("value") {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
