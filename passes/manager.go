package passes

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// A Step is a pass with its options and its place in a pipeline.
type Step struct {
	Pass    *Pass
	Options []Option
	// Within leads from the root to the ops in reach, by the name of one op at each level,
	// the root first; "any" matches every name. If it is empty, the root is in reach.
	Within []string
}

// A Manager runs pipelines. Its fields are all optional. For a pass that is a pipeline,
// Before and After are called for its steps in place of itself.
type Manager struct {
	Output io.Writer              // becomes [Job.Output]
	Warn   func(*diag.Diagnostic) // becomes [Job.Warn]
	Before func(pass *Pass)
	After  func(pass *Pass, took time.Duration) // called before the result is verified

	//lint:ignore U1000 private.Of reaches it through an interface
	privateHooks
}

type privateHooks = private.Fields[hooks]

// hooks are what spv-opt needs beyond a Manager's fields.
type hooks struct {
	// Apply is called in place of pass.Run(job), for each op that a pass runs on.
	Apply func(pass *Pass, job *Job) error

	// KeepFlat leaves the functions flat if the last pass asked for that. It saves the
	// folding into regions where only a binary is wanted.
	KeepFlat bool
	// VerifyInner also verifies after each step of a pass that is a pipeline.
	VerifyInner bool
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
	if err := checkSteps(steps, nil); err != nil {
		return err
	}
	r := run{Manager: manager, hooks: *private.Of(&manager), module: m}
	return r.steps(m.Root, steps, false)
}

// checkSteps finds what cannot run before anything has changed. outer are the pipelines around steps.
func checkSteps(steps []Step, outer []*Pass) error {
	for i, step := range steps {
		switch pass := step.Pass; {
		case pass == nil:
			return fmt.Errorf("pass %d of %d is nil, as from Lookup of an unknown name", i+1, len(steps))
		case (pass.Run == nil) == (pass.Steps == nil):
			return fmt.Errorf("pass %q needs either Run or Steps", pass.Name)
		case slices.Contains(outer, pass):
			return fmt.Errorf("pipeline %q is one of its own steps", pass.Name)
		}
		if err := checkSteps(step.Pass.Steps, append(outer, step.Pass)); err != nil {
			return err
		}
	}
	return nil
}

// A run is the state of one call of [Manager.Run].
type run struct {
	Manager
	hooks
	module *ir.Module
	flat   bool // the functions are flattened
	held   bool // and a pipeline keeps them so
	// settled are the functions that a repeated pipeline is done with.
	settled map[*ir.Op]bool
}

// steps applies steps to root. They are inner if another pass stands for them.
func (r *run) steps(root *ir.Op, steps []Step, inner bool) error {
	for i, step := range steps {
		staysFlat := r.held || r.KeepFlat && !inner
		if i+1 < len(steps) {
			staysFlat = r.held || steps[i+1].Pass.Flat
		}
		if err := r.step(root, step, staysFlat); err != nil {
			return err
		}
		if !inner || r.VerifyInner {
			if err := verifyAfter(r.module, step.Pass); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) step(root *ir.Op, step Step, staysFlat bool) error {
	pass := step.Pass
	if r.Before != nil && pass.Run != nil {
		r.Before(pass)
	}
	start := time.Now()
	if len(step.Within) > 0 && !isNamed(root, step.Within[0]) {
		return r.module.Errorf(root, "can't run '%s' pass manager on '%s' op", step.Within[0], root.Name())
	}
	if pass.Flat {
		r.setFlat(true)
	}
	scope := substitute.NewScope(r.module)
	for _, target := range step.targets(root) {
		if err := r.apply(target, step, scope); err != nil {
			return err
		}
	}
	if !staysFlat {
		r.setFlat(false)
	}
	if r.After != nil && pass.Run != nil {
		r.After(pass, time.Since(start))
	}
	return nil
}

func (r *run) apply(target *ir.Op, step Step, scope *substitute.Scope) error {
	if step.Pass.Run == nil {
		defer func(held bool) { r.held = held }(r.held)
		r.held = r.held || step.Pass.Flat
		return r.repeat(target, step.inner(), step.Pass.rounds)
	}
	job := Job{Module: r.module, Op: target, Options: step.Options, Output: r.Output, Warn: r.Warn, flat: r.flat, settled: r.settled}
	if step.Pass == builtIn[step.Pass.Name] { // another may make structs between two jobs
		job.scope = scope
	}
	if job.Output == nil {
		job.Output = io.Discard
	}
	if job.Warn == nil {
		job.Warn = func(*diag.Diagnostic) {}
	}
	var err error
	if r.Apply != nil {
		err = r.Apply(step.Pass, &job)
	} else {
		err = step.Pass.Run(&job)
	}
	if err != nil && diag.ListOf(err) == nil {
		return r.module.Errorf(target, "--%s: %v", step.Pass.Name, err)
	}
	return err
}

// inner returns the steps of a pipeline, with the options that it was given.
func (step Step) inner() []Step {
	steps := slices.Clone(step.Pass.Steps)
	for _, option := range step.Options {
		for i := range steps {
			if slices.Contains(steps[i].Pass.Options, option.Name) {
				steps[i].Options = append(slices.Clip(steps[i].Options), option)
			}
		}
	}
	return steps
}

// setFlat brings every function into the flat form, or back to regions.
func (r *run) setFlat(flat bool) {
	if r.flat == flat {
		return
	}
	r.flat = flat
	functions := walk.OpsWith(r.module.Root, ir.FunctionLike)
	builders := make([]ir.Builder, parallel.Workers(len(functions)))
	parallel.Each(len(functions), len(builders), func(worker, i int) {
		switch function := functions[i]; {
		case function.Opcode() != spec.OpFunction || function.Body() == nil:
		case flat:
			structure.Flatten(&builders[worker], r.module.Context, function)
		default:
			structure.Fold(&builders[worker], r.module.Context, function)
		}
	})
}

// verifyAfter blames a pass for the faults that it left.
func verifyAfter(m *ir.Module, pass *Pass) error {
	err := dialect.Verify(m)
	for _, fault := range diag.ListOf(err) {
		fault.Message = fmt.Sprintf("%s (after --%s)", fault.Message, pass.Name)
	}
	return err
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
		for op := range candidates(outer, step.Pass.On) {
			if op.Opcode() == step.Pass.On {
				targets = append(targets, op)
			}
		}
	}
	return targets
}

// candidates yields the ops in root that may be of a kind. No function of a spirv.module holds a module.
func candidates(root *ir.Op, kind spec.Opcode) iter.Seq[*ir.Op] {
	if kind == dialect.OpModule && root.Opcode() == kind {
		return slices.Values(walk.OpsWith(root, ir.SymbolTable))
	}
	return root.Walk()
}
