package builtin

import (
	"testing"

	"github.com/spvir/spvir/spec"
)

func TestEveryBuiltInHasARow(t *testing.T) {
	const kernels = "only kernels have it, and OpenCL's built-ins are not judged"
	exempt := map[spec.BuiltIn]string{
		spec.BuiltInVertexId:              "checkDeclaration refuses it",
		spec.BuiltInWorkgroupSize:         "it is a constant, which checkWorkgroupSize judges",
		spec.BuiltInWorkDim:               kernels,
		spec.BuiltInGlobalSize:            kernels,
		spec.BuiltInEnqueuedWorkgroupSize: kernels,
		spec.BuiltInGlobalOffset:          kernels,
		spec.BuiltInGlobalLinearId:        kernels,
		spec.BuiltInSubgroupMaxSize:       kernels,
		spec.BuiltInNumEnqueuedSubgroups:  kernels,
	}
	for _, e := range spec.KindBuiltIn.Enumerants() {
		which := spec.BuiltIn(e.Value)
		if ruled := rows[which].shape != nil || heaps[which] != 0; ruled == (exempt[which] != "") {
			t.Errorf("%v must have either a row or an exemption", which)
		}
	}
}
