// Package image has the rows of the ops that sample, read, write and query images.
package image

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
)

// Families make the package's rows.
var Families = []Family{
	texelAccessRow, imageQueryRow,
}
