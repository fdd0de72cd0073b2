// Package infile gives the content of an input, within the limit on its size.
package infile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/cli/command"
)

var (
	errTooLarge = fmt.Errorf("the input is larger than the limit of %d bytes", limit.InputBytes)
	errChanged  = errors.New("the file changed while it was read")
)

// Read returns the name to show for an input of a command line, and its content.
func Read(env command.Env, name string) (shown string, data []byte, err error) {
	stream := env.Stdin
	if !env.IsStdin(name) {
		file, err := os.Open(env.Path(name))
		if err != nil {
			return name, nil, err
		}
		defer file.Close()
		stream = file
	}
	if name == command.Standard {
		name = "<stdin>"
	}
	if data, err = readAll(stream); err == errTooLarge || err == errChanged {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return name, data, err
}

func readAll(stream io.Reader) ([]byte, error) {
	var size int64
	before := regularFile(stream)
	if before != nil {
		size = before.Size()
	}
	if size > limit.InputBytes {
		return nil, errTooLarge
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	length, err := buffer.ReadFrom(io.LimitReader(stream, limit.InputBytes+1))
	if length > limit.InputBytes {
		return nil, errTooLarge
	}
	if after := regularFile(stream); before != nil && after != nil && (after.Size() != size || !after.ModTime().Equal(before.ModTime())) {
		return nil, errChanged
	}
	return buffer.Bytes(), err
}

// regularFile returns nil for any other stream.
func regularFile(stream io.Reader) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}
