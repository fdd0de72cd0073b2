package passes_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir"
)

func ExampleRewrite() {
	m, err := textir.Read("twice.mlir", []byte(`
spirv.func @quadruple(%x: vector<2xi32>) -> vector<2xi32> "None" {
  %two = spirv.Constant dense<2> : vector<2xi32>
  %0 = spirv.IMul %two, %x : vector<2xi32>
  %1 = spirv.IMul %0, %two : vector<2xi32>
  spirv.ReturnValue %1 : vector<2xi32>
}`))
	if err != nil {
		panic(err)
	}
	err = passes.Rewrite(m, m.Root, func(r *passes.Rewriter, op *ir.Op) bool {
		if op.Opcode() != spec.OpIMul {
			return false
		}
		// The driver has moved a constant to the right.
		if factor, ok := passes.IntConstant(op.Operand(1)); !ok || factor != 2 {
			return false
		}
		r.Replace(op, r.Op(spec.OpIAdd, op.Operand(0), op.Operand(0)))
		return true
	})
	if err == nil {
		err = textir.Print(os.Stdout, m)
	}
	if err != nil {
		panic(err)
	}
	// Output:
	// module {
	//   spirv.func @quadruple(%arg0: vector<2xi32>) -> vector<2xi32> "None" {
	//     %0 = spirv.IAdd %arg0, %arg0 : vector<2xi32>
	//     %1 = spirv.IAdd %0, %0 : vector<2xi32>
	//     spirv.ReturnValue %1 : vector<2xi32>
	//   }
	// }
}

func TestRewritingInCirclesIsAnError(t *testing.T) {
	m := readSelecting()
	err := passes.Rewrite(m, m.Root, func(r *passes.Rewriter, op *ir.Op) bool {
		if op.Opcode() == spec.OpSNegate {
			r.Replace(op, r.Op(spec.OpSNegate, op.Operand(0)))
		}
		return op.Opcode() == spec.OpSNegate
	})
	if err == nil || !strings.Contains(err.Error(), "did not converge") {
		t.Errorf("got %v", err)
	}
}

func TestMatchersSeeThroughSplats(t *testing.T) {
	for literal, want := range map[string]string{
		"-3 : i8":                       "int -3",
		"200 : ui8":                     "int 200",
		"dense<7> : vector<3xi32>":      "int 7",
		"dense<[7, 8]> : vector<2xi32>": "",
		"dense<-1.5> : vector<2xf16>":   "float -1.5",
		"0x7F800000 : f32":              "",
		"dense<true> : vector<4xi1>":    "bool true",
		"false":                         "bool false",
	} {
		m := must(textir.Read("constant.mlir", []byte("spirv.func @f() \"None\" {\n%0 = spirv.Constant "+literal+"\nspirv.Return }")))
		v, got := find(m.Root, spec.OpConstant).Result(), ""
		if n, ok := passes.IntConstant(v); ok {
			got += fmt.Sprint("int ", n)
		}
		if x, ok := passes.FloatConstant(v); ok {
			got += fmt.Sprint("float ", x)
		}
		if truth, ok := passes.BoolConstant(v); ok {
			got += fmt.Sprint("bool ", truth)
		}
		if got != want {
			t.Errorf("%s matches %q, want %q", literal, got, want)
		}
	}
}
