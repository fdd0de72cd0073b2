package tool

import (
	"errors"
	"io"

	"github.com/spvir/spvir/internal/base/outfile"
)

// A conversion is what a command does to each piece of an input.
type conversion struct {
	takesBinary func(data []byte) bool
	givesBinary bool
	apply       func(p piece, out io.Writer, report *reporter) error
}

// convert takes one input to one output. A file is written only if all went well.
func (v *invocation) convert(c conversion, input, output string, messages io.Writer) error {
	name, data, release, err := v.readInput(input)
	if err != nil {
		return err
	}
	defer release()
	whole := piece{name: name, data: data}
	if !c.takesBinary(data) {
		if whole, err = textPiece(name, data); err != nil {
			return v.newReporter(messages, piece{}).finish(err)
		}
	}
	if output == standardIO {
		return v.convertPieces(c, whole, v.stdout, isTerminal(v.stdout), messages)
	}
	file, err := outfile.Create(v.path(output))
	if err != nil {
		return err
	}
	defer file.Abandon()
	file.Derived = input != standardIO && !file.Replaces(v.path(input))
	if err := v.convertPieces(c, whole, file, c.givesBinary && isTerminal(file.Device()), messages); err != nil {
		return err
	}
	return file.Commit()
}

// convertPieces goes on after a piece has failed, as MLIR does.
func (v *invocation) convertPieces(c conversion, whole piece, out io.Writer, toTerminal bool, messages io.Writer) error {
	if c.givesBinary && toTerminal && v.verifyDiagnostics == "" {
		return errors.New("a binary is not written to a terminal; name a file with -o, or use a pipe")
	}
	var outcome error
	for i, p := range whole.split(v.splitMarker) {
		if err := v.ctx.Err(); err != nil {
			return err
		}
		if c.givesBinary && toTerminal {
			out = io.Discard
		}
		if i > 0 && (v.outputMarker != "" || !c.givesBinary) {
			if _, err := io.WriteString(out, v.outputMarker+"\n"); err != nil {
				return err
			}
		}
		report := v.newReporter(messages, p)
		if err := report.finish(c.apply(p, out, report)); err == errReported {
			outcome = err
		} else if err != nil {
			return err
		}
	}
	return outcome
}
