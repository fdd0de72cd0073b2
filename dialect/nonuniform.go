package dialect

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	unsignedScalar = &opdef.TypeConstraint{Summary: "8/16/32/64-bit signless/unsigned integer", Accepts: isUnsignedInt, InMLIR: isMLIRInt}
	unsigned32     = &opdef.TypeConstraint{Summary: "32-bit signless/unsigned integer",
		Accepts: func(t *ir.Type) bool { return isUnsignedInt(t) && t.Width() == 32 }}
	ballotType = exactVector(unsignedScalar, 4)
	// A partitioned operation has its ballot where a clustered one has its size.
	clusterType = widened(intType, int32Vector4.Accepts)
	laneValue   = either(either(floatOrVector, intOrVector), boolOrVector)
)

func isUnsignedInt(t *ir.Type) bool { return isInt(t) && t.Sign() != ir.Signed }

func nonUniformRow(name string) row {
	switch name {
	case "GroupNonUniformFAdd", "GroupNonUniformFMax", "GroupNonUniformFMin", "GroupNonUniformFMul":
		return nonUniformReduction(name, floatOrVector)
	case "GroupNonUniformIAdd", "GroupNonUniformIMul", "GroupNonUniformSMax", "GroupNonUniformSMin", "GroupNonUniformUMax",
		"GroupNonUniformUMin", "GroupNonUniformBitwiseAnd", "GroupNonUniformBitwiseOr", "GroupNonUniformBitwiseXor":
		return nonUniformReduction(name, intOrVector)
	case "GroupNonUniformLogicalAnd", "GroupNonUniformLogicalOr", "GroupNonUniformLogicalXor":
		return nonUniformReduction(name, boolOrVector)

	case "GroupNonUniformElect":
		return mlirOp(name, 0, executionScope).returns(value("result", boolType)).
			format("$execution_scope attr-dict : type($result)").verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformAll", "GroupNonUniformAny":
		return groupVote(name).verify(inSubgroup)
	case "GroupNonUniformAllEqual":
		return groupQuery(name, laneValue, boolType).verify(inSubgroup)
	case "KHR.GroupNonUniformQuadAll", "KHR.GroupNonUniformQuadAny":
		return predicateOp(name, boolType).extra()

	case "GroupNonUniformBallot":
		return groupVote(name).returns(value("result", ballotType)).verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformBallotFindLSB", "GroupNonUniformBallotFindMSB":
		return groupQuery(name, ballotType, unsignedScalar).verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformBallotBitCount":
		return mlirOp(name, 0, executionScope, groupOperation, value("value", exactVector(unsigned32, 4))).
			returns(value("result", unsignedScalar)).
			format("$execution_scope $group_operation $value attr-dict : type($value) -> type($result)").
			verify(inSubgroup)
	case "GroupNonUniformInverseBallot":
		return groupQuery(name, ballotType, boolType).extra().verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformBallotBitExtract":
		return extraOp(name, 0, executionScope, value("value", ballotType), value("index", intType)).
			returns(derived("result", boolType, "", alwaysBool)).format("$execution_scope operands attr-dict : type(operands)").
			verify(inWorkgroupOrSubgroup)

	case "GroupNonUniformShuffle":
		return nonUniformShuffle(name, "id").returns(like("result", scalarOrVector, "value"))
	case "GroupNonUniformShuffleXor":
		return nonUniformShuffle(name, "mask")
	case "GroupNonUniformShuffleUp", "GroupNonUniformShuffleDown":
		return nonUniformShuffle(name, "delta")
	case "GroupNonUniformBroadcast":
		return groupExchange(name, spirvType, value("id", intType)).verify(inWorkgroupOrSubgroup).
			refuse(refuseDynamicBroadcast).portable(constantBroadcastID)
	case "GroupNonUniformBroadcastFirst":
		return extraOp(name, ir.Removable, executionScope, value("value", scalarOrVector)).
			returns(like("result", scalarOrVector, "value")).format("$execution_scope $value attr-dict : type($value)").
			verify(resultIsValue, inWorkgroupOrSubgroup)
	case "GroupNonUniformQuadBroadcast":
		return groupExchange(name, scalarOrVector, value("index", intType)).extra().verify(inWorkgroupOrSubgroup)
	case "GroupNonUniformQuadSwap":
		return mlirOp(name, 0, executionScope, value("value", laneValue), value("direction", unsignedScalar)).
			returns(like("result", laneValue, "value")).
			format("$execution_scope $value $direction attr-dict : type($value), type($direction)").
			verify(inSubgroup, resultIsValue)
	case "GroupNonUniformRotateKHR":
		return withClusterSize(2, mlirOp(name, ir.Removable, executionScope, value("value", laneValue), value("delta", unsignedScalar),
			optional(value("cluster_size", unsignedScalar))).returns(value("result", laneValue)).
			format("$execution_scope $value, $delta{, cluster_size($cluster_size)} attr-dict : "+
				"type($value), type($delta){, type($cluster_size)} -> type($result)").
			verify(resultIsValue, inWorkgroupOrSubgroup, constantClusterSize(2, isConstantInstruction))).
			available(spec.Availability{MinVersion: spec.V1_3, Capabilities: []spec.Capability{spec.CapabilityGroupNonUniformRotateKHR}})
	}
	return row{}
}

func nonUniformReduction(name string, operand *opdef.TypeConstraint) row {
	return withClusterSize(1, mlirOp(name, 0, executionScope, groupOperation, value("value", operand),
		optional(value("cluster_size", clusterType))).returns(value("result", operand)).
		format("$execution_scope $group_operation $value{ cluster_size($cluster_size)} attr-dict : "+
			"type($value){, type($cluster_size)} -> type($result)").
		verify(inWorkgroupOrSubgroup, verifyCluster, resultIsValue))
}

func groupQuery(name string, operand, result *opdef.TypeConstraint) row {
	return mlirOp(name, 0, executionScope, value("value", operand)).returns(value("result", result)).
		format("$execution_scope $value attr-dict : type($value), type($result)")
}

func nonUniformShuffle(name, source string) row {
	return groupExchange(name, scalarOrVector, value(source, intType)).
		verify(inWorkgroupOrSubgroup, func(op *ir.Op, _ *opdef.Scope) error {
			if !isUnsignedInt(op.Operand(1).Type()) {
				return errors.New("second operand must be a singless/unsigned integer") // MLIR's spelling
			}
			return nil
		})
}

var inSubgroup = claims("execution_scope must be Scope of value Subgroup",
	func(op *ir.Op) bool { return executionScopeOf(op) == spec.ScopeSubgroup })

// withClusterSize adds what MLIR alone asks of the optional operand that is a cluster size.
func withClusterSize(operand int, r row) row {
	isLiteral := func(v *ir.Value) bool { return v.Op().Opcode() == spec.OpConstant }
	return r.portable(constantClusterSize(operand, isLiteral)).refuse(func(op *ir.Op, scope *opdef.Scope) error {
		if op.NumOperands() <= operand {
			return nil
		}
		if size, known := fixedInteger(op.Operand(operand), scope); known && bits.OnesCount64(uint64(size)) != 1 {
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
	case op.NumOperands() == 1 || operation >= spec.GroupOperationPartitionedReduceEXT && isVector(op.Operand(1).Type()):
		return nil
	case !op.Operand(1).Type().IsInt():
		return fmt.Errorf("operand #1 must be %s, but got '%s'", sayInt, op.Operand(1).Type())
	case !isConstantInstruction(op.Operand(1)):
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
	if target < dynamicBroadcastSince && !isConstantInstruction(op.Operand(1)) {
		return errors.New("id must be the result of a constant op")
	}
	return nil
}
