// Package interfaces checks the variables of each entry point: the list of them, their
// locations, and how they are interpolated.
package interfaces

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) { t.OnModule(checkInterfaces) }

func checkInterfaces(c *check.Context) {
	listed := map[stream.ID]bool{}
	for i := range c.EntryPoints {
		e := &c.EntryPoints[i]
		if e.Function == nil {
			continue
		}
		clear(listed)
		variables := checkList(c, e, listed)
		checkComplete(c, e, listed)
		checkWorkgroupBlocks(c, e, variables)
		checkSingles(c, e, variables)
		checkBuiltInBlocks(c, e, variables)
		var claims []claim
		for _, v := range variables {
			if c.Has(v.Result, spec.DecorationPerPrimitiveEXT) {
				checkPerPrimitive(c, e, v)
			}
			if isStageInterface(v) {
				checkStageVariable(c, e, v)
			}
			if c.Vulkan() && !c.Faulty(v) {
				claims = locate(c, e, v, claims)
			}
		}
		checkClashes(c, e, claims)
		if c.Vulkan() && e.Mode(spec.ExecutionModeXfb) != nil {
			checkFeedback(c, e, variables)
		}
	}
	if c.Vulkan() && c.Can(spec.CapabilityPhysicalStorageBufferAddresses) {
		checkNoAddresses(c)
	}
}

func storageOf(v *stream.Inst) spec.StorageClass { return spec.StorageClass(v.Arg(0)) }

func isStageInterface(v *stream.Inst) bool {
	return storageOf(v) == spec.StorageClassInput || storageOf(v) == spec.StorageClassOutput
}
