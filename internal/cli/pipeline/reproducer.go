package pipeline

import (
	"bytes"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/textir"
)

// reproducerGroup is the part of a text's metadata that holds a pipeline.
const reproducerGroup = "mlir_reproducer"

func inReproducer(entry ir.Resource) bool { return entry.Group == reproducerGroup }

// reproducerOf returns a module's text with the pipeline in its metadata.
func (r *Run) reproducerOf(m *ir.Module, verifyEach bool) ([]byte, error) {
	entry := func(key string, value *ir.Attr) ir.Resource {
		return ir.Resource{Section: "external_resources", Group: reproducerGroup, Key: key, Value: value}
	}
	saved := *m
	saved.SetMetadata(append(slices.DeleteFunc(slices.Clone(m.Metadata()), inReproducer),
		entry("pipeline", m.Context.StringAttr(treeOf(r.Steps, m.Root).oneLine())),
		entry("disable_threading", m.Context.BoolAttr(r.job.Read.Sequential)),
		entry("verify_each", m.Context.BoolAttr(verifyEach))))
	var text bytes.Buffer
	err := whole(r.job.Print).Print(&text, &saved)
	return text.Bytes(), err
}

// whole returns options that leave nothing out.
func whole(options textir.PrintOptions) textir.PrintOptions {
	private.Of(&options).ElideFrom = 0
	return options
}

// runOrReproduce saves the input if a pass fails or panics.
func (r *Run) runOrReproduce(m *ir.Module) (err error) {
	text, err := r.reproducerOf(m, true)
	if err != nil {
		return err
	}
	succeeded := false
	defer func() {
		if succeeded {
			return
		}
		saved := m.Errorf(m.Root, "the pipeline failed; reproducer generated at '%s'", r.crashReproducer)
		if err := r.writeFile(r.crashReproducer, text); err != nil {
			saved.Message = err.Error()
		} else {
			saved.Severity, saved.BeyondMLIR = diag.Note, true
		}
		if faults := diag.ListOf(err); faults != nil {
			err = append(faults, saved)
		} else {
			r.job.Report(saved)
		}
	}()
	err = r.runSteps(m)
	succeeded = err == nil
	return err
}

func (r *Run) writeFile(name string, text []byte) error {
	out, err := r.job.Create(name, convert.Text)
	if err != nil {
		return err
	}
	defer out.Abandon()
	if _, err := out.Write(text); err != nil {
		return err
	}
	return out.Commit(r.job.Path(r.job.In.Name))
}

// takeStoredSteps puts the pipeline of a module's metadata before the others. As in MLIR, it is not printed again.
func (r *Run) takeStoredSteps(m *ir.Module) error {
	i := slices.IndexFunc(m.Metadata(), func(entry ir.Resource) bool { return inReproducer(entry) && entry.Key == "pipeline" })
	if i < 0 {
		warning := diag.TextSource(r.job.In.Name, "").Errorf(0, "--run-reproducer: the input holds no pipeline")
		warning.Severity, warning.BeyondMLIR = diag.Warning, true
		r.job.Report(warning)
		return nil
	}
	stored, err := passes.ParsePipeline(m.Metadata()[i].Value.Text(), r.known...)
	if err != nil {
		return m.Source.Errorf(m.Metadata()[i].Pos, "%v", err)
	}
	r.Steps = append(stored, r.Steps...)
	m.SetMetadata(slices.DeleteFunc(m.Metadata(), inReproducer))
	return nil
}
