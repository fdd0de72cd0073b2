package dialect

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func init() {
	meshShading := byExtension(spec.V1_4, "SPV_EXT_mesh_shader", spec.CapabilityMeshShadingEXT)
	const listed = "operands attr-dict : type(operands)"
	define(
		mlirOp("EXT.EmitMeshTasks", ir.Terminator, value("group_count_x", unsigned32), value("group_count_y", unsigned32),
			value("group_count_z", unsigned32), optional(value("payload", pointerType))).
			format(listed).verify(verifyTaskPayload).available(meshShading),
		mlirOp("EXT.SetMeshOutputs", 0, value("vertex_count", unsigned32), value("primitive_count", unsigned32)).
			format(listed).available(meshShading),

		mlirOp("EmitVertex", 0).format("attr-dict"),
		mlirOp("EndPrimitive", 0).format("attr-dict"),
		extraOp("EmitStreamVertex", 0, value("stream", intType)).format(listed),
		extraOp("EndStreamPrimitive", 0, value("stream", intType)).format(listed),
	)
}

func verifyTaskPayload(op *ir.Op, _ *opdef.Scope) error {
	if op.NumOperands() > 3 && op.Operand(3).Type().Storage() != spec.StorageClassTaskPayloadWorkgroupEXT {
		return errors.New("payload must be a variable with a storage class of TaskPayloadWorkgroupEXT")
	}
	return nil
}
