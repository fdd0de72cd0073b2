package pipeline

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/textir"
)

const reproducerForm = `
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: %s,
      disable_threading: %t,
      verify_each: %t
    }
  }
#-}
`

// reproducerOf returns a module's text with the pipeline in its metadata.
func (r *Run) reproducerOf(m *ir.Module, verifyEach bool) ([]byte, error) {
	var text bytes.Buffer
	err := whole(r.job.Print).Print(&text, m)
	pipeline := spelling.AppendString(nil, treeOf(r.Steps, m.Root).oneLine())
	return fmt.Appendf(text.Bytes(), reproducerForm, pipeline, r.job.Read.Sequential, verifyEach), err
}

// whole returns options that leave nothing out.
func whole(options textir.PrintOptions) textir.PrintOptions {
	options.ElideFrom = 0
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

// takeStoredSteps reads the pipeline in the metadata that ends the input. Metadata that holds
// nothing else is cut off the input, as MLIR does not print it again.
func (r *Run) takeStoredSteps() ([]passes.Step, error) {
	const (
		quoted = `"(?:[^"\\\n]|\\.)*"`
		flags  = `(?:[\s,]*\w+\s*:\s*(?:true|false))*[\s,]*`
	)
	in := &r.job.In
	var text string
	if in.Format == convert.Text {
		text = in.Text()
	}
	start := max(0, strings.LastIndex(text, "\n{-#"))
	at := regexp.MustCompile(`(?s)(\{-#)(.*?)\bmlir_reproducer\s*:\s*\{` + flags + `pipeline\s*:\s*(` + quoted + `)` + flags + `\}(.*)`).
		FindStringSubmatchIndex(text[start:])
	if at == nil {
		warning := diag.TextSource(in.Name, "").Errorf(0, "--run-reproducer: the input holds no pipeline")
		warning.Severity, warning.BeyondMLIR = diag.Warning, true
		r.job.Report(warning)
		return nil, nil
	}
	group := func(n int) string { return text[start+at[2*n] : start+at[2*n+1]] }
	if strings.Join(strings.Fields(group(2)+group(4)), "") == "external_resources:{}#-}" {
		in.End = in.Start + start + at[2]
	}
	steps, err := passes.ParsePipeline(lexer.Unquote(group(3)), r.known...)
	if err != nil {
		return nil, in.Source.Errorf(diag.At(in.Start+start+at[6]), "%v", err)
	}
	return steps, nil
}
