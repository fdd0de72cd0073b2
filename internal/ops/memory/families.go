// Package memory has the rows of variables, loads and stores, access chains, atomics and barriers.
package memory

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
)

// Families make the package's rows.
var Families = []Family{
	memoryRow, accessChainRow, barrierRow, atomicRow,
}
