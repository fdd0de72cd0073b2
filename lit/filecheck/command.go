// Package filecheck checks text against the CHECK lines of a file, with the
// verdicts of LLVM 22's FileCheck. [Main] is the whole command.
package filecheck

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/llvmflag"
	"github.com/spvir/spvir/internal/cli/version"
)

const (
	exitPassed   = 0
	exitFailed   = 1 // also for a flag that does not parse, as in LLVM
	exitBadCheck = 2
)

const help = `Examples:
  spv-opt --canonicalize test.mlir | spv-filecheck test.mlir
  spv-filecheck checks.txt --input-file out.mlir --check-prefixes CHECK,VULKAN -DWIDTH=32

Checks that the input holds what the CHECK lines of CHECK-FILE describe.
Exits with 0 if it does, 1 if it does not, and 2 if the checks are faulty.`

type options struct {
	inputFile           string
	checkPrefixes       []string
	commentPrefixes     []string
	implicitNots        []string
	defines             []string
	matchFullLines      bool
	strictWhitespace    bool
	ignoreCase          bool
	enableVarScope      bool
	allowEmpty          bool
	allowUnusedPrefixes bool
	dump                dumpMode
	dumpContext         uint16
}

// Main runs FileCheck with args, which lack the program's name, and returns its
// exit status. Relative paths start at dir. It has the type of a lit.Tool.
func Main(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var opts options
	status := exitPassed
	cmd := &cobra.Command{
		Use:           "spv-filecheck [flags] CHECK-FILE",
		Long:          help,
		Version:       version.String(),
		Args:          cobra.MaximumNArgs(1),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(_ *cobra.Command, files []string) (err error) {
			status = exitBadCheck
			if len(files) == 0 {
				return errors.New("no check file is given; see --help")
			}
			out := bufio.NewWriter(stderr)
			defer out.Flush()
			status, err = run(ctx, &opts, files[0], opener{dir, stdin}, out)
			return err
		},
	}
	opts.addFlags(cmd)
	cmd.SetArgs(llvmflag.Normalize(cmd, args))
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	if err := cmd.Execute(); err != nil {
		if located, ok := errors.AsType[*sourceError](err); ok {
			located.at.show(stderr, "error", located.Error())
		} else {
			fmt.Fprintln(stderr, "FileCheck: error:", textfile.Printable(err.Error()))
		}
		return cmp.Or(status, exitFailed)
	}
	return status
}

func (o *options) addFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&o.inputFile, "input-file", "-", "the `FILE` to check")
	f.Var(listFlag{&o.checkPrefixes, false}, "check-prefix", "a `PREFIX` of directives (default CHECK)")
	f.Var(listFlag{&o.checkPrefixes, true}, "check-prefixes", "`PREFIXES` of directives, with commas between")
	f.Var(listFlag{&o.commentPrefixes, true}, "comment-prefixes", "`PREFIXES` that hide the rest of a line (default COM,RUN)")
	f.StringArrayVar(&o.implicitNots, "implicit-check-not", nil, "a `PATTERN` that must not occur outside the matches")
	f.StringArrayVarP(&o.defines, "define", "D", nil, "set a variable: `NAME=TEXT`, or #NAME=EXPRESSION for a number")
	f.BoolVar(&o.matchFullLines, "match-full-lines", false, "a match must cover a whole line")
	f.BoolVar(&o.strictWhitespace, "strict-whitespace", false, "do not treat runs of spaces and tabs as one space")
	f.BoolVar(&o.ignoreCase, "ignore-case", false, "match ASCII letters in either case")
	f.BoolVar(&o.enableVarScope, "enable-var-scope", false, "forget variables at each label, except those named $NAME")
	f.BoolVar(&o.allowEmpty, "allow-empty", false, "accept an empty input")
	f.BoolVar(&o.allowUnusedPrefixes, "allow-unused-prefixes", false, "accept a prefix that no directive uses")
	f.Var(&o.dump, "dump-input", "`WHEN` to show the input: never, fail (the default) or always")
	f.Uint16Var(&o.dumpContext, "dump-input-context", 5, "`LINES` of input to show around a failure")
}

// run returns the exit status, and an error where it has not reported the cause.
func run(ctx context.Context, opts *options, checkFile string, files opener, out io.Writer) (int, error) {
	checks, err := files.read(checkFile, opts)
	if err != nil {
		return exitBadCheck, err
	}
	// Reading all input first spares the writer a broken pipe.
	input, err := files.read(opts.inputFile, opts)
	if err != nil {
		return exitBadCheck, err
	}
	p, err := newParser(opts)
	if err != nil {
		return exitBadCheck, err
	}
	warnOfTypos(out, checks, p.prefixes)
	steps, err := p.parseFile(checks)
	if errors.Is(err, errStrayBracket) {
		return exitFailed, err
	} else if err != nil {
		return exitBadCheck, err
	}
	if input.text == "" && !opts.allowEmpty {
		return exitBadCheck, fmt.Errorf("'%s' is empty", input.name)
	}
	m := newMatcher(opts, input, p.defined)
	failures := m.matchAll(ctx, steps)
	if ctx.Err() != nil {
		return exitBadCheck, ctx.Err()
	}
	report(out, opts, input, failures, m.matches)
	if len(failures) > 0 {
		return exitFailed, nil
	}
	return exitPassed, nil
}

type opener struct {
	dir   string
	stdin io.Reader
}

func (o opener) read(name string, opts *options) (*source, error) {
	var data []byte
	var err error
	switch {
	case name == "-":
		if name = "<stdin>"; o.stdin != nil {
			data, err = io.ReadAll(o.stdin)
		}
	case filepath.IsAbs(name):
		data, err = os.ReadFile(name)
	default:
		data, err = os.ReadFile(filepath.Join(o.dir, name))
	}
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return nil, err
	}
	return &source{name: name, text: canonical(data, opts.strictWhitespace)}, nil
}
