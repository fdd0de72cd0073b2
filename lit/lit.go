// Package lit runs test files that hold their own RUN lines, as LLVM's lit
// does, with a shell, FileCheck and not built in.
//
// [Test] runs a folder from go test, and [Main] is the spv-lit command. Both
// take a [Config] that names the tools under test.
package lit

import (
	"context"
	"io"
	"time"
)

// A Tool is a command that runs in process. It gets its arguments without the
// program's name, resolves relative paths from dir, and returns its exit
// status. It is called from several goroutines at once.
type Tool = func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int

// Config says what the words in a test file mean. The zero Config is valid.
type Config struct {
	// Tools are commands by name. Other commands are programs on PATH.
	Tools map[string]Tool
	// Programs maps a command's name to a program to run in its place, even in
	// place of one of Tools or of a built-in.
	Programs map[string]string
	// Features hold in REQUIRES, UNSUPPORTED, XFAIL and %if. So does
	// "spirv-tools" when spirv-val is on PATH.
	Features []string
	// Timeout, unless zero, limits the time of each file.
	Timeout time.Duration
}

// T is what [Test] needs of a *testing.T. It keeps package testing out of commands.
type T[Self any] interface {
	Context() context.Context
	Fatal(args ...any)
	Helper()
	Parallel()
	Run(name string, f func(Self)) bool
	Skip(args ...any)
}

// Test runs each .mlir and .spvasm file under dir as a parallel subtest of t,
// named by its path within dir. It fails if there is none. A spv-lit.toml may
// name other suffixes.
func Test[Self T[Self]](t Self, dir string, config Config) {
	t.Helper()
	r, err := newRunner(config)
	if err != nil {
		t.Fatal(err)
	}
	files, err := findTests([]string{dir}, &settingsTree{})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(file.relative, func(t Self) {
			t.Parallel()
			if result := r.run(t.Context(), file); result.status.isFailure() {
				t.Fatal(result.status.String() + ": " + file.name + "\n" + result.log)
			} else if result.status == unsupported {
				t.Skip(result.log)
			}
		})
	}
}
