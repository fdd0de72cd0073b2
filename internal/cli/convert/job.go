package convert

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// A Job is the work on one piece of an input. Its errors are best diagnostics.
type Job struct {
	*Session
	In  Piece
	Out *Output // nil if the conversion gives nothing
	// Flat says that the module is about to be flattened, so that a binary need not be folded into regions.
	Flat bool
	// Host is the text that was read last, if the flags ask for only its modules.
	Host *textir.Host

	reporter *reporter
}

// Report takes a diagnostic that does not end the job. An error still makes it fail.
func (j *Job) Report(d *diag.Diagnostic) { j.reporter.add(d) }

// Module reads and verifies a piece of any format.
func (j *Job) Module(p Piece) (*ir.Module, error) {
	if p.Format == Text {
		return j.readText(p)
	}
	binary, err := p.Format.ToBinary(j, p)
	if err != nil {
		return nil, err
	}
	return j.Decode(p.Name, binary)
}

// readText tells Khronos's assembly from a mere mistake.
func (j *Job) readText(p Piece) (*ir.Module, error) {
	var warnings diag.List
	m, err := j.read(p, &warnings)
	for _, warning := range warnings {
		j.Report(warning)
	}
	if err != nil {
		if offset, found := textfile.FindAssembly(p.Text()); found {
			return nil, p.Source.Errorf(diag.At(p.Start+offset),
				"this is Khronos's SPIR-V assembly, not MLIR text; use --assemble to make its binary, or --deserialize to read it")
		}
	}
	return m, err
}

// Decode reads a binary as the flags say.
func (j *Job) Decode(name string, binary []byte) (*ir.Module, error) {
	options := spvbin.DecodeOptions{Flat: j.flat || j.Flat, Portable: j.Portable}
	program := j.reporter.assembled[name]
	if j.NoVerify {
		options.Tolerate = func(d *diag.Diagnostic) {
			d.Severity = diag.Warning
			program.Reword(d)
			j.Report(d)
		}
	}
	m, err := options.Decode(name, binary)
	program.Reword(diag.ListOf(err)...)
	return m, err
}
