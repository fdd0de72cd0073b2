package dialect

import (
	"github.com/spvir/spvir/ir"
)

func hintRow(name string) row {
	switch name {
	case "KHR.AssumeTrue":
		return mlirOp(name, 0, derived("condition", boolType, "", alwaysBool)).format("$condition attr-dict")
	case "KHR.Expect":
		expected := either(intOrVector, boolOrVector)
		return extraOp(name, ir.Pure, value("value", expected), like("expected_value", expected, "value")).
			returns(like("result", expected, "value")).format("operands attr-dict : type($value)").verify(resultIsValue)
	}
	return row{}
}
