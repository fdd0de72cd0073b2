package spvbin

import (
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A bodyPart is some blocks of a long function, decoded beside the others. A use changes the
// value or block that it names, so a part names those of other parts through stand-ins.
type bodyPart struct {
	start, end int
	values     map[uint32]*ir.Value // the stand-ins, by idEntry.slot
	blocks     map[uint32]*ir.Block
	err        error
}

// lacks reports whether another part defines an id. A nil part is a whole body.
func (p *bodyPart) lacks(entry *idEntry) bool {
	return p != nil && (int(entry.at) < p.start || int(entry.at) >= p.end)
}

// divide cuts the rest of a long function where a label follows an OpBranch, since no state
// carries over there. The cuts do not depend on the number of processors.
func (b *bodyDecoder) divide(at int) (parts []bodyPart) {
	const partWords = 1 << 13
	start := at
	for at += b.words.length(at); b.span.end-start > 2*partWords && at < b.span.end; {
		next := at + b.words.length(at)
		if next-start > partWords && b.words.opcode(at) == spec.OpBranch && b.words.opcode(next) == spec.OpLabel {
			parts, start = append(parts, bodyPart{start: start, end: next}), next
		}
		at = next
	}
	if parts == nil {
		return nil
	}
	return append(parts, bodyPart{start: start, end: b.span.end})
}

func (b *bodyDecoder) fillParts(parts []bodyPart) error {
	workers := make([]bodyDecoder, parallel.Workers(len(parts)))
	for i := range workers {
		workers[i] = bodyDecoder{blocks: b.blocks, inputs: b.inputs, taken: b.taken,
			opDecoder: opDecoder{decoder: b.decoder, out: new(ir.Builder), span: b.span, values: b.values}}
	}
	parallel.Each(len(parts), len(workers), func(worker, job int) {
		w, part := &workers[worker], &parts[job]
		part.values, part.blocks = map[uint32]*ir.Value{}, map[uint32]*ir.Block{}
		w.endBlock()
		if w.part, w.current, w.passed = part, 0, 0; job == 0 {
			w.line = b.line
		}
		part.err = w.fill(part.start, part.end)
	})
	for _, part := range parts {
		if part.err != nil {
			return part.err
		}
	}
	for i := range parts {
		b.join(&parts[i])
	}
	return nil
}

// join replaces the stand-ins of a part.
func (b *bodyDecoder) join(part *bodyPart) {
	for slot, standIn := range part.values {
		replacePlaceholder(standIn, b.values[slot-1])
	}
	for slot, standIn := range part.blocks {
		for edge := range standIn.References() {
			edge.SetBlock(b.blocks[slot-1])
		}
	}
}

// borrowValue returns the stand-in for a value of another part.
func (o *opDecoder) borrowValue(entry *idEntry) (v *ir.Value, err error) {
	if v = o.part.values[entry.slot]; v == nil {
		v, err = o.placeholder(entry)
		o.part.values[entry.slot] = v
	}
	return v, err
}

// blockToName returns the block of a label, or its stand-in if it is in another part.
func (b *bodyDecoder) blockToName(label *idEntry) *ir.Block {
	if !b.part.lacks(label) {
		return b.blocks[label.slot-1]
	}
	if b.part.blocks[label.slot] == nil {
		b.part.blocks[label.slot] = new(ir.Block)
	}
	return b.part.blocks[label.slot]
}
