package dialect

import (
	"github.com/spvir/spvir/ir"
)

func init() {
	expected := either(intOrVector, boolOrVector)
	define(
		mlirOp("KHR.AssumeTrue", 0, derived("condition", boolType, "", alwaysBool)).format("$condition attr-dict"),
		extraOp("KHR.Expect", ir.Pure, value("value", expected), like("expected_value", expected, "value")).
			returns(like("result", expected, "value")).format("operands attr-dict : type($value)").verify(resultIsValue),
	)
}
