package lit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/lit/internal/process"
)

const help = `Examples:
  spv-lit test
  spv-lit -sv --filter 'loop|switch' --timeout 10 test
  spv-lit --tool mlir-opt=mlir-opt-22 test/fold.mlir

Runs the RUN lines of the given files, and of the .mlir and .spvasm files in the
given folders. Exits with 0 if all is well, 1 if a test fails, and 2 if the
tests cannot be run or there are none.`

var flagAliases = map[string]string{"threads": "workers", "echo-all-commands": "verbose", "update-tests": "update"}

var errTestsFailed = errors.New("tests failed")

type options struct {
	verbose, succinct bool
	workers           int
	filter            string
	timeout           uint32
	xunitFile         string
	shards, shard     int
	tools, features   []string

	showAll, quiet, noProgressBar, timeTests bool
	listed                                   [len(statusNames)]bool // in the summary, beside the failures
	parameters, path                         []string
	filterOut, xfail, xfailNot, order        string
	maxFailures, maxTests, retries           uint
	update, dryRun, showTests, shuffle       bool
	allowEmpty, ignoreFail                   bool
}

// Main runs the spv-lit command with args, which lack the program's name, and
// returns its exit status. The flags add to config.
func Main(ctx context.Context, config Config, args []string, stdout, stderr io.Writer) int {
	var opts options
	cmd := &cobra.Command{
		Use:  "spv-lit [flags] FILE-OR-FOLDER...",
		Long: help,
		RunE: func(_ *cobra.Command, roots []string) error {
			return opts.run(ctx, config, roots, stdout, stderr)
		},
	}
	opts.addFlags(cmd)
	env := command.Env{Context: ctx, Stdout: stdout, Stderr: stderr}
	switch err := env.Execute(cmd, slices.Concat(args, process.Words(process.Getenv(ctx, "LIT_OPTS")))); err {
	case nil:
		return 0
	case errTestsFailed:
		return 1
	default:
		fmt.Fprintln(stderr, "spv-lit: error:", textfile.Printable(err.Error()))
		return 2
	}
}

func (o *options) addFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.BoolVarP(&o.verbose, "verbose", "v", false, "show the commands and output of each failure")
	f.BoolVarP(&o.succinct, "succinct", "s", false, "show a progress bar in place of the passes")
	f.IntVarP(&o.workers, "workers", "j", runtime.GOMAXPROCS(0), "run `N` tests at a time")
	f.StringVar(&o.filter, "filter", "", "run only tests whose path matches `REGEXP`, in either case")
	f.Uint32Var(&o.timeout, "timeout", 0, "stop a test after `SECONDS`")
	f.StringVar(&o.xunitFile, "xunit-xml-output", "", "write the results to `FILE` as xUnit XML")
	f.IntVar(&o.shards, "num-shards", 1, "split the tests into `N` shards")
	f.IntVar(&o.shard, "run-shard", 1, "run only shard `N`, counted from 1")
	f.StringArrayVar(&o.tools, "tool", nil, "run a program in place of a command: `NAME=PROGRAM`")
	f.StringArrayVar(&o.features, "feature", nil, "turn on the feature `NAME`")
	f.StringArrayVarP(&o.parameters, "param", "D", nil, "`NAME=VALUE` defines %{NAME}, and turns on the feature NAME=VALUE")
	f.StringArrayVar(&o.path, "path", nil, "look for programs in `FOLDER` first")
	f.BoolVar(&o.update, "update", false, "rewrite the CHECK lines of tests that are marked as generated")
	f.BoolVarP(&o.showAll, "show-all", "a", false, "show the commands and output of every test")
	f.BoolVarP(&o.quiet, "quiet", "q", false, "show no line for a success")
	f.BoolVar(&o.noProgressBar, "no-progress-bar", false, "show no progress bar with -s")
	f.BoolVar(&o.timeTests, "time-tests", false, "list the slowest tests")
	f.BoolVar(&o.showTests, "show-tests", false, "list the tests, and run none")
	for _, s := range []status{skipped, unsupported, passed, flaky, expectedlyFailed} {
		f.BoolVar(&o.listed[s], "show-"+strings.ToLower(s.String()), false, "list the "+s.String()+" tests in the summary")
	}
	f.StringVar(&o.filterOut, "filter-out", "", "leave out tests whose path matches `REGEXP`, in either case")
	f.StringVar(&o.xfail, "xfail", "", "expect the tests at `PATHS`, with semicolons between, to fail")
	f.StringVar(&o.xfailNot, "xfail-not", "", "expect the tests at `PATHS` to pass, whatever they say")
	f.StringVar(&o.order, "order", "lexical", "run the tests in `ORDER`: lexical or random")
	f.BoolVar(&o.shuffle, "shuffle", false, "the same as --order=random")
	f.UintVar(&o.maxFailures, "max-failures", 0, "start no more tests after `N` failures")
	f.UintVar(&o.maxTests, "max-tests", 0, "run only the first `N` tests")
	f.UintVar(&o.retries, "max-retries-per-test", 0, "run a failing test again up to `N` times")
	f.BoolVar(&o.dryRun, "no-execute", false, "read the tests, but run no command")
	f.BoolVar(&o.allowEmpty, "allow-empty-runs", false, "succeed even if the filters leave no test")
	f.BoolVar(&o.ignoreFail, "ignore-fail", false, "exit with 0 even if tests fail")
	f.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(cmp.Or(flagAliases[name], name))
	})
	cmd.MarkFlagsRequiredTogether("num-shards", "run-shard")
}

func (o *options) run(ctx context.Context, config Config, roots []string, out, stderr io.Writer) error {
	switch {
	case len(roots) == 0:
		return errors.New("no file or folder is given; see --help")
	case !slices.Contains([]string{"lexical", "smart", "random"}, o.order):
		return errors.New("--order must be lexical or random")
	case o.update && o.dryRun:
		return errors.New("--update needs the output of commands, which --no-execute does not run")
	case o.workers < 1:
		return errors.New("-j must be at least 1")
	case o.shard < 1 || o.shard > o.shards:
		return errors.New("--run-shard must be between 1 and --num-shards")
	}
	r, err := o.newRunner(config)
	if err != nil {
		return err
	}
	var tree settingsTree
	files, err := o.selectTests(roots, &tree)
	if tree.ignored != "" {
		fmt.Fprintf(stderr, "spv-lit: warning: %s is Python, and is ignored; a %s beside it can give suffixes, excludes, features, substitutions and environment\n",
			textfile.Printable(tree.ignored), settingsName)
	}
	if err != nil {
		return err
	}
	if o.showTests {
		for _, file := range files {
			_, err = fmt.Fprintln(out, textfile.Printable(file.name))
		}
		return err
	}
	start := time.Now()
	results := r.runAll(ctx, files, o, out)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := printSummary(out, results, o, time.Since(start)); err != nil {
		return err
	}
	if o.xunitFile != "" {
		if err := writeXUnit(o.xunitFile, results, time.Since(start)); err != nil {
			return err
		}
	}
	if !o.ignoreFail && slices.ContainsFunc(results, func(r result) bool { return r.status.isFailure() }) {
		return errTestsFailed
	}
	return nil
}

func (o *options) newRunner(config Config) (*runner, error) {
	programs := map[string]string{}
	maps.Copy(programs, config.Programs)
	for _, tool := range o.tools {
		name, program, _ := strings.Cut(tool, "=")
		if name == "" || program == "" {
			return nil, fmt.Errorf("--tool %s: expected NAME=PROGRAM", tool)
		}
		programs[name] = program
	}
	config.Programs, config.Features = programs, slices.Concat(config.Features, o.features)
	if o.timeout > 0 {
		config.Timeout = time.Duration(o.timeout) * time.Second
	}
	r, err := newRunner(config)
	if err != nil {
		return nil, err
	}
	r.parameters = map[string]string{}
	for _, parameter := range o.parameters {
		name, value, _ := strings.Cut(parameter, "=")
		r.parameters[name] = value
	}
	for _, folder := range o.path {
		if folder, err = filepath.Abs(folder); err != nil {
			return nil, err
		}
		r.path = append(r.path, folder)
	}
	r.retries, r.dryRun = int(o.retries), o.dryRun
	r.xfail, r.xfailNot = strings.Split(o.xfail, ";"), strings.Split(o.xfailNot, ";")
	return r, nil
}

func (o *options) selectTests(roots []string, tree *settingsTree) ([]testFile, error) {
	filter, err := regexp.Compile("(?i)" + o.filter)
	if err != nil {
		return nil, fmt.Errorf("--filter: %w", err)
	}
	filterOut, err := regexp.Compile("(?i)" + o.filterOut)
	if err != nil {
		return nil, fmt.Errorf("--filter-out: %w", err)
	}
	files, err := findTests(roots, tree)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f testFile) bool {
		return !filter.MatchString(f.name) || o.filterOut != "" && filterOut.MatchString(f.name)
	})
	if len(files) == 0 && !o.allowEmpty {
		return nil, errors.New("no test matches the filters; --allow-empty-runs accepts that")
	}
	var shard []testFile
	for i, file := range files {
		if i%o.shards == o.shard-1 {
			shard = append(shard, file)
		}
	}
	if o.shuffle || o.order == "random" {
		rand.Shuffle(len(shard), func(i, j int) { shard[i], shard[j] = shard[j], shard[i] })
	}
	if o.maxTests > 0 {
		shard = shard[:min(len(shard), int(o.maxTests))]
	}
	return shard, nil
}
