package passes

import (
	"io"
	"time"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
)

// A Step is a pass with its options and its place in a pipeline.
type Step struct {
	Pass    *Pass
	Options []Option
	// Within leads from the root to the ops in reach, by the name of one op at each level,
	// the root first; "any" matches every name. If it is empty, the root is in reach.
	Within []string
}

// A Manager runs pipelines. Its fields are all optional.
type Manager struct {
	Output io.Writer              // becomes [Job.Output]
	Warn   func(*diag.Diagnostic) // becomes [Job.Warn]
	Before func(pass *Pass)
	After  func(pass *Pass, took time.Duration) // called before the result is verified
}

// Run applies passes to m in turn, with their default options.
func Run(m *ir.Module, passes ...*Pass) error {
	steps := make([]Step, len(passes))
	for i, pass := range passes {
		steps[i].Pass = pass
	}
	return Manager{}.Run(m, steps)
}

// Run applies steps to m in turn, and verifies it after each.
func (manager Manager) Run(m *ir.Module, steps []Step) error {
	for _, step := range steps {
		if manager.Before != nil {
			manager.Before(step.Pass)
		}
		start := time.Now()
		if err := manager.apply(m, m.Root, step); err != nil {
			return err
		}
		if manager.After != nil {
			manager.After(step.Pass, time.Since(start))
		}
		if err := dialect.Verify(m); err != nil {
			return err
		}
	}
	return nil
}

func (manager Manager) apply(m *ir.Module, root *ir.Op, step Step) error {
	job := Job{Module: m, Options: step.Options, Output: manager.Output, Warn: manager.Warn}
	if job.Output == nil {
		job.Output = io.Discard
	}
	if job.Warn == nil {
		job.Warn = func(*diag.Diagnostic) {}
	}
	if len(step.Within) > 0 && !isNamed(root, step.Within[0]) {
		return m.Errorf(root, "can't run '%s' pass manager on '%s' op", step.Within[0], root.Name())
	}
	for _, job.Op = range step.targets(root) {
		switch err := step.Pass.Run(&job); {
		case diag.ListOf(err) != nil:
			return err
		case err != nil:
			return m.Errorf(job.Op, "--%s: %v", step.Pass.Name, err)
		}
	}
	return nil
}

func isNamed(op *ir.Op, name string) bool { return name == "any" || name == op.Name() }

func (step Step) targets(root *ir.Op) []*ir.Op {
	inReach := []*ir.Op{root}
	for level := 1; level < len(step.Within); level++ {
		var inner []*ir.Op
		for _, outer := range inReach {
			for op := range outer.Body().Ops() {
				if op.Has(ir.Isolated) && isNamed(op, step.Within[level]) {
					inner = append(inner, op)
				}
			}
		}
		inReach = inner
	}
	if step.Pass.On == 0 {
		return inReach
	}
	var targets []*ir.Op
	for _, outer := range inReach {
		for op := range outer.Walk() {
			if op.Opcode() == step.Pass.On {
				targets = append(targets, op)
			}
		}
	}
	return targets
}
