package dialect

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	groupOperation = literal("group_operation", enumAttr(spec.KindGroupOperation))
	groupPredicate = derived("predicate", boolType, "", alwaysBool)

	int32Vector4 = exactVector(&opdef.TypeConstraint{Summary: "32-bit integer", Accepts: int32Type.Accepts}, 4)
)

func groupRow(name string) row {
	switch name {
	case "GroupFAdd", "GroupFMax", "GroupFMin", "KHR.GroupFMul":
		return groupReduction(name, floatOrVector)
	case "GroupIAdd", "GroupSMax", "GroupSMin", "GroupUMax", "GroupUMin", "KHR.GroupIMul":
		return groupReduction(name, intOrVector)
	case "KHR.GroupBitwiseAnd", "KHR.GroupBitwiseOr", "KHR.GroupBitwiseXor":
		return groupReduction(name, intOrVector).extra()
	case "KHR.GroupLogicalAnd", "KHR.GroupLogicalOr", "KHR.GroupLogicalXor":
		return groupReduction(name, boolOrVector).extra()
	case "GroupBroadcast":
		return groupExchange(name, spirvType, value("localid", intOrVector)).refuse(inWorkgroupOrSubgroup, refuseLongLocalID)
	case "GroupAll", "GroupAny":
		return groupVote(name).extra()

	case "KHR.SubgroupBallot":
		return predicateOp(name, int32Vector4)
	case "KHR.SubgroupAll", "KHR.SubgroupAny":
		return predicateOp(name, boolType).extra()
	case "KHR.SubgroupFirstInvocation":
		return extraOp(name, ir.Removable, value("value", spirvType)).returns(like("result", spirvType, "value")).
			format("$value attr-dict : type($value)").verify(resultIsValue)
	case "KHR.SubgroupReadInvocation":
		return extraOp(name, ir.Removable, value("value", spirvType), value("index", intType)).
			returns(like("result", spirvType, "value")).format("operands attr-dict : type(operands)").verify(resultIsValue)
	}
	return row{}
}

func groupReduction(name string, operand *opdef.TypeConstraint) row {
	return mlirOp(name, ir.Removable, executionScope, groupOperation, value("x", operand)).returns(like("result", operand, "x")).
		format("$execution_scope $group_operation operands attr-dict : type($x)").
		verify(agree(identical, saySameType("x, result"), 0, theResult)).portable(inWorkgroupOrSubgroup)
}

// groupExchange is an op that gives each invocation the value of another, which source picks.
func groupExchange(name string, operand *opdef.TypeConstraint, source field) row {
	return mlirOp(name, ir.Removable, executionScope, value("value", operand), source).returns(like("result", spirvType, "value")).
		format("$execution_scope operands attr-dict : type($value), type($" + source.Name + ")").verify(resultIsValue)
}

func groupVote(name string) row {
	return mlirOp(name, 0, executionScope, groupPredicate).returns(value("result", boolType)).
		format("$execution_scope $predicate attr-dict : type($result)")
}

// predicateOp gathers a predicate from a group that its name implies.
func predicateOp(name string, result *opdef.TypeConstraint) row {
	return mlirOp(name, 0, groupPredicate).returns(value("result", result)).format("$predicate attr-dict : type($result)")
}

var resultIsValue = agree(identical, saySameType("value, result"), 0, theResult)

func executionScopeOf(op *ir.Op) spec.Scope { return spec.Scope(op.Attr("execution_scope").Enum()) }

func inWorkgroupOrSubgroup(op *ir.Op, _ *opdef.Scope) error {
	if scope := executionScopeOf(op); scope != spec.ScopeWorkgroup && scope != spec.ScopeSubgroup {
		return errors.New("execution scope must be 'Workgroup' or 'Subgroup'")
	}
	return nil
}

func refuseLongLocalID(op *ir.Op, _ *opdef.Scope) error {
	if length := op.Operand(1).Type().Len(); length > 3 {
		return fmt.Errorf("localid is a vector and can be with only  2 or 3 components, actual number is %d", length)
	}
	return nil
}
