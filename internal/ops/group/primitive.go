package group

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func primitiveRow(name string) Row {
	const listed = "operands attr-dict : type(operands)"
	switch name {
	case "EXT.EmitMeshTasks":
		return MlirOp(name, ir.Terminator, Value("group_count_x", unsigned32), Value("group_count_y", unsigned32),
			Value("group_count_z", unsigned32), Optional(Value("payload", PointerType))).
			Format(listed).Verify(verifyTaskPayload).Available(meshShading())
	case "EXT.SetMeshOutputs":
		return MlirOp(name, 0, Value("vertex_count", unsigned32), Value("primitive_count", unsigned32)).
			Format(listed).Available(meshShading())

	case "EmitVertex", "EndPrimitive":
		return MlirOp(name, 0).Format("attr-dict")
	case "EmitStreamVertex", "EndStreamPrimitive":
		return ExtraOp(name, 0, Value("stream", IntType)).Format(listed)
	}
	return Row{}
}

func meshShading() spec.Availability {
	return ByExtension(spec.V1_4, "SPV_EXT_mesh_shader", spec.CapabilityMeshShadingEXT)
}

func verifyTaskPayload(op *ir.Op, _ *opdef.Scope) error {
	if op.NumOperands() > 3 && op.Operand(3).Type().Storage() != spec.StorageClassTaskPayloadWorkgroupEXT {
		return errors.New("payload must be a variable with a storage class of TaskPayloadWorkgroupEXT")
	}
	return nil
}
