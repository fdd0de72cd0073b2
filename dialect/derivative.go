package dialect

import "github.com/spvir/spvir/ir"

func derivativeRow(name string) row {
	switch name {
	case "DPdx", "DPdy", "Fwidth", "DPdxFine", "DPdyFine", "FwidthFine", "DPdxCoarse", "DPdyCoarse", "FwidthCoarse":
		return derivative(name)
	}
	return row{}
}

// A derivative reads the neighbouring invocations, so where it stands matters.
func derivative(name string) row {
	return unaryOp(name, floatOrVector).extra().traits(ir.Removable).verify(oneType)
}
