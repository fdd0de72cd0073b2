// Package group has the rows of what invocations do together: group and subgroup ops, cooperative
// matrices, and the output of primitives.
package group

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
)

// Families make the package's rows.
var Families = []Family{
	primitiveRow, groupRow, nonUniformRow, coopMatrixRow,
}
