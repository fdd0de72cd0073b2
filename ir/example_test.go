package ir_test

import (
	"fmt"
	"log"
	"os"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir"
)

// Walk over a module, follow uses, and take an op out.
func Example() {
	m, err := textir.Read("copy.mlir", []byte(`
spirv.func @square(%x: f32) -> f32 "None" {
  %copy = spirv.CopyObject %x : f32
  %0 = spirv.FMul %copy, %copy : f32
  spirv.ReturnValue %0 : f32
}`))
	if err != nil {
		log.Fatal(err)
	}
	for op := range m.Root.Walk() {
		if op.Opcode() != spec.OpCopyObject {
			continue
		}
		for use := range op.Result().Uses() {
			fmt.Println("used by", use.Op().Name(), "at", m.Source.Position(use.Op().Pos()))
		}
		op.Result().ReplaceUsesWith(op.Operand(0))
		op.Erase()
	}
	if err := textir.Print(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// used by spirv.FMul at copy.mlir:4:8
	// used by spirv.FMul at copy.mlir:4:8
	// module {
	//   spirv.func @square(%arg0: f32) -> f32 "None" {
	//     %0 = spirv.FMul %arg0, %arg0 : f32
	//     spirv.ReturnValue %0 : f32
	//   }
	// }
}

// Equal types are one pointer.
func ExampleContext() {
	c := ir.NewContext()
	colors := c.Array(c.Vector(c.Float(32), 4), 8, 16)
	fmt.Println(colors, colors.Elem() == c.Vector(c.Float(32), 4))
	// Output: !spirv.array<8 x vector<4xf32>, stride=16> true
}
