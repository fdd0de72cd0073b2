package group

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	groupOperation = Literal("group_operation", EnumAttr(spec.KindGroupOperation))
	groupPredicate = Derived("predicate", BoolType, "", AlwaysBool)

	int32Vector4 = ExactVector(&opdef.TypeConstraint{Summary: "32-bit integer", Accepts: Int32Type.Accepts}, 4)
)

func groupRow(name string) Row {
	switch name {
	case "GroupFAdd", "GroupFMax", "GroupFMin", "KHR.GroupFMul":
		return groupReduction(name, FloatOrVector)
	case "GroupIAdd", "GroupSMax", "GroupSMin", "GroupUMax", "GroupUMin", "KHR.GroupIMul":
		return groupReduction(name, IntOrVector)
	case "KHR.GroupBitwiseAnd", "KHR.GroupBitwiseOr", "KHR.GroupBitwiseXor":
		return groupReduction(name, IntOrVector).Extra()
	case "KHR.GroupLogicalAnd", "KHR.GroupLogicalOr", "KHR.GroupLogicalXor":
		return groupReduction(name, BoolOrVector).Extra()
	case "GroupBroadcast":
		return groupExchange(name, SpirvType, Value("localid", IntOrVector)).Refuse(inWorkgroupOrSubgroup, refuseLongLocalID)
	case "GroupAll", "GroupAny":
		return groupVote(name).Extra()

	case "KHR.SubgroupBallot":
		return predicateOp(name, int32Vector4)
	case "KHR.SubgroupAll", "KHR.SubgroupAny":
		return predicateOp(name, BoolType).Extra()
	case "KHR.SubgroupFirstInvocation":
		return ExtraOp(name, ir.Removable, Value("value", SpirvType)).Returns(Like("result", SpirvType, "value")).
			Format("$value attr-dict : type($value)").Verify(ResultIsValue)
	case "KHR.SubgroupReadInvocation":
		return ExtraOp(name, ir.Removable, Value("value", SpirvType), Value("index", IntType)).
			Returns(Like("result", SpirvType, "value")).Format("operands attr-dict : type(operands)").Verify(ResultIsValue)
	}
	return Row{}
}

func groupReduction(name string, operand *opdef.TypeConstraint) Row {
	return MlirOp(name, ir.Removable, ExecutionScope, groupOperation, Value("x", operand)).Returns(Like("result", operand, "x")).
		Format("$execution_scope $group_operation operands attr-dict : type($x)").
		Verify(Agree(Identical, SaySameType("x, result"), 0, TheResult)).Portable(inWorkgroupOrSubgroup)
}

// groupExchange is an op that gives each invocation the value of another, which source picks.
func groupExchange(name string, operand *opdef.TypeConstraint, source Field) Row {
	return MlirOp(name, ir.Removable, ExecutionScope, Value("value", operand), source).Returns(Like("result", SpirvType, "value")).
		Format("$execution_scope operands attr-dict : type($value), type($" + source.Name + ")").Verify(ResultIsValue)
}

func groupVote(name string) Row {
	return MlirOp(name, 0, ExecutionScope, groupPredicate).Returns(Value("result", BoolType)).
		Format("$execution_scope $predicate attr-dict : type($result)")
}

// predicateOp gathers a predicate from a group that its name implies.
func predicateOp(name string, result *opdef.TypeConstraint) Row {
	return MlirOp(name, 0, groupPredicate).Returns(Value("result", result)).Format("$predicate attr-dict : type($result)")
}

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
