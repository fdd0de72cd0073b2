package lit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"mvdan.cc/sh/v3/interp"
)

const (
	lastOrdinaryStatus = 128 // A shell reports death by signal N as 128+N.
	abortStatus        = 134
)

// dispatch is the shell's handler for commands. It passes programs on to start.
func (r *runner) dispatch(start interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	var execute interp.ExecHandlerFunc
	execute = func(ctx context.Context, args []string) error {
		name := args[0]
		switch {
		case r.programs[name] != "":
			return start(ctx, append([]string{r.programs[name]}, args[1:]...))
		case r.tools[name] != nil:
			return callTool(ctx, r.tools[name], args)
		case name == "not":
			return r.not(ctx, args[1:], execute)
		case interp.IsBuiltin(name): // after not
			return interp.HandlerCtx(ctx).Builtin(ctx, args)
		}
		return start(ctx, args)
	}
	return execute
}

// callTool treats a tool like a process: a panic is its crash alone, and the
// test ends on time even if the tool ignores ctx.
func callTool(ctx context.Context, tool Tool, args []string) error {
	shell := interp.HandlerCtx(ctx)
	var stdin io.Reader = strings.NewReader("")
	if shell.Stdin != nil {
		stdin = shell.Stdin
	}
	exited := make(chan int, 1)
	go func() {
		status := abortStatus
		defer func() {
			if cause := recover(); cause != nil {
				fmt.Fprintf(shell.Stderr, "%s: panic: %v\n%s", args[0], cause, debug.Stack())
			}
			exited <- status
		}()
		status = tool(ctx, shell.Dir, args[1:], stdin, shell.Stdout, shell.Stderr)
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case status := <-exited:
		if status == 0 {
			return nil
		}
		return interp.ExitStatus(max(uint8(status), 1))
	}
}

// not succeeds if a command fails without crashing, or with --crash, if it crashes.
func (r *runner) not(ctx context.Context, args []string, execute interp.ExecHandlerFunc) error {
	shell := interp.HandlerCtx(ctx)
	fail := func(why string) error {
		fmt.Fprintln(shell.Stderr, "not:", why)
		return interp.ExitStatus(1)
	}
	wantCrash := len(args) > 0 && args[0] == "--crash"
	if wantCrash {
		args = args[1:]
	}
	if len(args) == 0 {
		return fail("no command is given")
	}
	if name := args[0]; name != "not" && r.programs[name] == "" && r.tools[name] == nil && !interp.IsBuiltin(name) {
		if _, err := interp.LookPathDir(shell.Dir, shell.Env, name); err != nil {
			return fail(err.Error())
		}
	}
	err := execute(ctx, args)
	status, exited := errors.AsType[interp.ExitStatus](err)
	switch crashed := status > lastOrdinaryStatus; {
	case err != nil && !exited && !interp.IsBuiltin(args[0]):
		return err // The command could not start, or time ran out.
	case crashed && !wantCrash:
		return fail(args[0] + " crashed")
	case wantCrash && !crashed:
		return fail(args[0] + " did not crash")
	case err == nil:
		return interp.ExitStatus(1)
	}
	return nil
}
