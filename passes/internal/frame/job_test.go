package frame_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/textir"
)

func TestFunctionsReportInOrder(t *testing.T) {
	var source, wantOutput, output, warnings strings.Builder
	for i := range 200 {
		fmt.Fprintf(&source, "spirv.func @f%d() \"None\" { spirv.Return }\n", i)
		if i <= 150 {
			fmt.Fprintf(&wantOutput, "f%d", i)
		}
	}
	m, err := textir.Read("input", []byte(source.String()))
	if err != nil {
		t.Fatal(err)
	}
	job := frame.Job{Module: m, Op: m.Root, Output: &output, Warn: func(d *diag.Diagnostic) { warnings.WriteString(d.Message) }}
	err = job.EachFunction(func(job *frame.Job) error {
		name := job.Op.SymbolName()
		fmt.Fprint(job.Output, name)
		job.Warnf(job.Op, "%s", name)
		if name == "f150" || name == "f151" {
			return errors.New(name)
		}
		return nil
	})
	if fmt.Sprint(err) != "f150" || output.String() != wantOutput.String() || warnings.String() != wantOutput.String() {
		t.Errorf("got %v after the output %s and the warnings %s", err, &output, &warnings)
	}
}
