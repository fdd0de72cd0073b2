// Package enable checks that a module's version, capabilities and extensions allow what it
// uses, and that its environment allows them.
package enable

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(checkCapability, spec.OpCapability)
	t.On(checkExtension, spec.OpExtension)
	t.On(checkModels, spec.OpMemoryModel)
	t.On(shape.Signature(shape.Any, shape.Bool.Constant()), spec.OpConditionalCapabilityINTEL, spec.OpConditionalExtensionINTEL)
}

// Observe checks an instruction and its enumerants against the grammar's requirements.
func Observe(c *check.Context, in *stream.Inst, operands []stream.Operand) {
	grammar := in.Opcode.Instruction()
	// The capability of OpTerminateInvocation, Shader, is older than it.
	if needs := &grammar.Availability; !allows(c, needs, len(needs.Capabilities) == 0 || in.Opcode == spec.OpTerminateInvocation) {
		explain(c, in, in.Opcode.String(), needs)
	}
	if extended := c.Extended(in); extended != nil && !allows(c, &extended.Availability, false) {
		explain(c, in, c.InstructionName(in), &extended.Availability)
	}
	for i := range operands {
		switch kind, value := operands[i].Kind, in.Arg(operands[i].At); kind.Category() {
		case spec.CategoryValueEnum:
			observeEnumerant(c, in, kind, value)
		case spec.CategoryBitEnum:
			for ; value != 0; value &= value - 1 {
				observeEnumerant(c, in, kind, value&-value)
			}
		}
	}
}

// storesHalves are the capabilities for the one use that Vulkan has for rounding modes.
var storesHalves = []spec.Capability{spec.CapabilityStorageBuffer16BitAccess, spec.CapabilityStoragePushConstant16, spec.CapabilityStorageInputOutput16}

func observeEnumerant(c *check.Context, in *stream.Inst, kind spec.Kind, value uint32) {
	enumerant := kind.Lookup(value)
	needs := enumerant.Availability
	if kind == spec.KindCapability {
		needs.Capabilities = nil // those that it implies
	} else if kind == spec.KindDecoration && spec.Decoration(value) == spec.DecorationFPRoundingMode && c.Vulkan() {
		needs.Capabilities = storesHalves
	}
	if !allows(c, &needs, true) && !isWaived(c, kind, value) {
		explain(c, in, kind.String()+" "+enumerant.GrammarName(), &needs)
	}
}

// isWaived lists the enumerants that may be used without what the grammar asks for.
func isWaived(c *check.Context, kind spec.Kind, value uint32) bool {
	switch kind {
	case spec.KindBuiltIn: // declaring them is free, as compilers declare all of gl_PerVertex
		return slices.Contains([]spec.BuiltIn{spec.BuiltInPointSize, spec.BuiltInClipDistance, spec.BuiltInCullDistance}, spec.BuiltIn(value))
	case spec.KindGroupOperation:
		return spec.GroupOperation(value) <= spec.GroupOperationExclusiveScan && c.Extends("SPV_AMD_shader_ballot")
	}
	return false
}

// allows reports whether the module has what is needed. A capability stands for its own version and extension,
// unless versioned is set.
func allows(c *check.Context, needs *spec.Availability, versioned bool) bool {
	if len(needs.Capabilities) > 0 && !c.Can(needs.Capabilities...) || needs.MaxVersion != spec.VersionNone && c.Version() > needs.MaxVersion {
		return false
	}
	return !versioned || inVersion(c, needs) || c.Extends(needs.Extensions...)
}

// inVersion reports whether the module's version has something without an extension.
func inVersion(c *check.Context, needs *spec.Availability) bool {
	if needs.MinVersion == spec.VersionNone {
		return len(needs.Extensions) == 0
	}
	return c.Version() >= needs.MinVersion
}

func explain(c *check.Context, in *stream.Inst, what string, needs *spec.Availability) {
	switch {
	case len(needs.Capabilities) > 0 && !c.Can(needs.Capabilities...):
		c.Lackf(in, "%s needs the capability %s", what, check.Or(needs.Capabilities))
	case needs.MaxVersion != spec.VersionNone && c.Version() > needs.MaxVersion:
		c.Lackf(in, "%s is gone after SPIR-V %v, and the module is %v", what, needs.MaxVersion, c.Version())
	case len(needs.Extensions) == 0:
		c.Lackf(in, "%s needs SPIR-V %v, and the module is %v", what, needs.MinVersion, c.Version())
	case needs.MinVersion == spec.VersionNone:
		c.Lackf(in, "%s needs the extension %s", what, check.Or(needs.Extensions))
	default:
		c.Lackf(in, "%s needs SPIR-V %v or the extension %s", what, needs.MinVersion, check.Or(needs.Extensions))
	}
}
