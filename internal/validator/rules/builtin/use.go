package builtin

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkEntryPoint(c *check.Context, e *check.EntryPoint) {
	checkListed(c, e)
	stage := stageOf(e.Model)
	for _, v := range c.UsedGlobals(e) {
		for _, d := range heldBy(c, v) {
			b, known := lookUp(d)
			if number, isHeap := heaps[b.which]; isHeap && spec.StorageClass(v.Arg(0)) != spec.StorageClassUniformConstant {
				c.Errorf(v, "the built-in %v needs the storage class UniformConstant, but %v is in %v", b.which, v, spec.StorageClass(v.Arg(0))).VUID(b.vuid(number))
			}
			if known && stage != 0 && !c.Faulty(v) && !c.Faulty(c.Def(v.Type)) && !c.Faulty(d.Inst) && !(b.isMember() && b.traits&onlyIfUsed != 0) {
				use{b, c, e, v}.check(stage)
			}
		}
	}
}

// checkListed asks that an entry point have each built-in once as an input and once as an output.
func checkListed(c *check.Context, e *check.EntryPoint) {
	type key struct {
		storage spec.StorageClass
		which   spec.BuiltIn
	}
	type holder struct {
		variable *stream.Inst
		member   stream.Member
	}
	holders := map[key]holder{}
	for _, id := range e.Interface {
		v := c.Def(id)
		storage, vuid := spec.StorageClass(v.Arg(0)), "StandaloneSpirv-OpEntryPoint-09658"
		if storage == spec.StorageClassOutput {
			vuid = "StandaloneSpirv-OpEntryPoint-09659"
		} else if storage != spec.StorageClassInput {
			continue
		}
		if !v.IsVariable() {
			continue
		}
		for _, d := range heldBy(c, v) {
			k, here := key{storage, spec.BuiltIn(d.Value())}, holder{v, d.Member}
			if first, found := holders[k]; found && first != here {
				c.Errorf(v, "the entry point %q has the %v built-in %v twice, the second time as %s", e.Name, storage, k.which, c.DecorationTarget(d)).
					VUID(vuid).Notef(first.variable, "the first")
			}
			holders[k] = here
		}
	}
}

// A use is a built-in in a variable that an entry point uses.
type use struct {
	builtIn
	c        *check.Context
	entry    *check.EntryPoint
	variable *stream.Inst
}

func (u use) errorf(number int, format string, args ...any) *check.Finding {
	return u.c.Errorf(u.variable, format, args...).VUID(u.vuid(number)).Notef(u.entry.Inst, "the %v entry point %q uses %v", u.entry.Model, u.entry.Name, u.variable)
}

func (u use) check(stage stages) {
	storage := spec.StorageClass(u.variable.Arg(0))
	switch {
	case !u.checkStorage(u.c, u.variable, storage):
	case (u.in|u.out)&stage == 0:
		u.errorf(u.vuids.stage, "the built-in %v is only for %s shaders, not %v", u.which, check.Or((u.in | u.out).models()), u.entry.Model)
	case u.stagesIn(storage)&stage == 0 && storage == spec.StorageClassInput:
		u.errorf(u.vuids.mustWrite, "in a %v shader the built-in %v must be an Output, but %v is an Input", u.entry.Model, u.which, u.variable)
	case u.stagesIn(storage)&stage == 0:
		u.errorf(u.vuids.mustRead, "in a %v shader the built-in %v must be an Input, but %v is an Output", u.entry.Model, u.which, u.variable)
	case stage == meshEXT && u.checkMesh():
	case u.checkShape(u.c, stage):
		u.checkPrerequisites(stage)
	}
}

// checkPrerequisites asks for the modes and capabilities that some built-ins need in some stages.
func (u use) checkPrerequisites(stage stages) {
	needs := func(number int, capabilities ...spec.Capability) *check.Finding {
		if u.c.Can(capabilities...) {
			return nil
		}
		return u.errorf(number, "in a %v shader the built-in %v needs the capability %s", u.entry.Model, u.which, check.Or(capabilities))
	}
	switch early := stage&(vertex|evaluation) != 0; {
	case u.which == spec.BuiltInFragDepth && u.entry.Mode(spec.ExecutionModeDepthReplacing) == nil:
		u.errorf(4216, "the built-in FragDepth needs the execution mode DepthReplacing")
	case u.which == spec.BuiltInLayer && early:
		needs(4273, spec.CapabilityShaderLayer, spec.CapabilityShaderViewportIndexLayerEXT)
	case u.which == spec.BuiltInViewportIndex && early:
		needs(4405, spec.CapabilityShaderViewportIndex, spec.CapabilityShaderViewportIndexLayerEXT)
	case u.which == spec.BuiltInPrimitiveId && stage == fragment:
		needs(0, spec.CapabilityGeometry, spec.CapabilityTessellation, spec.CapabilityMeshShadingEXT, spec.CapabilityMeshShadingNV).VUID("PrimitiveId-Fragment-04333")
	}
}
