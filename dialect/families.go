package dialect

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/spec"
)

func init() { opdef.Define(makeRow, coded) }

// makeRow asks each family for the row with a name. A module has a few dozen kinds of op,
// and making all rows would take longer than reading a shader.
func makeRow(name string) *opdef.Row {
	short, found := strings.CutPrefix(name, "spirv.")
	if !found {
		return foreignRow(name).Row
	}
	for _, family := range [...]func(name string) row{
		glRow, clRow, memoryRow, arithmeticRow, moduleRow, functionRow, constantRow, controlFlowRow, compositeRow,
		accessChainRow, logicalRow, texelAccessRow, castRow, matrixRow, bitRow, imageQueryRow, derivativeRow,
		specConstantRow, barrierRow, atomicRow, primitiveRow, groupRow, nonUniformRow, dotProductRow, coopMatrixRow,
		hintRow, intelRow, graphRow,
	} {
		if r := family(short); r.Row != nil {
			return r.Row
		}
	}
	return nil
}

// coded lists the ops that are not named like an instruction.
var coded = []opdef.Coded{
	{Code: spec.OpFunction, Name: "spirv.func"},
	{Code: OpModule, Name: "spirv.module"},
	{Code: OpGlobalVariable, Name: "spirv.GlobalVariable"},
	{Code: OpGlobalConstant, Name: "spirv.GlobalConstant"},
	{Code: OpSpecConstantOperation, Name: "spirv.SpecConstantOperation"},
	{Code: OpAddressOf, Name: "spirv.mlir.addressof"},
	{Code: OpReferenceOf, Name: "spirv.mlir.referenceof"},
	{Code: OpSelection, Name: "spirv.mlir.selection"},
	{Code: OpLoop, Name: "spirv.mlir.loop"},
	{Code: OpMerge, Name: "spirv.mlir.merge"},
	{Code: OpYield, Name: "spirv.mlir.yield"},
	{Code: OpTypeNote, Name: "spirv.mlir.type"},
	{Code: OpGraphOutputs, Name: "spirv.ARM.GraphOutputs"},
	{Code: OpBuiltinModule, Name: "builtin.module"},
	{Code: OpConversionCast, Name: "builtin.unrealized_conversion_cast"},
	{Code: OpFuncFunc, Name: "func.func"},
	{Code: OpFuncReturn, Name: "func.return"},
	{Code: OpFuncCall, Name: "func.call"},
	{Code: OpFuncCallIndirect, Name: "func.call_indirect"},
	{Code: OpFuncConstant, Name: "func.constant"},
	{Code: OpArithConstant, Name: "arith.constant"},
	{Code: OpPoison, Name: "ub.poison"},
	{Code: OpGPUModule, Name: "gpu.module"},
}
