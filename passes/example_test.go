package passes_test

import (
	"fmt"
	"log"
	"os"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
	"github.com/spvir/spvir/validate"
)

// Set a specialization constant, and optimize as -O does.
func Example() {
	m, err := textir.Read("gain.mlir", []byte(`
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.SpecConstant @gain spec_id(0) = 1.0 : f32
  spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<f32, Output>
  spirv.GlobalVariable @unused bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Uniform>
  spirv.func @main() "None" {
    %gain = spirv.mlir.referenceof @gain : f32
    %0 = spirv.FMul %gain, %gain : f32
    %out = spirv.mlir.addressof @out : !spirv.ptr<f32, Output>
    spirv.Store "Output" %out, %0 : f32
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @out
}`))
	if err != nil {
		log.Fatal(err)
	}
	err = passes.Run(m, passes.Lookup("spirv-specialize").Set("gain", "3"), passes.Optimize().Set("preserve-bindings", "true"))
	if err != nil {
		log.Fatal(err)
	}
	if err := textir.Print(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
	//   spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<f32, Output>
	//   spirv.GlobalVariable @unused bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Uniform>
	//   spirv.func @main() "None" {
	//     %cst_f32 = spirv.Constant 9.000000e+00 : f32
	//     %out_addr = spirv.mlir.addressof @out : !spirv.ptr<f32, Output>
	//     spirv.Store "Output" %out_addr, %cst_f32 : f32
	//     spirv.Return
	//   }
	//   spirv.EntryPoint "Vertex" @main, @out
	// }
}

// Print every colour that a shader samples. Finish adds the extension that printing needs.
func ExampleFinish() {
	m, err := spvbin.ReadFile("../examples/tint.spv")
	if err != nil {
		log.Fatal(err)
	}
	b := dialect.NewBuilder(m)
	for op := range m.Root.Walk() {
		if op.Opcode() == spec.OpImageSampleImplicitLod {
			b.At(op.Next())
			b.DebugPrintf("sampled %v4f", op.Result())
		}
	}
	binary, err := passes.Finish(m, validate.Options{Env: validate.Vulkan1_0})
	if err != nil {
		log.Fatal(err)
	}
	if m, err = spvbin.Decode("printing.spv", binary); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Root.Attr("vce_triple"))
	for op := range m.Root.Walk() {
		if inst := dialect.Instruction(op); inst != nil && inst.Set() != nil {
			fmt.Println(inst.Set().Name, inst.Name, op.Operand(0).Type())
		}
	}
	// Output:
	// #spirv.vce<v1.0, [Shader], [SPV_KHR_non_semantic_info]>
	// NonSemantic.DebugPrintf DebugPrintf vector<4xf32>
	// NonSemantic.DebugPrintf DebugPrintf vector<4xf32>
}
