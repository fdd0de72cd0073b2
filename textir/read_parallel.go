package textir

import (
	"errors"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
)

// A stretch is a part of a region that is read alone, and then stitched to what came before.
type stretch struct {
	start, limit int

	end    int // 0 after an error
	err    error
	region ir.Region // its first block continues the one before

	values  []nameEntry[definition] // that the rest of the region can see
	labels  []nameEntry[label]
	outside map[valueKey]forwardUse
	defined []uint64 // the hashes of all names of values, unless the region is a module's
}

var errDependent = errors.New("the stretches of a region cannot be read alone")

// statements reads an op or, in a region that has proved long, many.
func (r *reader) statements() {
	offset := r.Offset()
	if offset < r.divideFrom || offset < r.scope.start+stretchText/4 || !r.divide() {
		r.statement()
	}
}

// divide reads on in parallel, and reports whether it got anywhere.
func (r *reader) divide() bool {
	start := r.Offset()
	c := &cutter{text: r.text, offset: start, longest: 2*stretchText + (len(r.text)-r.start)/4}
	if c.cut(); !c.done && len(r.forward) == 0 {
		r.readStretches(c)
		for _, s := range c.stretches {
			if r.Offset() != s.start {
				break
			}
			r.stitch(s)
		}
	}
	r.divideFrom = c.offset
	return r.Offset() > start
}

func (r *reader) readStretches(c *cutter) {
	if r.workers == nil {
		r.workers = make([]*reader, parallel.Workers(len(r.text)/stretchText))
	}
	parallel.Each(len(r.workers), len(r.workers), func(_, job int) {
		for s := c.next(); s != nil; s = c.next() {
			if r.workers[job] == nil {
				r.workers[job] = newReader(r.phrasebook)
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

func (r *reader) readStretch(s *stretch, scope regionScope) {
	scope.firstBlock = 0
	r.scope, r.logsNames, r.awaited = scope, !scope.inModule, nameFilter{}
	r.Seek(s.start)
	r.builder.AtEnd(s.region.AddBlock())
	s.err = catch(func() {
		for r.Offset() < s.limit {
			if r.Peek() == '^' && !scope.inModule {
				r.blockHeader(&s.region)
			} else if strings.IndexByte("\x00}^!#", r.Peek()) < 0 {
				r.statement()
			} else {
				break
			}
		}
		s.end = r.Offset()
	})
	s.values, s.labels, s.defined = r.values.drain(), r.blocks.drain(), slices.Clone(r.defined)
	s.outside, r.forward, r.defined = r.forward, map[valueKey]forwardUse{}, r.defined[:0]
}

// stitch leaves the reader as if it had read s itself, down to the order of uses.
// Where it cannot, it fails, and the text is read again by one goroutine.
func (r *reader) stitch(s *stretch) {
	if s.err != nil {
		fail(s.err)
	}
	r.stitchValues(s)
	for i := range s.labels {
		r.stitchLabel(&s.labels[i])
	}
	first, region := s.region.First(), r.builder.Block.Region()
	for op := range first.Ops() {
		r.builder.Block.Insert(op, nil)
	}
	for block := first.Next(); block != nil; block = first.Next() {
		region.Insert(block, nil)
		r.builder.AtEnd(block)
	}
	r.Seek(s.end)
}

func (r *reader) stitchValues(s *stretch) {
	if r.scope.inModule && len(r.values.entries) > 0 || slices.ContainsFunc(s.defined, r.values.hasHash) {
		fail(errDependent)
	}
	var uses []*ir.Use
	for key, first := range s.outside {
		v := r.resolve(use{key, int32(first.offset)}, first.placeholder.Type())
		uses = slices.AppendSeq(uses[:0], first.placeholder.Uses())
		for _, u := range slices.Backward(uses) {
			u.Set(v)
		}
	}
	if len(r.forward) > 0 {
		fail(errDependent)
	}
	for i := range s.values {
		r.values.add(s.values[i].key(), s.values[i].value)
	}
}

func (r *reader) stitchLabel(entry *nameEntry[label]) {
	known, block := r.blocks.find(entry.key(), r.scope.firstBlock), entry.value.block
	if known == nil {
		r.blocks.add(entry.key(), entry.value)
		return
	}
	moveReferences(block, known.block)
	if block.Region() == nil {
		return
	}
	if known.block.Region() != nil {
		fail(errDependent)
	}
	moveReferences(known.block, block)
	known.block = block
}

// moveReferences keeps the order of the edges, and makes them the latest.
func moveReferences(from, to *ir.Block) {
	for _, edge := range slices.Backward(slices.Collect(from.References())) {
		edge.SetBlock(to)
	}
}
