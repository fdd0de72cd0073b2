package dialect_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// List what a pipeline needs to know of a shader.
func ExampleResources() {
	m, err := spvbin.ReadFile("../examples/tint.spv")
	if err != nil {
		log.Fatal(err)
	}
	for entry := range dialect.EntryPoints(m) {
		fmt.Println(entry.Model, entry.Name)
	}
	for r := range dialect.Resources(m) {
		fmt.Println(r.Set, r.Binding, r.Name, r.Type)
	}
	// Output:
	// Fragment main
	// 0 0 photo !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
	// 0 1 look !spirv.struct<Look, (tint: vector<4xf32> [0], passes: si32 [16]), Block>
	// 1 0 mask !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
}

// Move every resource of descriptor set 0 to set 2.
func ExampleResource_Bind() {
	m, err := spvbin.ReadFile("../examples/tint.spv")
	if err != nil {
		log.Fatal(err)
	}
	for r := range dialect.Resources(m) {
		if r.Set == 0 {
			r.Bind(2, r.Binding)
		}
	}
	path := filepath.Join(os.TempDir(), fmt.Sprint("moved", os.Getpid(), ".spv"))
	defer os.Remove(path)
	if err := spvbin.WriteFile(path, m); err != nil {
		log.Fatal(err)
	}

	moved, err := spvbin.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	for r := range dialect.Resources(moved) {
		fmt.Println(r.Name, r.Set, r.Binding)
	}
	// Output:
	// photo 2 0
	// look 2 1
	// mask 1 0
}

// Move a shader's output to another location, and mark it as of low precision.
func ExampleDecorate() {
	m, err := spvbin.ReadFile("../examples/tint.spv")
	if err != nil {
		log.Fatal(err)
	}
	c, pixel := m.Context, m.Root.Symbols()["pixel"]
	location, _ := dialect.Decoration(c, pixel, spec.DecorationLocation)
	fmt.Println(dialect.Decorate(c, pixel, spec.DecorationLocation, c.I32Attr(location.Args[0].Int()+3)))
	fmt.Println(dialect.Decorate(c, pixel, spec.DecorationRelaxedPrecision))
	fmt.Println(dialect.Decorate(c, pixel, spec.DecorationIndex))
	fmt.Println(dialect.Decorations(c, pixel))
	dialect.Undecorate(c, pixel, spec.DecorationLocation)
	fmt.Println(dialect.Decorations(c, pixel))
	// Output:
	// <nil>
	// <nil>
	// expected integer attribute for Index
	// [{Location [3 : i32]} {RelaxedPrecision []}]
	// [{RelaxedPrecision []}]
}

// Build a compute shader that writes the first 64 squares to a buffer.
func ExampleBuilder() {
	m := dialect.NewModule(spec.AddressingModelLogical, spec.MemoryModelGLSL450,
		ir.VCE{Version: spec.V1_3, Capabilities: []spec.Capability{spec.CapabilityShader}})
	c, b := m.Context, dialect.NewBuilder(m)

	block := c.Type(ir.TypeSpec{
		Kind:        ir.TypeStruct,
		Members:     []ir.Member{{Type: c.Array(c.I32(), 64, 4), HasOffset: true}},
		Decorations: []ir.Decoration{{Kind: spec.DecorationBlock}},
	})
	squares := b.Resource("squares", block, spec.StorageClassStorageBuffer, 0, 0)
	main := b.Func("main", nil, nil, func([]*ir.Value) {
		b.For(b.I32(0), b.I32(64), func(i *ir.Value) {
			cell := b.Op(spec.OpAccessChain, b.Use(squares), b.I32(0), i)
			b.Op(spec.OpStore, cell, b.Op(spec.OpIMul, i, i))
		})
	})
	b.EntryPoint(spec.ExecutionModelGLCompute, main)
	b.ExecutionMode(main, spec.ExecutionModeLocalSize, 1, 1, 1)
	if err := b.Finish(); err != nil {
		log.Fatal(err)
	}

	if err := textir.Print(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
	//   spirv.GlobalVariable @squares bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<64 x i32, stride=4> [0]), Block>, StorageBuffer>
	//   spirv.func @main() "None" {
	//     %cst0_i32 = spirv.Constant 0 : i32
	//     %cst64_i32 = spirv.Constant 64 : i32
	//     %0 = spirv.mlir.loop -> i32 {
	//       spirv.Branch ^bb1(%cst0_i32 : i32)
	//     ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb3
	//       %2 = spirv.SLessThan %1, %cst64_i32 : i32
	//       spirv.BranchConditional %2, ^bb2, ^bb4
	//     ^bb2:  // pred: ^bb1
	//       %squares_addr = spirv.mlir.addressof @squares : !spirv.ptr<!spirv.struct<(!spirv.array<64 x i32, stride=4> [0]), Block>, StorageBuffer>
	//       %cst0_i32_0 = spirv.Constant 0 : i32
	//       %3 = spirv.AccessChain %squares_addr[%cst0_i32_0, %1] : !spirv.ptr<!spirv.struct<(!spirv.array<64 x i32, stride=4> [0]), Block>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
	//       %4 = spirv.IMul %1, %1 : i32
	//       spirv.Store "StorageBuffer" %3, %4 : i32
	//       %cst1_i32 = spirv.Constant 1 : i32
	//       %5 = spirv.IAdd %1, %cst1_i32 : i32
	//       spirv.Branch ^bb3
	//     ^bb3:  // pred: ^bb2
	//       spirv.Branch ^bb1(%5 : i32)
	//     ^bb4:  // pred: ^bb1
	//       spirv.mlir.merge %1 : i32
	//     }
	//     spirv.Return
	//   }
	//   spirv.EntryPoint "GLCompute" @main
	//   spirv.ExecutionMode @main "LocalSize", 1, 1, 1
	// }
}
