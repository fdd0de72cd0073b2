package textir_test

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/textir"
)

// Read a file, and print it in the generic form, which shows each op as the library holds it.
func ExampleReadFile() {
	m, err := textir.ReadFile("testdata/negate.mlir")
	if err != nil {
		log.Fatal(err)
	}
	if err := (textir.PrintOptions{Generic: true}).Print(os.Stdout, m); err != nil {
		log.Fatal(err)
	}
	// Output:
	// "builtin.module"() ({
	//   "spirv.func"() <{function_control = #spirv.function_control<None>, function_type = (f32) -> f32, sym_name = "negate"}> ({
	//   ^bb0(%arg0: f32):
	//     %0 = "spirv.FNegate"(%arg0) : (f32) -> f32
	//     "spirv.ReturnValue"(%0) : (f32) -> ()
	//   }) : () -> ()
	// }) : () -> ()
}

// An error says where it is.
func ExampleRead() {
	_, err := textir.Read("typo.mlir", []byte("spirv.func @f() \"None\" {\n  spirv.ReturnValue %nothing : f32\n}"))
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		fmt.Println(d.Position().Line, d.Position().Column, d.Message)
	}
	// Output: 2 21 use of undeclared SSA value name
}
