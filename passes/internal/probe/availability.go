// Package probe holds the hidden passes through which MLIR's tests look at availability.
package probe

import (
	"fmt"
	"io"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Availability prints what each op of a function or a graph needs.
func Availability(job *frame.Job) error {
	var out strings.Builder
	for op := range job.Op.Walk() {
		if op.Opcode() == dialect.OpFuncFunc || op.Opcode() == spec.OpGraphARM {
			fmt.Fprintln(&out, op.SymbolName())
			describeAvailability(&out, op)
		}
	}
	_, err := io.WriteString(job.Output, out.String())
	return err
}

func describeAvailability(out *strings.Builder, op *ir.Op) {
	for inner := range availability.InMLIROrder(op) {
		if name := inner.Name(); strings.HasPrefix(name, "spirv.") {
			listing := availability.OfOp(inner)
			fmt.Fprintf(out, "%s min version: %v\n", name, listing.MinVersion)
			fmt.Fprintf(out, "%s max version: %v\n", name, listing.MaxVersion)
			fmt.Fprintf(out, "%s extensions: [%s ]\n", name, bracketed(listing.Extensions))
			fmt.Fprintf(out, "%s capabilities: [%s ]\n", name, bracketed(listing.Capabilities))
		}
	}
}

func bracketed[T spec.Capability | string](lists [][]T) string {
	var text strings.Builder
	for _, alternatives := range lists {
		text.WriteString(" [" + availability.Join(alternatives, ", ") + "]")
	}
	return text.String()
}
