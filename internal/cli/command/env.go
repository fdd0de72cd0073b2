package command

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/spvir/spvir/internal/base/links"
)

// Standard is the name of standard input or output on a command line.
const Standard = "-"

// An Env is the folder and the streams of one run, which need not be those of the process.
type Env struct {
	Context        context.Context
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Path resolves a path from the command line. It leaves ".." to the system, which knows the links.
func (env Env) Path(name string) string {
	if env.Dir == "" || env.Dir == "." || name == "" || filepath.IsAbs(name) {
		return name
	}
	return env.Dir + string(filepath.Separator) + name
}

// IsStdin reports whether name is "-" or leads to standard input, as /dev/stdin does.
func (env Env) IsStdin(name string) bool {
	return name == Standard || links.Follow(env.Path(name)).Descriptor == 0
}

// Stream returns the stream that an output such as "-" or /dev/stderr names, or nil for a file.
func (env Env) Stream(name string) io.Writer {
	if name == Standard {
		return env.Stdout
	}
	switch links.Follow(env.Path(name)).Descriptor {
	case 1:
		return env.Stdout
	case 2:
		return env.Stderr
	}
	return nil
}

// IsTerminal reports whether a person is watching stream.
func IsTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && file != nil && term.IsTerminal(int(file.Fd()))
}
