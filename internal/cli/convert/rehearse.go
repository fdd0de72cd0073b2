package convert

import (
	"runtime"
	"sync"

	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
	"github.com/spvir/spvir/validate"
)

var rehearsal sync.Once

// rehearse has an idle core take a small module through the steps that the first text is about to take.
// What is built at first use is then ready in time: the parsers, the commonest rows and the validator's table.
func rehearse(encodes bool) {
	rehearsal.Do(func() {
		if runtime.GOMAXPROCS(0) > 1 {
			go runRehearsal(encodes) // its faults are a test's concern
		}
	})
}

func runRehearsal(encodes bool) error {
	m, err := textir.Read("", []byte(rehearsed))
	if err != nil || !encodes {
		return err
	}
	_, findings, err := spvbin.EncodeOptions{}.EncodeAndValidate(m, validate.Options{})
	if err != nil {
		return err
	}
	return findings.Err()
}

const rehearsed = `!p = !spirv.ptr<vector<2xi32>, Private>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @g : !p
  spirv.func @f(%n: i32, %x: f32) "None" {
    %g = spirv.mlir.addressof @g : !p
    %0 = spirv.Constant 0 : i32
    %1 = spirv.AccessChain %g[%0] : !p, i32 -> !spirv.ptr<i32, Private>
    %2 = spirv.Load "Private" %1 : i32
    %3 = spirv.IAdd %2, %n : i32
    %4 = spirv.CompositeConstruct %2, %3 : (i32, i32) -> vector<2xi32>
    %5 = spirv.CompositeExtract %4[1 : i32] : vector<2xi32>
    %6 = spirv.IEqual %5, %n : i32
    %7 = spirv.FMul %x, %x : f32
    %8 = spirv.Bitcast %7 : f32 to i32
    spirv.mlir.selection {
      spirv.BranchConditional %6, ^a, ^b
    ^a:
      spirv.Store "Private" %1, %8 : i32
      spirv.Branch ^b
    ^b:
      spirv.mlir.merge
    }
    spirv.Return
  }
}`
