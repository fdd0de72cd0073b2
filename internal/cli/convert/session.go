// Package convert takes a command's inputs to its outputs.
//
// A command is a [Session], which holds the shared flags, and a [Conversion]: the formats that
// it takes and gives, and a function that does one [Job].
package convert

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/valflags"
	"github.com/spvir/spvir/internal/cli/version"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir"
)

// SplitMarker is the line at which --split-input-file cuts, unless it names another.
const SplitMarker = "// -----"

// A Session is one run of a command. Each file of a batch gets a copy with streams of its own.
type Session struct {
	command.Env
	Output, OutDir   string
	NoVerify, Strict bool
	Validate         env.Options
	Portable         bool
	Read             textir.ReadOptions
	Print            textir.PrintOptions

	hostFlags
	splitMarker, outputMarker string
	verifyDiagnostics         string
	flat, noValidate          bool
	messages                  messageStyle
	embedName, embedPackage   string
}

// NewSession returns a session in which every flag has its default.
func NewSession(env command.Env) *Session {
	return &Session{Env: env, Output: command.Standard, messages: messageStyle{color: command.IsTerminal(env.Stderr) && os.Getenv("NO_COLOR") == ""}}
}

// AddFlags adds the flags of a command that writes modules.
func (s *Session) AddFlags(flags *pflag.FlagSet, outputMarker string) {
	flags.StringVarP(&s.Output, "output", "o", command.Standard, "write to this `file`, in the format that its suffix names")
	flags.StringVar(&s.OutDir, "out-dir", "", "take every file under the input folders, and write the results into this `folder`")
	flags.StringVar(&s.embedName, "embed-name", "", "call the array of a .h or .go output this `name`, not after the file")
	flags.StringVar(&s.embedPackage, "embed-package", "", "put a .go output in this `package`, not in that of its folder")
	flags.StringVar(&s.outputMarker, "output-split-marker", outputMarker, "put this `line` between the parts of the output")
	flags.BoolVar(&s.Strict, "strict", false, "write no binary that is invalid: make errors of the validator's warnings")
	flags.BoolVar(&s.noValidate, "no-validate", false, "do not validate the binaries that are written")
	valflags.BindForWriting(flags, &s.Validate)
	flags.BoolVar(&s.NoVerify, "no-verify", false, "print a binary that decodes but does not verify, with its faults as warnings")
	command.Switch(flags, "spirv-structurize-control-flow", "read a binary's constructs as selection and loop regions (default true)",
		func(on bool) { s.flat = !on })
	s.addPrintFlags(flags)
	s.AddInputFlags(flags)
}

// AddInputFlags adds the flags of a command that only reads.
func (s *Session) AddInputFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.splitMarker, "split-input-file", "", "treat the parts between `marker` lines as files of their own")
	flags.Lookup("split-input-file").NoOptDefVal = SplitMarker
	flags.StringVar(&s.verifyDiagnostics, "verify-diagnostics", "", "compare diagnostics with expected-* comments: `all` or only-expected")
	flags.Lookup("verify-diagnostics").NoOptDefVal = "all"
	flags.BoolVar(&s.Read.NoImplicitModule, "no-implicit-module", false, "put no module { } around the text")
	flags.BoolVar(&s.Read.AllowUnregistered, "allow-unregistered-dialect", false, "accept ops of unknown dialects")
	flags.BoolVar(&s.Read.Sequential, "mlir-disable-threading", false, "take one file at a time, and read and print text on one thread")
	s.hostFlags.addFlags(flags)
	s.messages.addFlags(flags)
}

// Main runs cmd, whose flags have been added, as run. It returns the exit status.
func (s *Session) Main(cmd *cobra.Command, args []string, run func(inputs []string) error) int {
	cmd.Version = version.String() + ", SPIR-V grammar " + spec.GrammarRevision
	cmd.DisableFlagsInUseLine = true
	cmd.Flags().SortFlags = false
	cmd.RunE = func(_ *cobra.Command, inputs []string) error {
		if err := s.checkFlags(cmd.Flags()); err != nil {
			return err
		}
		return run(inputs)
	}
	return s.Env.Main(cmd, args)
}

func (s *Session) checkFlags(flags *pflag.FlagSet) error {
	s.Print.Sequential = s.Read.Sequential
	switch mode := s.verifyDiagnostics; {
	case mode != "" && mode != "all" && mode != "only-expected":
		return fmt.Errorf("--verify-diagnostics takes all or only-expected, not %q", mode)
	case s.Print.Compact && s.Portable:
		return errors.New("--compact and --portable cannot be used together: MLIR does not read compact text")
	case s.Output == "":
		return errors.New("the name after -o is empty; standard output is '-'")
	case s.OutDir == "" && flags.Changed("out-dir"):
		return errors.New("the name after --out-dir is empty")
	case s.OutDir != "" && s.Output != command.Standard:
		return errors.New("-o and --out-dir cannot be used together")
	}
	return nil
}
