package convert

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/cli/join"
	"github.com/spvir/spvir/ir"
)

// Join returns one module with the ops of the job's piece and of other inputs, each read by load.
// From then on, the job reports in the right input what is said about that module.
func (j *Job) Join(others []string, formats []*Format, load func(Piece) (*ir.Module, error)) (*ir.Module, error) {
	files := join.New(j.In.Name)
	files.Locate = j.Print.DebugInfo && j.Out.Format == Text
	add := func(p Piece) error {
		m, err := load(p)
		if err != nil {
			return err
		}
		return files.Add(m)
	}
	if err := add(j.In); err != nil {
		return nil, err
	}
	for _, name := range others {
		p, err := j.Open(name, formats)
		if err == nil {
			err = add(p)
		}
		if err != nil {
			return nil, err
		}
	}
	j.reporter.joined = files
	return files.Module, nil
}

// relocate moves a diagnostic from what the job made of its inputs to the inputs. Each note may be of another.
func (r *reporter) relocate(d *diag.Diagnostic) {
	notes := d.Notes
	r.joined.Relocate(d)
	if d.Source.IsBinary() && r.assembled[d.Source.Name()] != nil {
		d.Notes = nil
		_ = r.assembled[d.Source.Name()].Relocate(d) // which returns d
		d.Notes = notes
	}
	for _, note := range notes {
		r.relocate(note)
	}
}
