package dialect

import "github.com/spvir/spvir/ir"

func init() {
	defineEach(derivative, "DPdx", "DPdy", "Fwidth", "DPdxFine", "DPdyFine", "FwidthFine", "DPdxCoarse", "DPdyCoarse", "FwidthCoarse")
}

// A derivative reads the neighbouring invocations, so where it stands matters.
func derivative(name string) row {
	return unaryOp(name, floatOrVector).extra().traits(ir.Removable).verify(oneType)
}
