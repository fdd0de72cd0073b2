package textir

import (
	"errors"
	"math"
	"strings"
	"sync/atomic"

	"github.com/spvir/spvir/internal/parallel"
	"github.com/spvir/spvir/ir"
)

// findSplits returns, at intervals, the offsets of lines that seem to begin a function,
// and then one past any offset. It returns nil if that makes no two jobs.
func findSplits(text string, start int) []int {
	var splits []int
	for offset := start + parallelText; offset < len(text) && parallel.Workers(2) > 1; {
		distance := strings.Index(text[offset:], ".func")
		if distance < 0 {
			break
		}
		offset += distance
		if begin, found := opAtLineStart(text, offset); found {
			splits = append(splits, begin)
			offset += parallelText
		}
		offset++
	}
	if len(splits) < 2 {
		return nil
	}
	return append(splits, math.MaxInt)
}

// opAtLineStart returns where the name of a function op begins, given its dot.
func opAtLineStart(text string, dot int) (begin int, found bool) {
	before := strings.TrimSuffix(strings.TrimSuffix(text[:dot], "spirv"), "func")
	before = strings.TrimSuffix(before, `"`)
	return len(before), strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
}

// moduleStatement reads an op of a module. At a split it reads many, in parallel.
func (r *reader) moduleStatement() {
	offset := r.Offset()
	for len(r.splits) > 0 && r.splits[0] < offset {
		r.splits = r.splits[1:]
	}
	if len(r.splits) > 2 && r.splits[0] == offset && !r.hasNames() {
		r.statementsInParallel()
	} else {
		r.statement()
	}
}

// hasNames reports whether there are values or labels that other ops could mention.
func (r *reader) hasNames() bool {
	return len(r.values.entries)+len(r.forward)+len(r.blocks.entries) > 0
}

// A stretch is the ops from one split up to the next, or to the end of their module.
type stretch struct {
	ops ir.Block
	end int
	err error
}

var errDependent = errors.New("the ops of the module depend on each other")

// statementsInParallel reads from each split on the guess that it begins an op of this
// module. The stretch before confirms the guess by ending there.
func (r *reader) statementsInParallel() {
	r.wentParallel = true
	stretches := make([]*stretch, len(r.splits)-1)
	readers := make([]*reader, parallel.Workers(len(stretches)))
	var ended atomic.Bool
	parallel.Each(len(stretches), len(readers), func(worker, job int) {
		if job > 0 && ended.Load() {
			return
		}
		if readers[worker] == nil {
			readers[worker] = newReader(r.phrasebook)
			readers[worker].scope = r.scope
		}
		stretches[job] = readers[worker].stretch(r.splits[job], r.splits[job+1])
		if stretches[job].end != r.splits[job+1] {
			ended.Store(true)
		}
	})
	for job, s := range stretches {
		if s == nil || r.Offset() != r.splits[job] {
			return
		}
		r.adopt(s)
	}
}

func (r *reader) stretch(start, end int) *stretch {
	s := new(stretch)
	r.Seek(start)
	r.builder.AtEnd(&s.ops)
	s.err = catch(func() {
		for r.Offset() < end && strings.IndexByte("\x00}^!#", r.Peek()) < 0 {
			r.statement()
		}
		if r.hasNames() {
			fail(errDependent)
		}
		s.end = r.Offset()
	})
	return s
}

func (r *reader) adopt(s *stretch) {
	if s.err != nil {
		fail(s.err)
	}
	for op := range s.ops.Ops() {
		r.builder.Block.Insert(op, nil)
	}
	r.Seek(s.end)
}
