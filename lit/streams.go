package lit

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/interp"

	"github.com/spvir/spvir/internal/base/links"
	"github.com/spvir/spvir/lit/internal/process"
)

var streamNames = []string{"stdin", "stdout", "stderr"}

func descriptorOf(dir, path string) int { return links.Follow(process.Resolve(dir, path)).Descriptor }

// A borrowedStream is a stream of the shell, which a redirection must not close.
type borrowedStream struct {
	io.Reader
	io.Writer
}

func (borrowedStream) Close() error { return nil }

// open is the shell's handler for redirections. To it, /dev/stdout and its
// like are the command's streams, and the runner's descriptors do not exist.
func open(ctx context.Context, path string, flag int, perm os.FileMode) (io.ReadWriteCloser, error) {
	shell := interp.HandlerCtx(ctx)
	switch n, reads := descriptorOf(shell.Dir, path), flag&(os.O_WRONLY|os.O_RDWR) == 0; {
	case n < 0:
		return interp.DefaultOpenHandler()(ctx, path, flag, perm)
	case n == 0 && reads:
		return borrowedStream{Reader: stdinOf(shell)}, nil
	case n == 1 && !reads:
		return borrowedStream{Writer: shell.Stdout}, nil
	case n == 2 && !reads:
		return borrowedStream{Writer: shell.Stderr}, nil
	}
	return nil, &os.PathError{Op: "open", Path: path, Err: errors.New("bad file descriptor")}
}

func stdinOf(shell interp.HandlerContext) io.Reader {
	if shell.Stdin == nil {
		return strings.NewReader("")
	}
	return shell.Stdin
}

// withOwnStreams makes /dev/stdin and its like the streams of a tool that opens
// its arguments as files. It gives the tool temporary files in their place.
func withOwnStreams(tool Tool) Tool {
	return func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
		s := standIns{stdin: stdin}
		defer func() { os.RemoveAll(s.folder) }()
		replaced := make([]string, len(args))
		for i, arg := range args {
			flag, path := cutFlag(arg)
			if n := descriptorOf(dir, path); n >= 0 {
				path = s.path(n)
			}
			replaced[i] = flag + path
		}
		status := 1
		if s.err == nil {
			status = tool(ctx, dir, replaced, stdin, stdout, stderr)
		}
		if err := errors.Join(s.err, s.deliver(1, stdout), s.deliver(2, stderr)); err != nil {
			io.WriteString(stderr, "spv-lit: error: "+err.Error()+"\n")
			return max(status, 1)
		}
		return status
	}
}

// cutFlag splits "--flag=PATH" and "-o/PATH" before the path.
func cutFlag(arg string) (flag, path string) {
	if i := strings.IndexAny(arg, "=/"); strings.HasPrefix(arg, "-") && i >= 0 {
		path = strings.TrimPrefix(arg[i:], "=")
		return arg[:len(arg)-len(path)], path
	}
	return "", arg
}

type standIns struct {
	stdin  io.Reader
	folder string
	made   [3]string
	err    error
}

// path returns a file for descriptor n. Its name ends like the stream's, for the sake of messages.
func (s *standIns) path(n int) string {
	if n >= len(streamNames) {
		s.err = errors.New("a built-in command has only the descriptors 0, 1 and 2")
	} else if s.folder == "" && s.err == nil {
		if s.folder, s.err = os.MkdirTemp("", "spv-lit-"); s.err == nil {
			s.err = os.Mkdir(filepath.Join(s.folder, "dev"), 0o777)
		}
	}
	if s.err != nil {
		return ""
	}
	if s.made[n] == "" {
		var data []byte
		if n == 0 {
			data, s.err = io.ReadAll(s.stdin)
		}
		s.made[n] = filepath.Join(s.folder, "dev", streamNames[n])
		s.err = errors.Join(s.err, os.WriteFile(s.made[n], data, 0o666))
	}
	return s.made[n]
}

func (s *standIns) deliver(n int, to io.Writer) error {
	if s.made[n] == "" {
		return nil
	}
	data, err := os.ReadFile(s.made[n])
	if err == nil {
		_, err = to.Write(data)
	}
	return err
}
