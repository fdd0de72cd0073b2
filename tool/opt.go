package tool

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/cli/cfgdot"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/internal/cli/pipeline"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
)

// An optimizer holds the flags of spv-opt. Its jobs run side by side, and take streams from their Job.
type optimizer struct {
	pipeline *pipeline.Pipeline
	viewCFG  bool
	linked   []string // the inputs after the first, if they are to be combined with it
}

const optHelp = `Examples:
  spv-opt shader.mlir                                 read, verify and print
  spv-opt --canonicalize --cse shader.mlir            run passes, in the order given
  spv-opt --strip-debuginfo a.spv -o b.spv            a binary in, a binary out
  spv-opt -O shaders --out-dir small                  every module under a folder
  spv-opt --spirv-specialize=FOG=false -O a.spv -o b.spv
                                                      a pass takes its options after "="
  spv-opt --spirv-combine-modules a.spv b.spv -o c.spv
                                                      link several files into one
  spv-opt shader.spv -o shader.h                      the words as an array, for C or (.go) Go
  spv-opt --view-cfg shader.spv | dot -Tsvg -o cfg.svg

Verifies and transforms SPIR-V, given as the text of MLIR's spirv dialect or as a binary.
It writes text, unless -o ends in .spv, .spvasm, .h, .hpp or .go. With --out-dir, each file keeps its format.
Long flags also work with one dash, as in mlir-opt.`

// Opt returns the spv-opt command, with a flag for each built-in pass and each of extra.
// One of extra takes the place of a built-in pass of the same name.
func Opt(extra ...*passes.Pass) Command {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		s := convert.NewSession(command.Env{Context: ctx, Dir: dir, Stdin: stdin, Stdout: stdout, Stderr: stderr})
		o := new(optimizer)
		cmd := &cobra.Command{Use: "spv-opt [passes] [file|-] [-o file]", Long: optHelp}
		s.AddFlags(cmd.Flags(), convert.SplitMarker)
		cmd.Flags().BoolVar(&o.viewCFG, "view-cfg", false, "write each function's control flow as Graphviz DOT, in place of the text")
		o.pipeline = pipeline.New(s, cmd.Flags(), extra)
		return s.Main(cmd, args, func(inputs []string) error { return o.run(s, inputs) })
	}
}

var graph = &convert.Format{Suffix: ".dot"}

func (o *optimizer) run(s *convert.Session, inputs []string) error {
	c := convert.Conversion{
		Takes: convert.TextOr(convert.BinaryInputs), Gives: convert.TextOr(convert.BinaryOutputs),
		KeepsFormat: true, Done: "written", Apply: o.apply,
	}
	if o.viewCFG {
		c.Gives, c.KeepsFormat = []*convert.Format{graph}, false
	}
	return o.pipeline.Around(s, func() error {
		if len(inputs) > 1 && s.OutDir == "" {
			if !o.pipeline.LinkFiles() {
				return fmt.Errorf("expected one input, but got %d; several need --out-dir, or --spirv-combine-modules to link them", len(inputs))
			}
			if s.ReadsHost() {
				return errors.New("several inputs cannot be linked under --spirv-modules-only or --module; serialize their modules first")
			}
			inputs, o.linked = inputs[:1:1], inputs[1:]
		}
		return s.Run(c, inputs)
	})
}

func (o *optimizer) apply(j *convert.Job) error {
	run := o.pipeline.Start(j)
	j.Flat = len(run.Steps) > 0 && run.Steps[0].Pass.Flat
	loaded := o.pipeline.Time("Parser")
	m, err := o.loadInputs(j, len(run.Steps) > 0)
	if loaded(); err != nil {
		return err
	}
	if err := run.Transform(m); err != nil {
		return err
	}
	defer o.pipeline.Time("Output")()
	return write(j, m)
}

func (o *optimizer) loadInputs(j *convert.Job, forPasses bool) (*ir.Module, error) {
	if o.linked == nil {
		return load(j, j.In, forPasses)
	}
	return j.Join(o.linked, convert.TextOr(convert.BinaryInputs), func(p convert.Piece) (*ir.Module, error) { return load(j, p, forPasses) })
}

func load(j *convert.Job, p convert.Piece, forPasses bool) (*ir.Module, error) {
	m, err := j.Module(p)
	if err != nil || p.Format == convert.Text {
		return m, err
	}
	if j.NoVerify && (forPasses || j.Out.Format.FromBinary != nil) { // passes and the serializer rely on a valid module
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

func write(j *convert.Job, m *ir.Module) error {
	switch j.Out.Format {
	case graph:
		return cfgdot.Write(j.Out, m.Root)
	case convert.Text:
		return printText(j, m)
	}
	_, err := j.WriteModule(m)
	return err
}

// printText ends with the empty line that mlir-opt prints.
func printText(j *convert.Job, m *ir.Module) error {
	if j.Host != nil && j.Host.Module == m {
		return j.Print.PrintHost(j.Out, j.Host)
	}
	err := j.Print.Print(j.Out, m)
	if err == nil {
		_, err = io.WriteString(j.Out, "\n")
	}
	return err
}
