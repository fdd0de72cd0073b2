package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/llvmflag"
	"github.com/spvir/spvir/internal/cli/version"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// An invocation is one run of either command, with the flags that both have.
type invocation struct {
	ctx            context.Context
	dir            string
	stdin          io.Reader
	stdout, stderr io.Writer
	color          bool

	output            string
	splitMarker       string
	outputMarker      string
	verifyDiagnostics string
	noVerify, strict  bool
	structurize       bool
	read              textir.ReadOptions
	print             textir.PrintOptions
}

const (
	defaultMarker = "// -----"
	standardIO    = "-"
)

// errReported ends a run whose faults are already on standard error.
var errReported = errors.New("reported")

func (v *invocation) addFlags(cmd *cobra.Command, outputMarker string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&v.output, "output", "o", standardIO, "write to this `file`")
	flags.StringVar(&v.splitMarker, "split-input-file", "", "treat the parts between `marker` lines as files of their own")
	flags.Lookup("split-input-file").NoOptDefVal = defaultMarker
	flags.StringVar(&v.outputMarker, "output-split-marker", outputMarker, "put this `line` between the parts of the output")
	flags.StringVar(&v.verifyDiagnostics, "verify-diagnostics", "", "compare diagnostics with expected-* comments: `all` or only-expected")
	flags.Lookup("verify-diagnostics").NoOptDefVal = "all"
	flags.BoolVar(&v.strict, "strict", false, "make errors of the warnings about what 'requires' lacks, and about missing merges")
	flags.BoolVar(&v.noVerify, "no-verify", false, "print a binary that decodes but does not verify, with its faults as warnings")
	flags.BoolVar(&v.structurize, "spirv-structurize-control-flow", true, "read a binary's constructs as selection and loop regions")
	flags.BoolVar(&v.read.NoImplicitModule, "no-implicit-module", false, "put no module { } around the text")
	flags.BoolVar(&v.read.AllowUnregistered, "allow-unregistered-dialect", false, "accept ops of unknown dialects")
	flags.BoolVar(&v.read.Sequential, "mlir-disable-threading", false, "read and print text on one thread")
	flags.BoolVar(&v.print.Generic, "mlir-print-op-generic", false, "print every op in the generic form")
	flags.BoolVar(&v.print.DebugInfo, "mlir-print-debuginfo", false, "print every op's location")
	flags.BoolVar(&v.print.LocalScope, "mlir-print-local-scope", false, "print locations in place, without aliases")
}

// execute runs a command and returns its exit status.
func (v *invocation) execute(cmd *cobra.Command, args []string) (status int) {
	const closedPipe = 141
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(v.stderr, "%s: internal error: %s\n", cmd.Name(), textfile.Printable(fmt.Sprint(cause)))
			status = 2
		}
	}()
	v.color = isTerminal(v.stderr) && os.Getenv("NO_COLOR") == ""
	cmd.Version = version.String() + ", SPIR-V grammar " + spec.GrammarRevision
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.PreRunE = func(*cobra.Command, []string) error { return v.checkFlags() }
	cmd.SetFlagErrorFunc(suggestFlag)
	cmd.SetOut(v.stdout)
	cmd.SetErr(v.stderr)
	cmd.SetArgs(llvmflag.Normalize(cmd, args))
	switch err := cmd.ExecuteContext(v.ctx); {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE):
		return closedPipe
	case err != errReported:
		fmt.Fprintf(v.stderr, "%s: error: %s\n", cmd.Name(), textfile.Printable(err.Error()))
	}
	return 1
}

func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=")
	var known []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
	return fmt.Errorf("unknown flag --%s%s", name, suggest.Hint("--"+name, slices.Values(known)))
}

func (v *invocation) checkFlags() error {
	v.print.Sequential = v.read.Sequential
	if mode := v.verifyDiagnostics; mode != "" && mode != "all" && mode != "only-expected" {
		return fmt.Errorf("--verify-diagnostics takes all or only-expected, not %q", mode)
	}
	return nil
}

func (v *invocation) decodeOptions(report *reporter) spvbin.DecodeOptions {
	options := spvbin.DecodeOptions{Flat: !v.structurize}
	if v.noVerify {
		options.Tolerate = func(d *diag.Diagnostic) {
			d.Severity = diag.Warning
			report.add(d)
		}
	}
	return options
}

func (v *invocation) encodeOptions(report *reporter) spvbin.EncodeOptions {
	return spvbin.EncodeOptions{Strict: v.strict, Warn: report.add}
}

// path resolves a path from the command line.
func (v *invocation) path(name string) string {
	if v.dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(v.dir, name)
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && file != nil && term.IsTerminal(int(file.Fd()))
}

// inputOf returns the one input of a command, which is standard input unless named.
func inputOf(args []string) (string, error) {
	switch len(args) {
	case 0:
		return standardIO, nil
	case 1:
		return args[0], nil
	}
	return "", fmt.Errorf("expected one input, but got %d", len(args))
}
