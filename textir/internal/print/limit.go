package print

import (
	"io"
	"math"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
)

// A text spells a name, a constant or what an alias stood for at each use, so it can grow with
// the square of its input. This file bounds it.

// roomFor returns how long the text of a module may be. Its ops count too, since a program may have added any number.
func roomFor(m *ir.Module) int {
	if m.Source == nil { // there is no input to be out of proportion to
		return math.MaxInt
	}
	count, last := survey(m.Root)
	input := int64(len(m.Source.Text()))
	if m.Source.IsBinary() {
		input = 4 * int64(last) // which is all that a source tells of its length
	}
	return int(min(limit.TextBytes+limit.TextPerInputByte*input+limit.TextPerOp*count, math.MaxInt))
}

// survey counts the ops inside op, and finds the last place in the input that any has.
func survey(op *ir.Op) (count int64, last diag.Pos) {
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := block.First(); inner != nil; inner = inner.Next() {
				if count, last = count+1, max(last, inner.Pos()); inner.Region() != nil {
					more, further := survey(inner)
					count, last = count+more, max(last, further)
				}
			}
		}
	}
	return count, last
}

// A boundedWriter refuses to write more than a document has room for.
type boundedWriter struct {
	*document
	out     io.Writer
	written int
}

func (w *boundedWriter) Write(text []byte) (int, error) {
	if len(text) > w.room-w.written {
		return 0, w.module.Errorf(w.module.Root, "the text would be longer than %d bytes, which is the limit for this input: "+
			"it repeats a long name, string, constant or type at each use", w.room)
	}
	w.written += len(text)
	return w.out.Write(text)
}

// spelled takes the buffer back after something of any length has been appended. A line that
// has passed the limit stops growing, and will be refused when it is written.
func (p *printer) spelled(buf []byte) {
	if p.buf = buf; len(buf) > p.room {
		p.buf = buf[:p.room+1]
	}
}
