// Package stage checks entry points, their execution modes, and the instructions that belong to one stage.
package stage

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

const (
	control    = spec.ExecutionModelTessellationControl
	evaluation = spec.ExecutionModelTessellationEvaluation
	geometry   = spec.ExecutionModelGeometry
	fragment   = spec.ExecutionModelFragment
	compute    = spec.ExecutionModelGLCompute
	kernel     = spec.ExecutionModelKernel
	task       = spec.ExecutionModelTaskEXT
	mesh       = spec.ExecutionModelMeshEXT
	taskNV     = spec.ExecutionModelTaskNV
	meshNV     = spec.ExecutionModelMeshNV
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.ExemptCore("the rule on all entry points judges it", spec.OpEntryPoint, spec.OpConditionalEntryPointINTEL)
	t.On(checkMode, spec.OpExecutionMode, spec.OpExecutionModeId)
	t.OnModule(checkEntryPoints)
	t.OnModule(checkFastMathDecorations)

	t.On(shape.Signature(shape.Bool), spec.OpIsHelperInvocationEXT)
	t.On(check.Stages(fragment), spec.OpKill, spec.OpTerminateInvocation, spec.OpDemoteToHelperInvocation, spec.OpIsHelperInvocationEXT,
		spec.OpBeginInvocationInterlockEXT, spec.OpEndInvocationInterlockEXT)
	t.On(checkInterlock, spec.OpBeginInvocationInterlockEXT, spec.OpEndInvocationInterlockEXT)

	t.On(shape.Signature(shape.Any, shape.Int.Constant()), spec.OpEmitStreamVertex, spec.OpEndStreamPrimitive)
	t.On(check.Stages(geometry), spec.OpEmitVertex, spec.OpEndPrimitive, spec.OpEmitStreamVertex, spec.OpEndStreamPrimitive)

	t.On(shape.Signature(shape.Any, shape.U32, shape.U32, shape.U32), spec.OpEmitMeshTasksEXT, spec.OpSetMeshOutputsEXT)
	t.On(checkTaskPayload, spec.OpEmitMeshTasksEXT)
	t.On(check.Stages(task), spec.OpEmitMeshTasksEXT)
	t.On(check.Stages(mesh), spec.OpSetMeshOutputsEXT)
	t.On(checkMeshCounts, spec.OpSetMeshOutputsEXT)
	t.On(shape.Signature(shape.Any, shape.I32, shape.I32), spec.OpWritePackedPrimitiveIndices4x8NV)

	payloads := shape.Pointer.In(spec.StorageClassNodePayloadAMDX)
	t.On(shape.Signature(payloads, shape.I32, shape.I32, shape.I32), spec.OpAllocateNodePayloadsAMDX)
	t.On(shape.Signature(shape.Any, payloads), spec.OpEnqueueNodePayloadsAMDX)
	t.On(shape.Signature(shape.Bool, payloads), spec.OpFinishWritingNodePayloadAMDX)
	t.On(shape.Signature(shape.I32), spec.OpNodePayloadArrayLengthAMDX)
	t.On(shape.Signature(shape.Bool, shape.Skip, shape.I32), spec.OpIsNodePayloadValidAMDX)
	t.On(checkPayloadArray, spec.OpTypeNodePayloadArrayAMDX)
	t.ExemptCore("any text will do", spec.OpConstantStringAMDX, spec.OpSpecConstantStringAMDX)
}

var withoutInterlock = check.Memo[[]*check.EntryPoint]{Compute: func(c *check.Context) []*check.EntryPoint {
	return c.Reach(func(e *check.EntryPoint) bool { return e.Mode(interlocks...) == nil })
}}

func checkInterlock(c *check.Context, in *stream.Inst) {
	if e := (*withoutInterlock.Of(c))[c.FunctionOf(in).Number]; e != nil {
		c.Errorf(in, "%v needs an interlock execution mode, such as %v, on the entry point %q", in.Opcode, interlocks[0], e.Name).Notef(e.Inst, "the entry point")
	}
}

func checkMeshCounts(c *check.Context, in *stream.Inst) {
	e := c.RunIn(in, mesh)
	if e == nil {
		return
	}
	for i, mode := range [...]spec.ExecutionMode{spec.ExecutionModeOutputVertices, spec.ExecutionModeOutputPrimitivesEXT} {
		count, known := c.Integer(in.ID(i))
		if most := e.Mode(mode); known && most != nil && (most.Arg(2) != 0 || !c.Vulkan()) && count > uint64(most.Arg(2)) {
			c.Errorf(in, "%v asks for %d, but the entry point %q has %v %d", in.Opcode, count, e.Name, mode, most.Arg(2)).Notef(most, "the execution mode")
		}
	}
}

func checkTaskPayload(c *check.Context, in *stream.Inst) {
	if payload := c.Def(in.ID(3)); payload.Exists() && (!payload.IsVariable() || spec.StorageClass(payload.Arg(0)) != spec.StorageClassTaskPayloadWorkgroupEXT) {
		c.Errorf(in, "the payload of %v must be a variable in TaskPayloadWorkgroupEXT, and %v is none", in.Opcode, payload)
	}
}

func checkPayloadArray(c *check.Context, in *stream.Inst) {
	if element := c.Def(in.ID(0)); !stream.DeclaresType(element.Opcode) || element.Opcode == spec.OpTypeVoid {
		c.Errorf(in, "a node's payload must be a type of data, and %v is an %v", element, element.Opcode)
	}
}
