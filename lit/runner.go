package lit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/lit/filecheck"
)

// A runner is a Config made ready. It may run several tests at once.
type runner struct {
	tools    map[string]Tool
	programs map[string]string // to absolute paths
	features featureSet
	timeout  time.Duration

	// Set by flags.
	parameters      map[string]string
	path            []string // searched before PATH
	retries         int
	dryRun          bool
	xfail, xfailNot []string
}

func newRunner(config Config) (*runner, error) {
	r := &runner{
		tools:    map[string]Tool{"FileCheck": filecheck.Main, "spv-filecheck": filecheck.Main},
		programs: map[string]string{},
		features: slices.Clone(config.Features),
		timeout:  config.Timeout,
	}
	for name, tool := range config.Tools {
		if r.tools[name] = nil; tool != nil {
			r.tools[name] = withOwnStreams(tool)
		}
	}
	for name, program := range config.Programs {
		path, err := exec.LookPath(program)
		if err == nil {
			r.programs[name], err = filepath.Abs(path)
		}
		if err != nil {
			return nil, fmt.Errorf("tool %s: %w", name, err)
		}
	}
	if _, err := exec.LookPath("spirv-val"); err == nil || r.programs["spirv-val"] != "" {
		r.features = append(r.features, "spirv-tools")
	}
	return r, nil
}

// An attempt is the running of one test.
type attempt struct {
	*runner
	file    testFile
	scratch string // its working folder
	places  paths
	log     *transcript
}

func (r *runner) run(ctx context.Context, file testFile) result {
	start := time.Now()
	a := attempt{runner: r, file: file, places: paths{}, log: &transcript{}}
	status, err := a.judge(ctx)
	if err != nil {
		status = unresolved
		a.log.note("error: %v", err)
	}
	return result{file: file, status: status, log: a.log.String(), elapsed: time.Since(start), scratch: a.scratch}
}

// judge returns an error if the test could not be run at all.
func (a *attempt) judge(ctx context.Context) (_ status, err error) {
	if a.file.settings.Unsupported {
		a.log.note("%s says that the folder is unsupported", settingsName)
		return unsupported, nil
	}
	if a.scratch, err = os.MkdirTemp("", "spv-lit-"); err != nil {
		return unresolved, err
	}
	defer os.RemoveAll(a.scratch)
	if a.scratch, err = filepath.Abs(a.scratch); err != nil {
		return unresolved, err
	}
	s, err := a.readScript()
	if err != nil {
		return unresolved, err
	}
	if s.unsupported != "" {
		a.log.note("%s", s.unsupported)
		return unsupported, nil
	} else if a.dryRun {
		return passed, nil
	}
	if s.retries < 0 {
		s.retries = a.retries
	}
	status, err := a.execute(ctx, s.commands)
	for ; status == failed && s.retries > 0; s.retries-- {
		if status, err = a.execute(ctx, s.commands); status == passed {
			status = flaky
		}
	}
	expectToFail := (s.expectToFail || a.file.isAmong(a.xfail)) && !a.file.isAmong(a.xfailNot)
	if expectToFail && status == passed {
		a.log.note("the test passed, although it is marked %s", xfailKeyword)
		status = unexpectedlyPassed
	} else if expectToFail && status == failed {
		status = expectedlyFailed
	}
	return status, err
}

func (a *attempt) readScript() (*script, error) {
	data, err := os.ReadFile(a.file.path)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return nil, err
	}
	suite := a.file.settings
	features := slices.Concat(a.features, suite.Features)
	macros := standardForms(a.places, a.file.path, filepath.Join(a.scratch, filepath.Base(a.file.path)+".tmp"))
	for name, value := range suite.Substitutions {
		macros[name] = strings.ReplaceAll(value, suiteFolder, a.places.mark(suite.origins[name]))
	}
	for name, value := range a.parameters {
		macros["%{"+name+"}"], features = value, append(features, name+"="+value)
	}
	return parseScript(string(data), features, macros)
}

func (a *attempt) environment() expand.Environ {
	pairs := os.Environ()
	for name, value := range a.file.settings.Environment {
		pairs = append(pairs, name+"="+value)
	}
	if len(a.path) > 0 {
		folders := append(slices.Clone(a.path), a.file.settings.getenv("PATH"))
		pairs = append(pairs, "PATH="+strings.Join(folders, string(os.PathListSeparator)))
	}
	return expand.ListEnviron(pairs...)
}

// execute runs commands in one shell, until one fails.
func (a *attempt) execute(ctx context.Context, commands []directive) (status, error) {
	log := a.log
	if a.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, a.timeout)
		defer cancel()
	}
	ctx, stopBackgroundJobs := context.WithCancel(ctx)
	defer stopBackgroundJobs()

	shell, err := interp.New(interp.Dir(a.scratch), interp.Env(a.environment()), interp.Params("-o", "pipefail"), interp.StdIO(nil, log, log),
		interp.CallHandler(routeLimits), interp.ExecHandlers(a.dispatch), interp.OpenHandler(open))
	if err != nil {
		return unresolved, err
	}
	for _, command := range commands {
		if command.text == "" {
			continue
		}
		log.note("RUN at line %d: %s", command.line, a.places.show(command.text))
		text, err := a.places.readFiles(command.text, shell.Dir)
		if err != nil {
			log.note("error: %v", err)
			return failed, nil
		}
		block, err := a.places.parse(text)
		if err != nil {
			return unresolved, err
		}
		if name := changeInPipeline(block); name != "" {
			log.note("error: '%s' cannot be part of a pipeline, where it would have no effect", name)
			return failed, nil
		}
		switch err = shell.Run(ctx, block); {
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			log.note("error: out of time")
			return timedOut, nil
		case ctx.Err() != nil:
			return unresolved, ctx.Err()
		case err != nil:
			log.note("error: %v", err)
			return failed, nil
		case shell.Exited():
			return passed, nil
		}
	}
	return passed, nil
}
