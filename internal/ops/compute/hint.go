package compute

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

func hintRow(name string) Row {
	switch name {
	case "KHR.AssumeTrue":
		return MlirOp(name, 0, Derived("condition", BoolType, "", AlwaysBool)).Format("$condition attr-dict")
	case "KHR.Expect":
		expected := Either(IntOrVector, BoolOrVector)
		return ExtraOp(name, ir.Pure, Value("value", expected), Like("expected_value", expected, "value")).
			Returns(Like("result", expected, "value")).Format("operands attr-dict : type($value)").Verify(ResultIsValue)
	}
	return Row{}
}
