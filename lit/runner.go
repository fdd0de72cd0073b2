package lit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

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
}

func newRunner(config Config) (*runner, error) {
	r := &runner{
		tools:    map[string]Tool{"FileCheck": filecheck.Main, "spv-filecheck": filecheck.Main},
		programs: map[string]string{},
		features: slices.Clone(config.Features),
		timeout:  config.Timeout,
	}
	maps.Copy(r.tools, config.Tools)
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

func (r *runner) run(ctx context.Context, file testFile) result {
	start := time.Now()
	var log transcript
	status, err := r.judge(ctx, file, &log)
	if err != nil {
		status = unresolved
		log.note("error: %v", err)
	}
	return result{file: file, status: status, log: log.String(), elapsed: time.Since(start)}
}

// judge returns an error if the test could not be run at all.
func (r *runner) judge(ctx context.Context, file testFile, log *transcript) (status, error) {
	data, err := os.ReadFile(file.path)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return unresolved, err
	}
	s, err := parseScript(string(data), r.features)
	if err != nil {
		return unresolved, err
	}
	if s.unsupported != "" {
		log.note("%s", s.unsupported)
		return unsupported, nil
	}
	status, err := r.execute(ctx, file, s.commands, log)
	if s.expectToFail && status == passed {
		log.note("the test passed, although it is marked %s", xfailKeyword)
		status = unexpectedlyPassed
	} else if s.expectToFail && status == failed {
		status = expectedlyFailed
	}
	return status, err
}

// execute runs commands in one shell and in a new folder, until one fails.
func (r *runner) execute(ctx context.Context, file testFile, commands []directive, log *transcript) (status, error) {
	scratch, err := os.MkdirTemp("", "spv-lit-")
	if err != nil {
		return unresolved, err
	}
	defer os.RemoveAll(scratch)
	if r.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.timeout)
		defer cancel()
	}
	ctx, stopBackgroundJobs := context.WithCancel(ctx)
	defer stopBackgroundJobs()

	shell, err := interp.New(interp.Dir(scratch), interp.Params("-o", "pipefail"), interp.StdIO(nil, log, log), interp.ExecHandlers(r.dispatch))
	if err != nil {
		return unresolved, err
	}
	places := paths{
		sourceMark: file.path,
		folderMark: filepath.Dir(file.path),
		tempMark:   filepath.Join(shell.Dir, filepath.Base(file.path)+".tmp"),
	}
	for _, command := range commands {
		if command.text == "" {
			continue
		}
		log.note("RUN at line %d: %s", command.line, places.show(command.text))
		block, err := places.parse(command.text)
		if err != nil {
			return unresolved, err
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
