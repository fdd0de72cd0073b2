// Package infile gives the content of an input, within the limit on its size.
package infile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/spvir/spvir/internal/base/limit"
)

// worthMapping is the size from which copying a file into fresh memory is a tenth of a run.
const worthMapping = 1 << 20

// ErrTooLarge is about an input past [limit.InputBytes].
var ErrTooLarge = fmt.Errorf("the input is larger than the limit of %d bytes", limit.InputBytes)

// Open returns the content of a file. It must not be changed, nor used after release.
func Open(path string) (data []byte, release func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	if size := sizeOf(file); size >= worthMapping && size <= limit.InputBytes {
		if data, release := mapFile(file, int(size)); data != nil {
			return data, release, nil
		}
	}
	data, err = Read(file)
	return data, func() {}, err
}

// Read returns all that is left of a stream.
func Read(stream io.Reader) ([]byte, error) {
	size := sizeOf(stream)
	if size > limit.InputBytes {
		return nil, ErrTooLarge
	}
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	size, err := buffer.ReadFrom(io.LimitReader(stream, limit.InputBytes+1))
	if size > limit.InputBytes {
		return nil, ErrTooLarge
	}
	return buffer.Bytes(), err
}

// sizeOf returns 0 for anything but a regular file.
func sizeOf(stream io.Reader) int64 {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}
