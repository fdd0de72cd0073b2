package passes

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
)

// optimizerStages is -O and -Os, which differ only in the option for-size. A stage is repeated,
// up to its number of rounds, on the functions that it still changes.
var optimizerStages = []struct {
	rounds int
	steps  []string
}{
	{1, []string{
		"spirv-inline", // first, since a variable whose address a call takes cannot be promoted
		"spirv-widen-loads",
		"spirv-simplify-cfg", // fewer blocks make all that follows cheaper
		"sroa",
		"mem2reg",
		"spirv-propagate-copies",
		"sccp",         // once: spirv-combine folds too, and only phis need more
		"spirv-inline", // where size decides, it is better known now
	}},
	{4, []string{
		"spirv-gvn",
		"spirv-combine",
		"spirv-dse", // compares pointers, which numbering has merged
		"spirv-adce globals=false",
		"spirv-simplify-cfg",        // weighs the arms of a diamond without their dead code
		"spirv-unroll sparing=true", // counts trips on phis
		"sroa",                      // for the indices that have become constants
		"mem2reg",
		"spirv-propagate-copies",
	}},
	{1, []string{
		"spirv-narrow-loads", // takes back the widening that led to no sharing
		"spirv-adce",
		"spirv-simplify-cfg",   // joins the blocks around the constructs that went
		"spirv-unsign-indices", // last, since any pass may make an index a constant
	}},
}

// optimizers returns -O and -Os. The single passes must be registered.
func optimizers() []*Pass {
	return []*Pass{
		optimizer("O", "optimize: inline, promote variables, fold, and remove what is dead"),
		optimizer("Os", "optimize as -O does, but inline and unroll only where the module shrinks", Option{"for-size", "true"}),
	}
}

func optimizer(name, summary string, settings ...Option) *Pass {
	options := []string{"preserve-bindings", "preserve-interface"}
	pipeline := &Pass{Name: name, Summary: summary, On: dialect.OpModule, Flat: true, Options: options}
	for _, stage := range optimizerStages {
		pass := &Pass{Name: name, Flat: true, Options: options, rounds: stage.rounds}
		for _, line := range stage.steps {
			pass.Steps = append(pass.Steps, optimizerStep(line, settings))
		}
		pipeline.Steps = append(pipeline.Steps, Step{Pass: pass})
	}
	return pipeline
}

func optimizerStep(line string, settings []Option) Step {
	name, options, _ := strings.Cut(line, " ")
	step, err := builtIn[name].With(options)
	if err != nil {
		panic(err) // the table is wrong
	}
	for _, option := range settings {
		if slices.Contains(step.Pass.Options, option.Name) {
			step.Options = append(step.Options, option)
		}
	}
	return step
}
