package pipeline

import (
	"slices"

	"github.com/spvir/spvir/passes"
)

// LinkFiles reports whether the pipeline combines modules, and so can take several files. As with
// any linker, files then make a program unless a library is asked for.
func (p *Pipeline) LinkFiles() (links bool) {
	for i := range p.steps {
		if step := &p.steps[i]; step.Pass.Name == "spirv-combine-modules" {
			step.Options, links = slices.Insert(step.Options, 0, passes.Option{Name: "create-library", Value: "false"}), true
		}
	}
	return links
}
