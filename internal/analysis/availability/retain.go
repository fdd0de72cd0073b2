package availability

import (
	"slices"
	"sync"

	"github.com/spvir/spvir/spec"
)

// Many capabilities and extensions allow things that the specification describes only in
// words. Where the survey has no rule for those, a declared one has to stay.

// surveyedCapabilities returns the set of those whose every use the survey reports.
var surveyedCapabilities = sync.OnceValue(func() map[spec.Capability]bool {
	surveyed := map[spec.Capability]bool{}
	for _, capability := range namedByGrammar() {
		surveyed[capability] = toDeclare(capability).Since != spec.VersionNone
	}
	for _, capability := range slices.Concat(storage8, storage16, []spec.Capability{
		spec.CapabilityInt8, spec.CapabilityInt16, spec.CapabilityInt64, spec.CapabilityFloat16, spec.CapabilityFloat64,
		spec.CapabilityFloat16Buffer, spec.CapabilityVector16,
		spec.CapabilitySubgroupBallotKHR, spec.CapabilitySubgroupVoteKHR, spec.CapabilityShaderClockKHR,
	}) {
		surveyed[capability] = true
	}
	for _, capability := range []spec.Capability{
		spec.CapabilityShader, spec.CapabilityKernel, spec.CapabilityAddresses, spec.CapabilityAtomicStorage,
		spec.CapabilityVariablePointers, spec.CapabilityVariablePointersStorageBuffer,
		spec.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, spec.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR,
	} {
		surveyed[capability] = false
	}
	return surveyed
})

// namedByGrammar returns the capabilities that enable an instruction or an enumerant.
func namedByGrammar() []spec.Capability {
	var named []spec.Capability
	for _, inst := range spec.Instructions() {
		named = append(named, inst.Availability.Capabilities...)
	}
	for kind := range spec.Kinds() {
		for _, enumerant := range kind.Enumerants() {
			if kind != spec.KindCapability {
				named = append(named, enumerant.Availability.Capabilities...)
			}
		}
	}
	return named
}

// isSurveyedExtension reports whether the survey finds every use of an extension: it is now
// part of the core, or brings capabilities and nothing but surveyed ones.
func isSurveyedExtension(extension string) bool {
	if _, inCore := coreExtensions[extension]; inCore {
		return true
	}
	bringsAny := false
	for _, capability := range spec.KindCapability.Enumerants() {
		if slices.Contains(capability.Availability.Extensions, extension) {
			if !surveyedCapabilities()[spec.Capability(capability.Value)] {
				return false
			}
			bringsAny = true
		}
	}
	return bringsAny
}
