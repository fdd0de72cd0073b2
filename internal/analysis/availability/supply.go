package availability

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Obstacle returns the first thing in a spirv.module that a later version no longer allows, or nil.
func Obstacle(ctx *ir.Context, module *ir.Op, version spec.Version) (first *Demand) {
	newSurvey(ctx, module, func(d Demand) {
		if first == nil && d.Force == Enforced && d.Until != spec.VersionNone && d.Until < version {
			first = &d
		}
	}).module(module)
	return first
}

// Supplied returns the requires of a spirv.module with what it lacks added, and nothing taken away.
func Supplied(ctx *ir.Context, module *ir.Op) ir.VCE {
	requires, _ := Requires(module)
	have := Declared(requires)
	supply := func(d Demand) {
		if d.Force == Enforced && !have.Meets(d.Need) {
			add(&requires, d.Need)
			have = Declared(requires)
		}
	}
	newSurvey(ctx, module, supply).module(module)
	for surveyed := 0; surveyed < len(requires.Capabilities)+len(requires.Extensions); { // these have needs of their own
		surveyed = len(requires.Capabilities) + len(requires.Extensions)
		SurveyRequires(module, requires, supply)
	}
	return requires
}

// add meets a need in the way that the most devices accept. It never turns a shader into a kernel, or the reverse.
func add(requires *ir.VCE, need Need) {
	isKernel := slices.Contains(requires.Capabilities, spec.CapabilityKernel)
	isShader := Declared(*requires).Has(spec.CapabilityShader)
	capability := slices.IndexFunc(need.Capabilities, func(capability spec.Capability) bool {
		brings := Declared(ir.VCE{Capabilities: []spec.Capability{capability}})
		return isKernel == isShader || isKernel && !brings.Has(spec.CapabilityShader) ||
			isShader && !brings.Has(spec.CapabilityKernel) && !brings.Has(spec.CapabilityAddresses)
	})
	extension := slices.IndexFunc(need.Extensions, func(name string) bool { return strings.HasPrefix(name, "SPV_KHR_") })
	if extension < 0 {
		extension = slices.IndexFunc(need.Extensions, func(name string) bool { return strings.HasPrefix(name, "SPV_EXT_") })
	}
	switch {
	case capability >= 0:
		requires.Capabilities = append(requires.Capabilities, need.Capabilities[capability])
	case extension >= 0:
		requires.Extensions = append(requires.Extensions, need.Extensions[extension])
	case need.Since != spec.VersionNone:
		requires.Version = need.Since
	case len(need.Extensions) > 0:
		requires.Extensions = append(requires.Extensions, need.Extensions[0])
	}
}
