package dialect

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func primitiveRow(name string) row {
	const listed = "operands attr-dict : type(operands)"
	switch name {
	case "EXT.EmitMeshTasks":
		return mlirOp(name, ir.Terminator, value("group_count_x", unsigned32), value("group_count_y", unsigned32),
			value("group_count_z", unsigned32), optional(value("payload", pointerType))).
			format(listed).verify(verifyTaskPayload).available(meshShading())
	case "EXT.SetMeshOutputs":
		return mlirOp(name, 0, value("vertex_count", unsigned32), value("primitive_count", unsigned32)).
			format(listed).available(meshShading())

	case "EmitVertex", "EndPrimitive":
		return mlirOp(name, 0).format("attr-dict")
	case "EmitStreamVertex", "EndStreamPrimitive":
		return extraOp(name, 0, value("stream", intType)).format(listed)
	}
	return row{}
}

func meshShading() spec.Availability {
	return byExtension(spec.V1_4, "SPV_EXT_mesh_shader", spec.CapabilityMeshShadingEXT)
}

func verifyTaskPayload(op *ir.Op, _ *opdef.Scope) error {
	if op.NumOperands() > 3 && op.Operand(3).Type().Storage() != spec.StorageClassTaskPayloadWorkgroupEXT {
		return errors.New("payload must be a variable with a storage class of TaskPayloadWorkgroupEXT")
	}
	return nil
}
