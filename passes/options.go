package passes

import (
	"fmt"
	"slices"
)

// Optimize returns the pass of -O.
func Optimize() *Pass { return Lookup("O") }

// OptimizeSize returns the pass of -Os.
func OptimizeSize() *Pass { return Lookup("Os") }

// Set returns a pass that is p with an option set, for [Run]. If p has no such option, running it is an error.
func (p *Pass) Set(option, value string) *Pass {
	if p == nil {
		return nil
	}
	set := &Pass{Name: p.Name, Summary: p.Summary, Options: p.Options, FreeOptions: p.FreeOptions, Flat: p.Flat}
	step := Step{Pass: p}
	if len(p.Steps) == 1 && p.Steps[0].Pass != nil && p.Steps[0].Pass.Name == p.Name && p.On == 0 { // it came from Set
		step = p.Steps[0]
	}
	if step.Options = append(slices.Clip(step.Options), Option{option, value}); p.FreeOptions || slices.Contains(p.Options, option) {
		set.Steps = []Step{step}
	} else {
		set.Run = func(*Job) error { return fmt.Errorf("no such option %s", option) }
	}
	return set
}
