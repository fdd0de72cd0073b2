package access

import (
	"math/bits"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

var sharedStorage = []spec.StorageClass{
	spec.StorageClassUniform, spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassGeneric,
	spec.StorageClassImage, spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer,
}

// Operands checks the memory operands whose mask is Args[at], or their absence, for the pointers that
// are read and written under them; either may be 0. It returns the place in Args after their parameters.
func Operands(c *check.Context, in *stream.Inst, at int, read, written stream.ID) (end int) {
	mask, end := spec.MemoryAccess(in.Arg(at)), at+1
	if mask&spec.MemoryAccessAligned != 0 {
		if alignment := in.Arg(end); bits.OnesCount32(alignment) != 1 {
			c.Errorf(in, "the alignment %d is no power of two", alignment)
		}
		end++
	}
	for _, half := range [...]struct {
		bit     spec.MemoryAccess
		pointer stream.ID
		verb    string
	}{{spec.MemoryAccessMakePointerAvailable, written, "written"}, {spec.MemoryAccessMakePointerVisible, read, "read"}} {
		switch {
		case mask&half.bit == 0:
			continue
		case half.pointer == 0:
			c.Errorf(in, "%v is only for a pointer that is %s", half.bit, half.verb)
		case mask&spec.MemoryAccessNonPrivatePointer == 0:
			c.Errorf(in, "%v needs NonPrivatePointer beside it", half.bit)
		}
		MemoryScope(c, in, in.ID(end))
		end++
	}
	for _, pointer := range [...]stream.ID{written, read} {
		switch t := c.TypeOf(pointer); {
		case !t.IsPointer():
		case mask&spec.MemoryAccessNonPrivatePointer != 0 && !slices.Contains(sharedStorage, t.Storage()):
			c.Errorf(in, "NonPrivatePointer is for pointers into %s, but %v points into %v", check.Or(sharedStorage), pointer, t.Storage())
		case mask&spec.MemoryAccessAligned == 0 && t.Storage() == spec.StorageClassPhysicalStorageBuffer:
			c.Errorf(in, "an access through %v, a PhysicalStorageBuffer pointer, needs the memory operand Aligned", pointer).
				VUID("StandaloneSpirv-PhysicalStorageBuffer64-04708")
		}
	}
	return at + 1 + Parameters(mask)
}

// Parameters returns how many words follow a mask.
func Parameters(mask spec.MemoryAccess) int {
	const bare = spec.MemoryAccessVolatile | spec.MemoryAccessNontemporal | spec.MemoryAccessNonPrivatePointer
	return bits.OnesCount32(uint32(mask &^ bare))
}
