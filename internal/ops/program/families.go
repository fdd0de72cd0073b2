// Package program has the rows of what gives a program its shape: modules, functions, graphs, control flow
// and constants, and of the other dialects' ops that surround it.
package program

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
)

// Families make the package's rows.
var Families = []Family{
	moduleRow, functionRow, constantRow, controlFlowRow, specConstantRow, graphRow,
}
