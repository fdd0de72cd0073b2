// Package ops holds the rows: the hand-written ones in a package per family, written with
// package rowkit, and the effects of every instruction.
// Importing it makes them known to package opdef.
package ops

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/compute"
	"github.com/spvir/spvir/internal/ops/group"
	"github.com/spvir/spvir/internal/ops/image"
	"github.com/spvir/spvir/internal/ops/memory"
	"github.com/spvir/spvir/internal/ops/program"
	"github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func init() { opdef.Define(opdef.Source{Row: makeRow, Coded: coded, Effects: effectsOf}) }

// makeRow asks each family for the row with a name. A module has a few dozen kinds of op,
// and making all rows would take longer than reading a shader.
func makeRow(name string) *opdef.Row {
	short, found := strings.CutPrefix(name, "spirv.")
	if !found {
		return program.ForeignRow(name).Row
	}
	for _, families := range [...][]rowkit.Family{compute.Families, memory.Families, program.Families, image.Families, group.Families} {
		for _, family := range families {
			if r := family(short); r.Row != nil {
				return r.Row
			}
		}
	}
	return nil
}

// Info returns the kind of op with a code, or nil if no op has it.
func Info(code spec.Opcode) *ir.OpInfo {
	if row := opdef.ForOpcode(code); row != nil {
		return row.Info()
	}
	return nil
}

// coded lists the ops that are not named like an instruction.
var coded = []opdef.Coded{
	{Code: spec.OpFunction, Name: "spirv.func"},
	{Code: opdef.OpModule, Name: "spirv.module"},
	{Code: opdef.OpGlobalVariable, Name: "spirv.GlobalVariable"},
	{Code: opdef.OpGlobalConstant, Name: "spirv.GlobalConstant"},
	{Code: opdef.OpSpecConstantOperation, Name: "spirv.SpecConstantOperation"},
	{Code: opdef.OpAddressOf, Name: "spirv.mlir.addressof"},
	{Code: opdef.OpReferenceOf, Name: "spirv.mlir.referenceof"},
	{Code: opdef.OpSelection, Name: "spirv.mlir.selection"},
	{Code: opdef.OpLoop, Name: "spirv.mlir.loop"},
	{Code: opdef.OpMerge, Name: "spirv.mlir.merge"},
	{Code: opdef.OpYield, Name: "spirv.mlir.yield"},
	{Code: opdef.OpTypeNote, Name: "spirv.mlir.type"},
	{Code: opdef.OpGraphOutputs, Name: "spirv.ARM.GraphOutputs"},
	{Code: opdef.OpBuiltinModule, Name: "builtin.module"},
	{Code: opdef.OpConversionCast, Name: "builtin.unrealized_conversion_cast"},
	{Code: opdef.OpFuncFunc, Name: "func.func"},
	{Code: opdef.OpFuncReturn, Name: "func.return"},
	{Code: opdef.OpFuncCall, Name: "func.call"},
	{Code: opdef.OpFuncCallIndirect, Name: "func.call_indirect"},
	{Code: opdef.OpFuncConstant, Name: "func.constant"},
	{Code: opdef.OpArithConstant, Name: "arith.constant"},
	{Code: opdef.OpPoison, Name: "ub.poison"},
	{Code: opdef.OpGPUModule, Name: "gpu.module"},
}
