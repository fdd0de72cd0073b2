package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/cli/cfgdot"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spvbin"
)

// An optimizer holds the flags of spv-opt. Its jobs run side by side, and take streams from their Job.
type optimizer struct {
	extra                   []*passes.Pass
	steps                   []passes.Step
	pipeline                string
	printBefore, printAfter bool
	verifyEach              bool
	timing, viewCFG         bool
	times                   timesheet
}

const optHelp = `Examples:
  spv-opt shader.mlir                                 read, verify and print
  spv-opt --canonicalize --cse shader.mlir            run passes, in the order given
  spv-opt --strip-debuginfo a.spv -o b.spv            a binary in, a binary out
  spv-opt --cse shaders --out-dir small               every module under a folder
  spv-opt shader.spv -o shader.h                      the words as an array, for C or (.go) Go
  spv-opt --view-cfg shader.spv | dot -Tsvg -o cfg.svg

Verifies and transforms SPIR-V, given as the text of MLIR's spirv dialect or as a binary.
Long flags also work with one dash, as in mlir-opt.`

// Opt returns the spv-opt command, with a flag for each built-in pass and each of extra.
// One of extra takes the place of a built-in pass of the same name.
func Opt(extra ...*passes.Pass) Command {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		s := convert.NewSession(command.Env{Context: ctx, Dir: dir, Stdin: stdin, Stdout: stdout, Stderr: stderr})
		o := &optimizer{extra: extra}
		cmd := &cobra.Command{Use: "spv-opt [passes] [file|-] [-o file]", Long: optHelp}
		s.AddFlags(cmd.Flags(), convert.SplitMarker)
		o.addFlags(cmd.Flags())
		return s.Main(cmd, args, func(inputs []string) error { return o.run(s, inputs) })
	}
}

func (o *optimizer) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&o.viewCFG, "view-cfg", false, "write each function's control flow as Graphviz DOT, in place of the text")
	flags.StringVarP(&o.pipeline, "pass-pipeline", "p", "", "run a `pipeline` such as 'builtin.module(spirv.module(inline, cse))'")
	flags.BoolVar(&o.printBefore, "mlir-print-ir-before-all", false, "print the module to standard error before each pass")
	flags.BoolVar(&o.printAfter, "mlir-print-ir-after-all", false, "print the module to standard error after each pass")
	flags.BoolVar(&o.timing, "mlir-timing", false, "report the time of each step to standard error")
	flags.BoolVar(&o.verifyEach, "verify-each", false, "also verify after each step inside a pipeline such as -O")

	for _, pass := range slices.Concat(o.extra, passes.All()) {
		if flags.Lookup(pass.Name) != nil {
			continue
		}
		flags.BoolFunc(pass.Name, "pass: "+pass.Summary, func(options string) error {
			if options == "true" { // the value of a flag given alone
				options = ""
			}
			step, err := pass.With(options)
			o.steps = append(o.steps, step)
			return err
		})
		flags.Lookup(pass.Name).Hidden = pass.Hidden
	}
}

var graph = &convert.Format{Suffix: ".dot"}

func (o *optimizer) run(s *convert.Session, inputs []string) (err error) {
	if o.pipeline != "" {
		if len(o.steps) > 0 {
			return errors.New("'-pass-pipeline' option can't be used with individual pass options")
		}
		if o.steps, err = passes.ParsePipeline(o.pipeline, o.extra...); err != nil {
			return err
		}
	}
	c := convert.Conversion{
		Takes: convert.TextOr(convert.BinaryInputs), Gives: convert.TextOr(convert.BinaryOutputs),
		KeepsFormat: true, Done: "written", Apply: o.apply,
	}
	if o.viewCFG {
		c.Gives, c.KeepsFormat = []*convert.Format{graph}, false
	}
	start := time.Now()
	err = s.Run(c, inputs)
	if o.timing {
		o.times.write(s.Stderr, time.Since(start))
	}
	return err
}

func (o *optimizer) apply(j *convert.Job) error {
	start := time.Now()
	m, err := o.load(j, j.In)
	if err != nil {
		return err
	}
	o.times.add("Parser", time.Since(start))
	if err := o.transform(j, m); err != nil {
		return err
	}
	start = time.Now()
	defer func() { o.times.add("Output", time.Since(start)) }()
	return o.write(j, m)
}

func (o *optimizer) transform(j *convert.Job, m *ir.Module) error {
	dump := func(wanted bool, when string, pass *passes.Pass) {
		if wanted {
			fmt.Fprintf(j.Stderr, "// -----// IR Dump %s %s (%s) //----- //\n", when, title(pass), pass.Name)
			_ = printText(j, j.Stderr, m)
		}
	}
	manager := passes.Manager{
		Output:      j.Stdout,
		Warn:        j.Report,
		KeepFlat:    j.Out.Format.FromBinary != nil,
		VerifyInner: o.verifyEach,
		Before:      func(pass *passes.Pass) { dump(o.printBefore, "Before", pass) },
		After: func(pass *passes.Pass, took time.Duration) {
			o.times.add(title(pass), took)
			dump(o.printAfter, "After", pass)
		},
	}
	return manager.Run(m, o.steps)
}

func title(pass *passes.Pass) string { return cmp.Or(pass.Title, pass.Name) }

func (o *optimizer) load(j *convert.Job, p convert.Piece) (*ir.Module, error) {
	m, err := j.Module(p)
	if err != nil || p.Format == convert.Text {
		return m, err
	}
	if j.NoVerify && (len(o.steps) > 0 || j.Out.Format.FromBinary != nil) { // passes and the serializer rely on a valid module
		if err := dialect.Verify(m); err != nil {
			return nil, err
		}
	}
	if !j.Read.NoImplicitModule {
		body := new(ir.Region)
		body.AddBlock().Insert(m.Root, nil)
		m.Root = new(ir.Builder).Create(ir.OpSpec{Info: dialect.Info(dialect.OpBuiltinModule), Regions: []*ir.Region{body}})
	}
	return m, nil
}

func (o *optimizer) write(j *convert.Job, m *ir.Module) error {
	switch j.Out.Format {
	case graph:
		return cfgdot.Write(j.Out, m.Root)
	case convert.Text:
		return printText(j, j.Out, m)
	}
	binary, err := j.Encode(m, spvbin.EncodeOptions{})
	if err != nil {
		return err
	}
	return j.WriteBinary(binary)
}

// printText ends with the empty line that mlir-opt prints.
func printText(j *convert.Job, out io.Writer, m *ir.Module) error {
	err := j.Print.Print(out, m)
	if err == nil {
		_, err = io.WriteString(out, "\n")
	}
	return err
}
