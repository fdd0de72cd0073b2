package lit

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/spvir/spvir/lit/internal/process"
)

const (
	lastOrdinaryStatus = 128 // A shell reports death by signal N as 128+N.
	abortStatus        = 134
)

// A launcher runs the commands of one test.
type launcher struct {
	*runner
	start interp.ExecHandlerFunc // a program

	mu     sync.Mutex
	limits string // the umask and ulimit commands so far, for sh
}

// limitCommand is the name under which umask and ulimit get past the shell, which lacks them.
const limitCommand = "\x00limit"

var limitArguments = regexp.MustCompile(`^(?:umask [0-7]{1,4}|ulimit -[a-z] (?:\d+|unlimited))$`)

func routeLimits(_ context.Context, args []string) ([]string, error) {
	if args[0] == "umask" || args[0] == "ulimit" {
		return []string{limitCommand, strings.Join(args, " ")}, nil
	}
	return args, nil
}

// dispatch is the shell's handler for commands. It passes programs on to start.
func (r *runner) dispatch(start interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	l := &launcher{runner: r, start: start}
	return func(ctx context.Context, args []string) error { return l.execute(ctx, args, envChanges{}) }
}

func (l *launcher) execute(ctx context.Context, args []string, env envChanges) error {
	shell := interp.HandlerCtx(ctx)
	switch name := args[0]; {
	case l.programs[name] != "":
		args = append([]string{l.programs[name]}, args[1:]...)
	case l.tools[name] != nil:
		return callTool(process.WithEnvironment(ctx, env.over(shell.Env)), l.tools[name], args)
	case name == "not":
		return l.not(ctx, args[1:], env)
	case name == "env":
		if changed, command, ok := env.read(args[1:]); ok && len(command) > 0 {
			return l.execute(ctx, command, changed)
		} else if ok && changed.command() != nil {
			return l.start(ctx, changed.command())
		} else if ok {
			args = args[:1]
		}
	case name == limitCommand:
		return l.addLimit(shell, args[1])
	case interp.IsBuiltin(name) && env.command() == nil && !changesShell(name): // after not or env
		return shell.Builtin(ctx, args)
	}
	if prefix := env.command(); prefix != nil {
		if path, err := interp.LookPathDir(shell.Dir, shell.Env, args[0]); err == nil && env.cleared {
			args = append([]string{path}, args[1:]...)
		}
		args = append(prefix, args...)
	}
	l.mu.Lock()
	if l.limits != "" {
		args = append([]string{"sh", "-c", l.limits + `exec "$@"`, "sh"}, args...)
	}
	l.mu.Unlock()
	return l.start(ctx, args)
}

func (l *launcher) addLimit(shell interp.HandlerContext, command string) error {
	if !limitArguments.MatchString(command) {
		fmt.Fprintln(shell.Stderr, "expected 'umask OCTAL' or 'ulimit -LETTER NUMBER'")
		return interp.ExitStatus(1)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.limits += strings.Replace(command, "ulimit", "ulimit -S", 1) + " && "
	return nil
}

// find returns an error if the command that args end up running does not exist.
func (l *launcher) find(shell interp.HandlerContext, args []string) error {
	switch name := args[0]; {
	case name == "not" || l.programs[name] != "" || l.tools[name] != nil:
		return nil
	case name == "env":
		changes, command, _ := envChanges{}.read(args[1:])
		if len(command) == 0 || changes.over(expand.ListEnviron())("PATH") != "" {
			return nil
		}
		return l.find(shell, command)
	case interp.IsBuiltin(name) && !changesShell(name):
		return nil
	}
	_, err := interp.LookPathDir(shell.Dir, shell.Env, args[0])
	return err
}

// changesShell reports whether a built-in exists only in the shell, so that not and env cannot run it.
func changesShell(name string) bool {
	return slices.Contains([]string{"cd", "export", "pushd", "popd", "umask", "ulimit"}, name)
}

// changeInPipeline returns a built-in that is to change the shell, but stands before a "|".
func changeInPipeline(command syntax.Node) string {
	for node := range syntax.Preorder(command) {
		pipe, ok := node.(*syntax.BinaryCmd)
		if !ok || pipe.Op != syntax.Pipe {
			continue
		}
		if call, ok := pipe.X.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && changesShell(call.Args[0].Lit()) {
			return call.Args[0].Lit()
		} else if declaration, ok := pipe.X.Cmd.(*syntax.DeclClause); ok && len(declaration.Args) > 0 && !declaration.Args[0].Naked {
			return declaration.Variant.Value
		}
	}
	return ""
}

// callTool treats a tool like a process: a panic is its crash alone, and the
// test ends on time even if the tool ignores ctx.
func callTool(ctx context.Context, tool Tool, args []string) error {
	shell := interp.HandlerCtx(ctx)
	exited := make(chan int, 1)
	go func() {
		status := abortStatus
		defer func() {
			if cause := recover(); cause != nil {
				fmt.Fprintf(shell.Stderr, "%s: panic: %v\n%s", args[0], cause, debug.Stack())
			}
			exited <- status
		}()
		status = tool(ctx, shell.Dir, args[1:], stdinOf(shell), shell.Stdout, shell.Stderr)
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
func (l *launcher) not(ctx context.Context, args []string, env envChanges) error {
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
		return errors.New("not: no command is given")
	}
	if err := l.find(shell, args); err != nil {
		return fail(err.Error())
	}
	err := l.execute(ctx, args, env)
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
