package builtin

import (
	"github.com/spvir/spvir/spec"
)

// stages is a set of execution models.
type stages uint32

// The stages, in the order of models.
const (
	vertex stages = 1 << iota
	control
	evaluation
	geometry
	fragment
	compute
	taskNV
	meshNV
	taskEXT
	meshEXT
	rayGeneration
	intersection
	anyHit
	closestHit
	miss
	callable

	everywhere = callable<<1 - 1
	mesh       = meshNV | meshEXT
	task       = taskNV | taskEXT
	workgroups = compute | task | mesh
	perVertex  = control | evaluation | geometry // those that read several vertices
	hit        = anyHit | closestHit
	object     = hit | intersection
	ray        = object | miss
	tracing    = ray | rayGeneration | callable
)

var models = [...]spec.ExecutionModel{
	spec.ExecutionModelVertex, spec.ExecutionModelTessellationControl, spec.ExecutionModelTessellationEvaluation, spec.ExecutionModelGeometry,
	spec.ExecutionModelFragment, spec.ExecutionModelGLCompute, spec.ExecutionModelTaskNV, spec.ExecutionModelMeshNV, spec.ExecutionModelTaskEXT,
	spec.ExecutionModelMeshEXT, spec.ExecutionModelRayGenerationKHR, spec.ExecutionModelIntersectionKHR, spec.ExecutionModelAnyHitKHR,
	spec.ExecutionModelClosestHitKHR, spec.ExecutionModelMissKHR, spec.ExecutionModelCallableKHR,
}

// stageOf gives the empty set for a kernel.
func stageOf(model spec.ExecutionModel) stages {
	for i, m := range models {
		if m == model {
			return 1 << i
		}
	}
	return 0
}

func (set stages) models() (list []spec.ExecutionModel) {
	for i, model := range models {
		if set&(1<<i) != 0 {
			list = append(list, model)
		}
	}
	return list
}
