// Package pipeline holds the flags of spv-opt that choose passes and watch them run.
package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/passes"
)

// A Pipeline is the passes of one command line. Its runs may go side by side.
type Pipeline struct {
	known []*passes.Pass // the first of a name counts
	steps []passes.Step
	text  string
	// shared are the options given as flags of their own, for each pass that takes them.
	shared []passes.Option

	list, show, verifyEach, verifyRoundTrip bool
	runReproducer                           bool
	reproducer, crashReproducer             string

	dumps      dumpFlags
	statistics statistics
	times      timesheet
}

// New adds the flags of a pipeline, with one for each of extra and each built-in pass.
func New(s *convert.Session, flags *pflag.FlagSet, extra []*passes.Pass) *Pipeline {
	p := &Pipeline{known: slices.Concat(extra, passes.All(), reportingPasses(s))}
	flags.StringVarP(&p.text, "pass-pipeline", "p", "", "run a `pipeline` such as 'builtin.module(spirv.module(inline, cse))'")
	flags.BoolVar(&p.list, "list-passes", false, "print the passes and their options, and do nothing else")
	flags.BoolVar(&p.show, "dump-pass-pipeline", false, "print the pipeline to standard error before it runs")
	flags.BoolVar(&p.verifyEach, "verify-each", false, "also verify after each step inside a pipeline such as -O")
	flags.BoolVar(&p.verifyRoundTrip, "verify-roundtrip", false, "check that the input reads back the same from its custom and generic forms")
	flags.BoolVar(&p.runReproducer, "run-reproducer", false, "first run the pipeline that a reproducer holds")
	flags.StringVar(&p.reproducer, "mlir-generate-reproducer", "", "write the result and the pipeline to this `file`")
	flags.StringVar(&p.crashReproducer, "mlir-pass-pipeline-crash-reproducer", "", "if a pass fails, write the input and the pipeline to this `file`")
	p.addOptionFlag(flags, "preserve-bindings", "with -O or -Os, keep the descriptor bindings that nothing uses")
	p.addOptionFlag(flags, "preserve-interface", "with -O or -Os, keep every variable that an entry point lists")
	p.dumps.addFlags(flags)
	p.statistics.addFlags(flags)
	p.times.addFlags(flags)
	for _, pass := range p.known {
		if flags.Lookup(pass.Name) == nil {
			p.addPassFlag(flags, pass)
		}
	}
	return p
}

func (p *Pipeline) addPassFlag(flags *pflag.FlagSet, pass *passes.Pass) {
	flags.BoolFunc(pass.Name, "pass: "+pass.Summary, func(options string) error {
		if options == "true" { // the value of a flag given alone
			options = ""
		}
		step, err := pass.With(options)
		p.steps = append(p.steps, step)
		return err
	})
	flags.Lookup(pass.Name).Hidden = pass.Hidden
}

func (p *Pipeline) addOptionFlag(flags *pflag.FlagSet, name, usage string) {
	flags.BoolFunc(name, usage, func(value string) error {
		on, err := strconv.ParseBool(value)
		p.shared = append(p.shared, passes.Option{Name: name, Value: strconv.FormatBool(on)})
		return err
	})
}

func (p *Pipeline) shareOptions() {
	for i := range p.steps {
		for _, option := range p.shared {
			if step := &p.steps[i]; slices.Contains(step.Pass.Options, option.Name) {
				step.Options = append(step.Options, option)
			}
		}
	}
}

// Around checks the flags, calls work unless they ask for something else, and prints the reports on all its runs.
func (p *Pipeline) Around(s *convert.Session, work func() error) (err error) {
	if p.list {
		return p.listPasses(s.Env)
	}
	if p.text != "" {
		if len(p.steps) > 0 {
			return errors.New("'-pass-pipeline' option can't be used with individual pass options")
		}
		if p.steps, err = passes.ParsePipeline(p.text, p.known...); err != nil {
			return err
		}
	}
	p.shareOptions()
	if err := p.dumps.check(p.known); err != nil {
		return err
	}
	if s.OutDir != "" && p.reproducer+p.crashReproducer != "" {
		return errors.New("a reproducer is of one input, and cannot be made with --out-dir")
	}
	defer p.times.report(s.Stderr)()
	defer p.statistics.report(s.Stderr)
	return work()
}

func (p *Pipeline) listPasses(env command.Env) error {
	known := slices.Clone(p.known)
	slices.SortStableFunc(known, func(a, b *passes.Pass) int { return cmp.Compare(a.Name, b.Name) })
	var list strings.Builder
	for _, pass := range slices.CompactFunc(known, func(a, b *passes.Pass) bool { return a.Name == b.Name }) {
		fmt.Fprintf(&list, "  --%-40s -   %s\n", pass.Name, pass.Summary)
		for _, option := range pass.Options {
			fmt.Fprintf(&list, "    --%s\n", option)
		}
	}
	_, err := fmt.Fprint(env.Stdout, "Passes:\n", &list)
	return err
}

func title(pass *passes.Pass) string { return cmp.Or(pass.Title, pass.Name) }

// heading is that of MLIR's reports.
func heading(text string) string {
	rule := "===" + strings.Repeat("-", 73) + "===\n"
	return rule + strings.Repeat(" ", (80-len(text))/2) + text + "\n" + rule
}
