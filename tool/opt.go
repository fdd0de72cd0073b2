package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/cli/cfgdot"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
)

type optimizer struct {
	invocation
	extra                   []*passes.Pass
	steps                   []passes.Step
	pipeline                string
	printBefore, printAfter bool
	timing, viewCFG         bool
	times                   timesheet
}

const optHelp = `Examples:
  spv-opt shader.mlir                                 read, verify and print
  spv-opt --canonicalize --cse shader.mlir            run passes, in the order given
  spv-opt --strip-debuginfo a.spv -o b.spv            a binary in, a binary out
  spv-opt --view-cfg shader.spv | dot -Tsvg -o cfg.svg

Verifies and transforms SPIR-V, given as the text of MLIR's spirv dialect or as a binary.
Long flags also work with one dash, as in mlir-opt.`

// Opt returns the spv-opt command, with a flag for each built-in pass and each of extra.
// One of extra takes the place of a built-in pass of the same name.
func Opt(extra ...*passes.Pass) Command {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		o := &optimizer{invocation: invocation{ctx: ctx, dir: dir, stdin: stdin, stdout: stdout, stderr: stderr}, extra: extra}
		cmd := &cobra.Command{
			Use:  "spv-opt [passes] [file|-] [-o file]",
			Long: optHelp,
			Args: cobra.ArbitraryArgs,
			RunE: func(_ *cobra.Command, inputs []string) error { return o.run(inputs) },

			DisableFlagsInUseLine: true,
		}
		o.addFlags(cmd, defaultMarker)
		o.addPassFlags(cmd)
		return o.execute(cmd, args)
	}
}

func (o *optimizer) addPassFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&o.viewCFG, "view-cfg", false, "write each function's control flow as Graphviz DOT, in place of the text")
	flags.StringVarP(&o.pipeline, "pass-pipeline", "p", "", "run a `pipeline` such as 'builtin.module(spirv.module(inline, cse))'")
	flags.BoolVar(&o.printBefore, "mlir-print-ir-before-all", false, "print the module to standard error before each pass")
	flags.BoolVar(&o.printAfter, "mlir-print-ir-after-all", false, "print the module to standard error after each pass")
	flags.BoolVar(&o.timing, "mlir-timing", false, "report the time of each step to standard error")
	flags.Bool("verify-each", true, "")
	flags.Lookup("verify-each").Hidden = true // taken for MLIR's sake: the verifier always runs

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

func (o *optimizer) run(inputs []string) error {
	input, err := inputOf(inputs)
	if err != nil {
		return err
	}
	if o.pipeline != "" {
		if len(o.steps) > 0 {
			return errors.New("'-pass-pipeline' option can't be used with individual pass options")
		}
		if o.steps, err = passes.ParsePipeline(o.pipeline, o.extra...); err != nil {
			return err
		}
	}
	start := time.Now()
	err = o.convert(conversion{takesBinary: isBinary, givesBinary: o.writesBinary(), apply: o.apply}, input, o.output, o.stderr)
	if o.timing {
		o.times.write(o.stderr, time.Since(start))
	}
	return err
}

func (o *optimizer) writesBinary() bool { return strings.HasSuffix(o.output, ".spv") && !o.viewCFG }

func (o *optimizer) apply(p piece, out io.Writer, report *reporter) error {
	start := time.Now()
	m, err := o.load(p, report)
	if err != nil {
		return err
	}
	o.times.add("Parser", time.Since(start))

	dump := func(wanted bool, when string, pass *passes.Pass) {
		if wanted {
			fmt.Fprintf(o.stderr, "// -----// IR Dump %s %s (%s) //----- //\n", when, title(pass), pass.Name)
			_ = o.printText(o.stderr, m)
		}
	}
	manager := passes.Manager{
		Output: o.stdout,
		Warn:   report.add,
		Before: func(pass *passes.Pass) { dump(o.printBefore, "Before", pass) },
		After: func(pass *passes.Pass, took time.Duration) {
			o.times.add(title(pass), took)
			dump(o.printAfter, "After", pass)
		},
	}
	if err := manager.Run(m, o.steps); err != nil {
		return err
	}

	start = time.Now()
	defer func() { o.times.add("Output", time.Since(start)) }()
	return o.write(out, m, report)
}

func title(pass *passes.Pass) string { return cmp.Or(pass.Title, pass.Name) }

func (o *optimizer) load(p piece, report *reporter) (*ir.Module, error) {
	if p.source != nil {
		return o.readText(p)
	}
	m, err := o.decodeOptions(report).Decode(p.name, p.data)
	if err != nil {
		return nil, err
	}
	if o.noVerify && len(o.steps) > 0 { // passes rely on a valid module
		if err := dialect.Verify(m); err != nil {
			return nil, err
		}
	}
	if !o.read.NoImplicitModule {
		body := new(ir.Region)
		body.AddBlock().Insert(m.Root, nil)
		m.Root = new(ir.Builder).Create(ir.OpSpec{Info: dialect.Info(dialect.OpBuiltinModule), Regions: []*ir.Region{body}})
	}
	return m, nil
}

func (o *optimizer) write(out io.Writer, m *ir.Module, report *reporter) error {
	switch {
	case o.viewCFG:
		return cfgdot.Write(out, m.Root)
	case !o.writesBinary():
		return o.printText(out, m)
	}
	if o.noVerify { // so does the serializer
		if err := dialect.Verify(m); err != nil {
			return err
		}
	}
	binary, err := o.encodeOptions(report).Encode(m)
	if err == nil {
		_, err = out.Write(binary)
	}
	return err
}

// printText ends with the empty line that mlir-opt prints.
func (o *optimizer) printText(out io.Writer, m *ir.Module) error {
	err := o.print.Print(out, m)
	if err == nil {
		_, err = io.WriteString(out, "\n")
	}
	return err
}
