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

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/internal/base/links"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/llvmflag"
	"github.com/spvir/spvir/lit/internal/checkgen"
	"github.com/spvir/spvir/lit/internal/process"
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
Exits with 0 if it does, 1 if it does not, and 2 if the checks are faulty.
Flags are also read from the variable FILECHECK_OPTS, and from a file named as @FILE.`

type options struct {
	inputFile            string
	checkPrefixes        []string
	commentPrefixes      []string
	implicitNots         []string
	defines              []string
	matchFullLines       bool
	strictWhitespace     bool
	ignoreCase           bool
	enableVarScope       bool
	allowEmpty           bool
	allowUnusedPrefixes  bool
	dump                 dumpMode
	dumpFilter           dumpFilter
	dumpContext          contextFlag
	allowDAGOverlap      bool
	verbose, veryVerbose bool
	color                bool
}

// Main runs FileCheck with args, which lack the program's name, and returns its
// exit status. Relative paths start at dir. It has the type of a lit.Tool.
func Main(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	env := command.Env{Context: ctx, Dir: dir, Stdin: stdin, Stdout: stdout, Stderr: stderr}
	opts := options{color: command.IsTerminal(stderr) && process.Getenv(ctx, "NO_COLOR") == ""}
	buffered := bufio.NewWriter(stderr)
	defer buffered.Flush()
	var out io.Writer = buffered
	status := exitPassed
	cmd := &cobra.Command{
		Use:  "spv-filecheck [flags] CHECK-FILE",
		Long: help,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, files []string) (err error) {
			if opts.dump == dumpHelp {
				_, err = io.WriteString(stdout, dumpLegend)
				return err
			}
			if status = exitBadCheck; len(files) == 0 {
				return errors.New("no check file is given; see --help")
			}
			if opts.color {
				out = colorWriter{out}
			}
			status, err = run(ctx, &opts, files[0], env, out)
			return err
		},
	}
	opts.addFlags(cmd)
	args = llvmflag.NormalizeSet(cmd.Flags(), gatherArguments(ctx, dir, args))
	err := spellDefinitions(cmd.Flags(), args)
	if err == nil {
		err = env.Execute(cmd, args)
	}
	if err != nil {
		if located, ok := errors.AsType[*sourceError](err); ok {
			located.at.show(out, "error", located.Error())
		} else {
			fmt.Fprintln(out, "FileCheck: error:", textfile.Printable(err.Error()))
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
	f.BoolVar(&o.allowDAGOverlap, "allow-deprecated-dag-overlap", false, "let the matches of a -DAG group overlap")
	f.BoolVarP(&o.verbose, "v", "v", false, "also show each match: in the dump, or with --dump-input=never as a remark")
	f.BoolVar(&o.veryVerbose, "vv", false, "like -v, and show -NOT patterns that are absent and -DAG matches that are discarded")
	f.BoolVar(&o.color, "color", o.color, "colour the messages (by default, on a terminal)")
	f.Var(rankFlag[dumpMode]{&o.dump, []string{"never", "fail", "always", "help"}}, "dump-input",
		"`WHEN` to show the input: never, fail (the default) or always; help explains the dump")
	f.Var(rankFlag[dumpFilter]{&o.dumpFilter, []string{"error", "annotation", "annotation-full", "all"}}, "dump-input-filter",
		"`WHICH` lines of the input to show: error, annotation, annotation-full or all")
	f.Var(&o.dumpContext, "dump-input-context", "`LINES` of input to show around those (default 5)")
	for _, name := range []string{"help-hidden", "help-list", "help-list-hidden"} {
		f.BoolFunc(name, "", func(string) error { return f.Set("help", "true") })
		f.Lookup(name).Hidden = true
	}
}

// run returns the exit status, and an error where it has not reported the cause.
func run(ctx context.Context, opts *options, checkFile string, env command.Env, out io.Writer) (int, error) {
	checks, err := read(env, checkFile, opts)
	if err != nil {
		return exitBadCheck, err
	}
	// Reading all input first spares the writer a broken pipe.
	input, err := read(env, opts.inputFile, opts)
	if err != nil {
		return exitBadCheck, err
	}
	p, err := newParser(opts)
	if err != nil {
		return statusOfFault(err), err
	}
	if checkgen.Record(ctx, checkgen.Run{CheckFile: env.Path(checkFile), Prefixes: p.prefixes.checks, Input: input.text,
		FullLines: opts.matchFullLines, StrictWhitespace: opts.strictWhitespace}) {
		return exitPassed, nil
	}
	warnOfTypos(out, checks, p.prefixes)
	steps, err := p.parseFile(checks)
	if err != nil {
		return statusOfFault(err), err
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

func statusOfFault(err error) int {
	if errors.Is(err, errStrayBracket) {
		return exitFailed
	}
	return exitBadCheck
}

func read(env command.Env, name string, opts *options) (*source, error) {
	var data []byte
	var err error
	switch {
	case env.IsStdin(name):
		if name == command.Standard {
			name = "<stdin>"
		}
		if env.Stdin != nil {
			data, err = io.ReadAll(env.Stdin)
		}
	case process.IsShared(env.Context) && links.Follow(env.Path(name)).Descriptor > 0:
		err = fmt.Errorf("cannot read %s: bad file descriptor", name)
	default:
		data, err = os.ReadFile(env.Path(name))
	}
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return nil, err
	}
	return &source{name: name, text: canonical(data, opts.strictWhitespace)}, nil
}
