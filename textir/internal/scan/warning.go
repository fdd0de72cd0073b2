package scan

import (
	"cmp"
	"slices"
	"sync"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
)

// warnings are those of one text, which several goroutines may read.
type warnings struct {
	mu   sync.Mutex
	list diag.List
}

// Warn notes something that MLIR takes without a word. A place counts once, however often it is read.
func (c *Cursor) Warn(offset int, format string, args ...any) {
	w := c.warnings
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.list) == limit.Errors || slices.ContainsFunc(w.list, func(d *diag.Diagnostic) bool { return d.Pos == diag.At(offset) }) {
		return
	}
	warning := c.ErrorAt(offset, format, args...)
	warning.Severity, warning.BeyondMLIR = diag.Warning, true
	w.list = append(w.list, warning)
}

// WarnIfNegative is for a number at offset that becomes an operand without a sign.
func (c *Cursor) WarnIfNegative(offset int, becomes uint64) {
	if ahead := lexer.New(c.Text, offset); ahead.Peek() == '-' {
		c.Warn(offset, "this operand has no sign, so -%s stands for %d", NextNumber(&ahead).Text, becomes)
	}
}

// Warnings returns what has been noted, in the order of the text, once reading is over.
func (c *Cursor) Warnings() diag.List {
	slices.SortFunc(c.warnings.list, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	return c.warnings.list
}
