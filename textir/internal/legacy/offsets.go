// Package legacy knows the text of 2019 to 2022, when the dialect was called spv. Only a text
// that has failed to parse is looked at for that. Its types and attributes are respelled in a
// copy, which package read then reads with the old forms of the ops.
package legacy

import (
	"slices"

	"github.com/spvir/spvir/diag"
)

// A Copy is such a copy, and knows where each part of it came from.
type Copy struct {
	Text  string
	base  int // the offset of the original in its source
	edits []edit
}

// An edit has put text in place of a part of the original.
type edit struct {
	from, to int // in the original
	start    int // in the copy
	text     string
}

// OriginalOffset maps an offset in the copy, or any offset if l is nil.
func (l *Copy) OriginalOffset(offset int) int {
	if l == nil {
		return offset
	}
	next, _ := slices.BinarySearchFunc(l.edits, offset, func(e edit, offset int) int { return 2*(e.start-offset) - 1 })
	if next == 0 {
		return l.base + offset
	}
	e := &l.edits[next-1]
	if past := offset - e.start - len(e.text); past >= 0 {
		return l.base + e.to + past
	}
	return l.base + e.from
}

func (l *Copy) Relocate(diagnostics []*diag.Diagnostic, source *diag.Source) {
	for _, d := range diagnostics {
		d.Source, d.Pos = source, diag.At(l.OriginalOffset(d.Pos.Offset()))
		l.Relocate(d.Notes, source)
	}
}
