// Package compute has the rows of the ops that make a value from values: arithmetic, logic, conversions,
// composites and the extended sets, with their folds.
package compute

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
)

// Families make the package's rows.
var Families = []Family{
	glRow, clRow, arithmeticRow, compositeRow, logicalRow, castRow, matrixRow, bitRow, derivativeRow, dotProductRow, hintRow, intelRow,
}
