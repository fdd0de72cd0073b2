package lit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/llvmflag"
	"github.com/spvir/spvir/internal/cli/version"
)

const help = `Examples:
  spv-lit test
  spv-lit -sv --filter 'loop|switch' --timeout 10 test
  spv-lit --tool mlir-opt=mlir-opt-22 test/fold.mlir

Runs the RUN lines of the given files, and of the .mlir and .spvasm files in the
given folders. Exits with 0 if all is well, 1 if a test fails, and 2 if the
tests cannot be run or there are none.`

var errTestsFailed = errors.New("tests failed")

type options struct {
	verbose, succinct bool
	workers           int
	filter            string
	timeout           uint32
	xunitFile         string
	shards, shard     int
	tools, features   []string
}

// Main runs the spv-lit command with args, which lack the program's name, and
// returns its exit status. The flags add to config.
func Main(ctx context.Context, config Config, args []string, stdout, stderr io.Writer) int {
	var opts options
	cmd := &cobra.Command{
		Use:           "spv-lit [flags] FILE-OR-FOLDER...",
		Long:          help,
		Version:       version.String(),
		Args:          cobra.ArbitraryArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(_ *cobra.Command, roots []string) error {
			return opts.run(ctx, config, roots, stdout)
		},
	}
	opts.addFlags(cmd)
	cmd.SetArgs(llvmflag.Normalize(cmd, args))
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	switch err := cmd.Execute(); err {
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
	cmd.MarkFlagsRequiredTogether("num-shards", "run-shard")
}

func (o *options) run(ctx context.Context, config Config, roots []string, out io.Writer) error {
	switch {
	case len(roots) == 0:
		return errors.New("no file or folder is given; see --help")
	case o.workers < 1:
		return errors.New("-j must be at least 1")
	case o.shard < 1 || o.shard > o.shards:
		return errors.New("--run-shard must be between 1 and --num-shards")
	}
	r, err := o.newRunner(config)
	if err != nil {
		return err
	}
	files, err := o.selectTests(roots)
	if err != nil {
		return err
	}
	start := time.Now()
	results := r.runAll(ctx, files, o, out)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := printSummary(out, results, time.Since(start)); err != nil {
		return err
	}
	if o.xunitFile != "" {
		if err := writeXUnit(o.xunitFile, results, time.Since(start)); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(results, func(r result) bool { return r.status.isFailure() }) {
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
	return newRunner(config)
}

func (o *options) selectTests(roots []string) ([]testFile, error) {
	filter, err := regexp.Compile("(?i)" + o.filter)
	if err != nil {
		return nil, fmt.Errorf("--filter: %w", err)
	}
	files, err := findTests(roots)
	if err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f testFile) bool { return !filter.MatchString(f.name) })
	if len(files) == 0 {
		return nil, fmt.Errorf("no test matches --filter %s", o.filter)
	}
	var shard []testFile
	for i, file := range files {
		if i%o.shards == o.shard-1 {
			shard = append(shard, file)
		}
	}
	return shard, nil
}
