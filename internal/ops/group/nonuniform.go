package group

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	unsignedScalar = &opdef.TypeConstraint{Summary: "8/16/32/64-bit signless/unsigned integer", Accepts: isUnsignedInt, InMLIR: IsMLIRInt}
	unsigned32     = &opdef.TypeConstraint{Summary: "32-bit signless/unsigned integer",
		Accepts: func(t *ir.Type) bool { return isUnsignedInt(t) && t.Width() == 32 }}
	ballotType = ExactVector(unsignedScalar, 4)
	// A partitioned operation has its ballot where a clustered one has its size.
	clusterType = Widened(IntType, int32Vector4.Accepts)
	laneValue   = Either(Either(FloatOrVector, IntOrVector), BoolOrVector)
)

func isUnsignedInt(t *ir.Type) bool { return IsInt(t) && t.Sign() != ir.Signed }

func nonUniformRow(name string) Row {
	switch name {
	case "GroupNonUniformFAdd", "GroupNonUniformFMax", "GroupNonUniformFMin", "GroupNonUniformFMul":
		return nonUniformReduction(name, FloatOrVector)
	case "GroupNonUniformIAdd", "GroupNonUniformIMul", "GroupNonUniformSMax", "GroupNonUniformSMin", "GroupNonUniformUMax",
		"GroupNonUniformUMin", "GroupNonUniformBitwiseAnd", "GroupNonUniformBitwiseOr", "GroupNonUniformBitwiseXor":
		return nonUniformReduction(name, IntOrVector)
	case "GroupNonUniformLogicalAnd", "GroupNonUniformLogicalOr", "GroupNonUniformLogicalXor":
		return nonUniformReduction(name, BoolOrVector)

	case "GroupNonUniformElect":
		return MlirOp(name, 0, ExecutionScope).Returns(Value("result", BoolType)).
			Format("$execution_scope attr-dict : type($result)").Verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformAll", "GroupNonUniformAny":
		return groupVote(name).Verify(inSubgroup)
	case "GroupNonUniformAllEqual":
		return groupQuery(name, laneValue, BoolType).Verify(inSubgroup)
	case "KHR.GroupNonUniformQuadAll", "KHR.GroupNonUniformQuadAny":
		return predicateOp(name, BoolType).Extra()

	case "GroupNonUniformBallot":
		return groupVote(name).Returns(Value("result", ballotType)).Verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB":
		return groupQuery(name, ballotType, unsignedScalar).Verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformBallotBitCount":
		return MlirOp(name, 0, ExecutionScope, groupOperation, Value("value", ExactVector(unsigned32, 4))).
			Returns(Value("result", unsignedScalar)).
			Format("$execution_scope $group_operation $value attr-dict : type($value) -> type($result)").
			Verify(inSubgroup)
	case "GroupNonUniformInverseBallot":
		return groupQuery(name, ballotType, BoolType).Extra().Verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformBallotBitExtract":
		return ExtraOp(name, 0, ExecutionScope, Value("value", ballotType), Value("index", IntType)).
			Returns(Derived("result", BoolType, "", AlwaysBool)).Format("$execution_scope operands attr-dict : type(operands)").
			Verify(inWorkgroupOrSubgroup)

	case "GroupNonUniformShuffle":
		return nonUniformShuffle(name, "id").Returns(Like("result", ScalarOrVector, "value"))
	case "GroupNonUniformShuffleXor":
		return nonUniformShuffle(name, "mask")
	case "GroupNonUniformShuffleUp", "GroupNonUniformShuffleDown":
		return nonUniformShuffle(name, "delta")
	case "GroupNonUniformBroadcast":
		return groupExchange(name, SpirvType, Value("id", IntType)).Verify(inWorkgroupOrSubgroup).
			Refuse(refuseDynamicBroadcast).Portable(constantBroadcastID)
	case "GroupNonUniformBroadcastFirst":
		return ExtraOp(name, ir.Removable, ExecutionScope, Value("value", ScalarOrVector)).
			Returns(Like("result", ScalarOrVector, "value")).Format("$execution_scope $value attr-dict : type($value)").
			Verify(ResultIsValue, inWorkgroupOrSubgroup)
	case "GroupNonUniformQuadBroadcast":
		return groupExchange(name, ScalarOrVector, Value("index", IntType)).Extra().Verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformQuadSwap":
		return MlirOp(name, 0, ExecutionScope, Value("value", laneValue), Value("direction", unsignedScalar)).
			Returns(Like("result", laneValue, "value")).
			Format("$execution_scope $value $direction attr-dict : type($value), type($direction)").
			Verify(inSubgroup, ResultIsValue)
	case "GroupNonUniformRotateKHR":
		return withClusterSize(2, MlirOp(name, ir.Removable, ExecutionScope, Value("value", laneValue), Value("delta", unsignedScalar),
			Optional(Value("cluster_size", unsignedScalar))).Returns(Value("result", laneValue)).
			Format("$execution_scope $value, $delta{, cluster_size($cluster_size)} attr-dict : "+
				"type($value), type($delta){, type($cluster_size)} -> type($result)").
			Verify(ResultIsValue, inWorkgroupOrSubgroup, constantClusterSize(2, IsConstantInstruction))).
			Available(spec.Availability{MinVersion: spec.V1_3, Capabilities: []spec.Capability{spec.CapabilityGroupNonUniformRotateKHR}})
	}
	return Row{}
}

func nonUniformReduction(name string, operand *opdef.TypeConstraint) Row {
	return withClusterSize(1, MlirOp(name, 0, ExecutionScope, groupOperation, Value("value", operand),
		Optional(Value("cluster_size", clusterType))).Returns(Value("result", operand)).
		Format("$execution_scope $group_operation $value{ cluster_size($cluster_size)} attr-dict : "+
			"type($value){, type($cluster_size)} -> type($result)").
		Verify(inWorkgroupOrSubgroup, verifyCluster, ResultIsValue))
}

func groupQuery(name string, operand, result *opdef.TypeConstraint) Row {
	return MlirOp(name, 0, ExecutionScope, Value("value", operand)).Returns(Value("result", result)).
		Format("$execution_scope $value attr-dict : type($value), type($result)")
}

func nonUniformShuffle(name, source string) Row {
	return groupExchange(name, ScalarOrVector, Value(source, IntType)).
		Verify(inWorkgroupOrSubgroup, func(op *ir.Op, _ *opdef.Scope) error {
			if !isUnsignedInt(op.Operand(1).Type()) {
				return errors.New("second operand must be a singless/unsigned integer") // MLIR's spelling
			}
			return nil
		})
}

var inSubgroup = Claims("execution_scope must be Scope of value Subgroup",
	func(op *ir.Op) bool { return executionScopeOf(op) == spec.ScopeSubgroup })

// withClusterSize adds what MLIR alone asks of the optional operand that is a cluster size.
func withClusterSize(operand int, r Row) Row {
	isLiteral := func(v *ir.Value) bool { return v.Op().Opcode() == spec.OpConstant }
	return r.Portable(constantClusterSize(operand, isLiteral)).Refuse(func(op *ir.Op, scope *opdef.Scope) error {
		if op.NumOperands() <= operand {
			return nil
		}
		if size, known := FixedInteger(op.Operand(operand), scope); known && bits.OnesCount64(uint64(size)) != 1 {
			return errors.New("cluster size operand must be a power of two")
		}
		return nil
	})
}

var errVariableCluster = errors.New("cluster size operand must come from a constant op")

func constantClusterSize(operand int, isConstant func(*ir.Value) bool) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		if op.NumOperands() > operand && !isConstant(op.Operand(operand)) {
			return errVariableCluster
		}
		return nil
	}
}

func verifyCluster(op *ir.Op, _ *opdef.Scope) error {
	switch operation := spec.GroupOperation(op.Attr("group_operation").Enum()); {
	case op.NumOperands() == 1 && operation == spec.GroupOperationClusteredReduce:
		return errors.New("cluster size operand must be provided for 'ClusteredReduce' group operation")
	case op.NumOperands() == 1 || operation >= spec.GroupOperationPartitionedReduceEXT && IsVector(op.Operand(1).Type()):
		return nil
	case !op.Operand(1).Type().IsInt():
		return fmt.Errorf("operand #1 must be %s, but got '%s'", SayInt, op.Operand(1).Type())
	case !IsConstantInstruction(op.Operand(1)):
		return errVariableCluster
	}
	return nil
}

// dynamicBroadcastSince is the first version in which the id of a broadcast need not be constant.
const dynamicBroadcastSince = spec.V1_5

// moduleVersion returns the version in a vce attribute that pick finds on the module around op.
func moduleVersion(op *ir.Op, pick func(module *ir.Op) *ir.Attr) spec.Version {
	newest := spec.VersionNone
	for module := op.Enclosing(ir.SymbolTable); module != nil; module = module.Enclosing(ir.SymbolTable) {
		newest = max(newest, spec.Version(pick(module).Get("version").Bits()))
	}
	return newest
}

func refuseDynamicBroadcast(op *ir.Op, scope *opdef.Scope) error {
	if moduleVersion(op, func(module *ir.Op) *ir.Attr { return module.Attr("vce_triple") }) >= dynamicBroadcastSince {
		return nil
	}
	return constantBroadcastID(op, scope)
}

// constantBroadcastID goes, as MLIR does, by the target and not by what the module requires.
func constantBroadcastID(op *ir.Op, _ *opdef.Scope) error {
	target := moduleVersion(op, func(module *ir.Op) *ir.Attr { return module.Attr("spirv.target_env").Get("triple") })
	if target < dynamicBroadcastSince && !IsConstantInstruction(op.Operand(1)) {
		return errors.New("id must be the result of a constant op")
	}
	return nil
}
