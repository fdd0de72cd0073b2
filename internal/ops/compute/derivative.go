package compute

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

func derivativeRow(name string) Row {
	switch name {
	case "DPdx", "DPdy", "Fwidth", "DPdxFine", "DPdyFine", "FwidthFine", "DPdxCoarse", "DPdyCoarse", "FwidthCoarse":
		return derivative(name)
	}
	return Row{}
}

// A derivative reads the neighbouring invocations, so where it stands matters.
func derivative(name string) Row {
	return UnaryOp(name, FloatOrVector).Extra().Traits(ir.Removable).Verify(OneType)
}
