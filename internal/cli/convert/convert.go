package convert

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/spvir/spvir/internal/cli/command"
)

// A Conversion is what a command does.
type Conversion struct {
	// Takes are the formats of its inputs, and Gives those of its outputs, if it has any.
	// The first of each is for a file whose content and name say nothing else.
	Takes, Gives []*Format
	// KeepsFormat gives each output under --out-dir the name and the format of its input.
	KeepsFormat bool
	// Done is the word for the files that went well, such as "translated".
	Done string
	// Apply does one job. It may be called from several goroutines.
	Apply func(j *Job) error
}

// Run converts the one input to -o, or with --out-dir, all the inputs and the files under them.
func (s *Session) Run(c Conversion, inputs []string) error {
	if s.OutDir != "" {
		return s.convertFolders(c, inputs)
	}
	if len(inputs) > 1 {
		return fmt.Errorf("expected one input, but got %d; several need --out-dir", len(inputs))
	}
	input := append(inputs, command.Standard)[0]
	if info, err := os.Stat(s.Path(input)); input != command.Standard && err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name another for the results with --out-dir", input)
	}
	return s.Convert(c, input, s.Output)
}

// Convert takes one input to one output. A file is written only if all went well.
func (s *Session) Convert(c Conversion, input, output string) error {
	whole, err := s.Open(input, c.Takes)
	if err != nil {
		return s.newReporter(Piece{}).finish(err)
	}
	if c.Gives == nil {
		return s.applyToPieces(c, whole, nil)
	}
	format := cmp.Or(bySuffix(c.Gives, output), c.Gives[0])
	if c.KeepsFormat && s.OutDir != "" {
		format = whole.Format
	}
	out, err := s.Create(output, format)
	if err != nil {
		return err
	}
	defer out.Abandon()
	if err := s.applyToPieces(c, whole, out); err != nil {
		return err
	}
	return out.Commit(s.Path(input))
}

// applyToPieces goes on after a piece has failed, as MLIR does.
func (s *Session) applyToPieces(c Conversion, whole Piece, out *Output) error {
	var outcome error
	for i, p := range whole.split(s.splitMarker) {
		if err := s.Context.Err(); err != nil {
			return err
		}
		if i > 0 && out != nil && (out.Format.FromBinary == nil || out.isStream && s.outputMarker != "") {
			if _, err := io.WriteString(out, s.outputMarker+"\n"); err != nil {
				return err
			}
		}
		j := &Job{Session: s, In: p, Out: out, reporter: s.newReporter(p)}
		if err := j.reporter.finish(c.Apply(j)); err == command.ErrReported {
			outcome = err
		} else if err != nil {
			return err
		}
	}
	return outcome
}
