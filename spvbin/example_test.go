package spvbin_test

import (
	"fmt"
	"log"
	"os"

	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// From text to a binary and back.
func Example() {
	m, err := textir.Read("empty.mlir", []byte(`
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}`))
	if err != nil {
		log.Fatal(err)
	}
	binary, err := spvbin.Encode(m)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("magic and version: % x\n", binary[:8])

	if m, err = spvbin.Decode("empty.spv", binary); err != nil {
		log.Fatal(err)
	}
	if err := textir.Print(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// magic and version: 03 02 23 07 00 03 01 00
	// spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
	//   spirv.func @main() "None" {
	//     spirv.Return
	//   }
	//   spirv.EntryPoint "Vertex" @main
	// }
}
