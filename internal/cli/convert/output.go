package convert

import (
	"errors"
	"io"

	"github.com/spvir/spvir/internal/base/outfile"
	"github.com/spvir/spvir/internal/cli/command"
)

// An Output is a stream, or a file that appears only when it is committed.
type Output struct {
	io.Writer
	Name   string
	Format *Format

	file     *outfile.File // nil for one of the command's streams
	isStream bool          // such as a pipe, which may carry one binary after another
	binaries int
}

// Create opens an output. The caller abandons it when done, committed or not.
func (s *Session) Create(name string, format *Format) (*Output, error) {
	out := &Output{Writer: s.Stream(name), Name: name, Format: format, isStream: true}
	device := out.Writer
	if out.Writer == nil {
		file, err := outfile.Create(s.Path(name))
		if err != nil {
			return nil, err
		}
		out.Writer, out.file, out.isStream, device = file, file, file.Device() != nil, file.Device()
	}
	if format == Binary && command.IsTerminal(device) {
		if out.Writer = io.Discard; s.verifyDiagnostics == "" {
			out.Abandon()
			return nil, errors.New("a binary is not written to a terminal; name a file with -o, or use a pipe")
		}
	}
	return out, nil
}

// Commit puts a file in place. If that is the place of the file at the path input, which cannot
// be made again, it first waits for the disk.
func (o *Output) Commit(input string) error {
	if o.file == nil {
		return nil
	}
	if o.file.Replaces(input) {
		if err := o.file.Sync(); err != nil {
			return err
		}
	}
	return o.file.Commit()
}

// Abandon leaves a file as it was, unless it has been committed.
func (o *Output) Abandon() {
	if o.file != nil {
		o.file.Abandon()
	}
}
