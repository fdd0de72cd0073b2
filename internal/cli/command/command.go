// Package command runs a cobra command as LLVM's tools run: long flags take one dash or two,
// and no flag or argument means anything that the command has not declared.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/llvmflag"
	"github.com/spvir/spvir/internal/cli/version"
)

// An Exit ends a run whose faults are already on standard error, with a status.
type Exit int

// The statuses of a run that has failed.
const (
	ErrReported Exit = 1
	ErrInternal Exit = 2
	closedPipe  Exit = 141
)

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Main is [Env.Execute] that reports what went wrong, and returns the exit status.
func (env Env) Main(cmd *cobra.Command, args []string) int {
	return int(env.Try(cmd.Name(), func() error { return env.Execute(cmd, args) }))
}

// Try runs work, and reports its error or panic as one of subject.
func (env Env) Try(subject string, work func() error) (status Exit) {
	complain := func(kind string, cause any) {
		fmt.Fprintln(env.Stderr, textfile.Printable(fmt.Sprintf("%s: %s: %v", subject, kind, cause)))
	}
	defer func() {
		if cause := recover(); cause != nil {
			complain("internal error", cause)
			status = ErrInternal
		}
	}()
	switch err := work(); {
	case err == nil || errors.As(err, &status):
		return status
	case errors.Is(err, syscall.EPIPE):
		return closedPipe
	default:
		complain("error", err)
		return ErrReported
	}
}

// Execute runs cmd with args, and prints no error. It adds -h, --help and --version.
func (env Env) Execute(cmd *cobra.Command, args []string) error {
	cmd.Version = cmp.Or(cmd.Version, version.String())
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	if cmd.Args == nil {
		cmd.Args = cobra.ArbitraryArgs
	}
	cmd.Flags().Bool("version", false, "print the version") // cobra's own would take -v
	cmd.SetOut(env.Stdout)
	cmd.SetErr(env.Stderr)
	args = llvmflag.Normalize(cmd, args)
	if !env.asksForCompletion(args) {
		if err := cmd.ParseFlags(args); err != nil {
			return suggestFlag(cmd, err)
		}
		args = append([]string{"--"}, cmd.Flags().Args()...) // cobra looks for its own commands before "--"
	}
	cmd.SetArgs(args)
	return cmd.ExecuteContext(env.Context)
}

// asksForCompletion recognises "completion SHELL" and the calls of the script that it prints.
// A file of such a name is always the input.
func (env Env) asksForCompletion(args []string) bool {
	if len(args) < 2 {
		return false
	}
	forScript := args[0] == "completion" && slices.Contains([]string{"bash", "zsh", "fish", "powershell"}, args[1])
	if !forScript && args[0] != cobra.ShellCompRequestCmd && args[0] != cobra.ShellCompNoDescRequestCmd {
		return false
	}
	_, err := os.Lstat(env.Path(args[0]))
	return err != nil
}

func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	name, _, _ := strings.Cut(cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()), "=")
	var known []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
	hint := suggest.Hint("--"+name, slices.Values(known))
	longer := slices.DeleteFunc(known, func(flag string) bool { return !strings.HasPrefix(flag, "--"+name) })
	if hint == "" && len(longer) == 1 { // as for spirv-opt's --strip-debug
		hint = "; did you mean '" + longer[0] + "'?"
	}
	return fmt.Errorf("unknown flag --%s%s", name, hint)
}
