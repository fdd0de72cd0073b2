package read

import (
	"errors"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A stretch is a part of a module's body that is read alone, and then joined to what came before.
type stretch struct {
	start, limit int

	end    int // 0 after an error
	err    error
	region ir.Region
}

var errDependent = errors.New("the stretches of a module cannot be read alone")

// statements reads an op or, in a module that has proved long, many.
func (r *reader) statements() {
	offset := r.Offset()
	if !r.scope.inModule || offset < r.divideFrom || offset < r.scope.start+stretchText/4 || r.compact.seen && !r.atFunction() || !r.divide() {
		r.statement()
	}
}

// atFunction reports whether the declarations that compact text needs above its functions seem to be over.
func (r *reader) atFunction() bool {
	ahead := r.Scanner
	return ahead.AcceptText("Function")
}

// divide reads on in parallel, and reports whether it got anywhere.
func (r *reader) divide() bool {
	start := r.Offset()
	c := &cutter{text: r.Text, offset: start, longest: 2*stretchText + (len(r.Text)-r.Start)/4}
	if c.cut(); !c.done && !r.hasNames() {
		r.readStretches(c)
		for _, s := range c.stretches {
			if r.Offset() != s.start {
				break
			}
			r.join(s)
		}
	}
	r.divideFrom = c.offset
	return r.Offset() > start
}

func (r *reader) readStretches(c *cutter) {
	if r.workers == nil {
		r.workers = make([]*reader, parallel.Workers(len(r.Text)/stretchText))
	}
	parallel.Each(len(r.workers), len(r.workers), func(_, job int) {
		for s := c.next(); s != nil; s = c.next() {
			if r.workers[job] == nil {
				r.workers[job] = newReader(r.Book)
			}
			if r.workers[job].readStretch(s, r.scope); s.end != s.limit {
				c.stop()
			}
			if s.err != nil {
				r.workers[job] = nil // it was left in the middle of an op
			}
		}
	})
}

// hasNames reports whether values or blocks are in scope or awaited. A module rarely has any of its own.
func (r *reader) hasNames() bool {
	return r.values.Len() > 0 || r.blocks.Len() > 0 || len(r.forward) > 0
}

func (r *reader) readStretch(s *stretch, scope regionScope) {
	r.scope = scope
	r.Seek(s.start)
	r.builder.AtEnd(s.region.AddBlock())
	s.err = scan.Catch(func() {
		for r.Offset() < s.limit && strings.IndexByte("\x00}^!#", r.Peek()) < 0 {
			r.statement()
		}
		if r.hasNames() {
			scan.Fail(errDependent)
		}
		s.end = r.Offset()
	})
}

func (r *reader) workersExpanded() bool {
	return slices.ContainsFunc(r.workers, func(w *reader) bool { return w != nil && w.compact.expander != nil })
}

// join leaves the reader as if it had read s itself. If s has an error, it fails, and the
// text is read again by one goroutine.
func (r *reader) join(s *stretch) {
	if s.err != nil {
		scan.Fail(s.err)
	}
	for op := range s.region.First().Ops() {
		if code, _ := compact.Reference(op); code != 0 && op.SymbolName() != "" && r.workersExpanded() {
			scan.Fail(errDependent) // later stretches did not see it
		}
		r.builder.Block.Insert(op, nil)
	}
	r.Seek(s.end)
}
