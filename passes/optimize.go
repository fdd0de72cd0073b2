package passes

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
)

// optimizerSteps is -O and -Os, which differ only in the option for-size.
var optimizerSteps = []string{
	"spirv-inline",
	"spirv-simplify-cfg",
	"sroa",
	"mem2reg",
	"canonicalize",
	"cse",
	"spirv-unroll",
	"sroa",
	"mem2reg",
	"spirv-adce",
	"spirv-simplify-cfg",
}

// optimizers returns -O and -Os. The single passes must be registered.
func optimizers() []*Pass {
	return []*Pass{
		optimizer("O", "optimize: inline, promote variables, fold, and remove what is dead"),
		optimizer("Os", "optimize as -O does, but inline and unroll only where the module shrinks", Option{"for-size", "true"}),
	}
}

func optimizer(name, summary string, options ...Option) *Pass {
	pipeline := &Pass{Name: name, Summary: summary, On: dialect.OpModule, Flat: true, Options: []string{"preserve-bindings", "preserve-interface"}}
	for _, line := range optimizerSteps {
		passName, own, _ := strings.Cut(line, " ")
		step, err := builtIn[passName].With(own)
		if err != nil {
			panic(err) // the table is wrong
		}
		for _, option := range options {
			if slices.Contains(step.Pass.Options, option.Name) {
				step.Options = append(step.Options, option)
			}
		}
		pipeline.Steps = append(pipeline.Steps, step)
	}
	return pipeline
}
