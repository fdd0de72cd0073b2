// Package assembly reads and writes Khronos's assembly. It works on words, and judges
// nothing but the syntax, so invalid modules pass through it too.
package assembly

import (
	"sort"
	"sync"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/stream"
)

// A Program is assembled text, which remembers where its words came from.
type Program struct {
	Words  []uint32 // header included
	Source *diag.Source

	starts    []start // in order
	namesOnce sync.Once
	names     map[stream.ID]string
	ids       map[string]stream.ID
}

// A start is the beginning of an instruction, in the binary and in the text.
type start struct {
	word int
	pos  diag.Pos
}

// Bytes returns the binary.
func (p *Program) Bytes() []byte { return stream.AppendBytes(nil, p.Words) }

// Pos returns where the instruction that holds a word begins in the text. The header
// stands at the text's start.
func (p *Program) Pos(word int) diag.Pos {
	after := sort.Search(len(p.starts), func(i int) bool { return p.starts[i].word > word })
	if after == 0 {
		return diag.At(0)
	}
	return p.starts[after-1].pos
}

// Name returns an id as the text spells it, such as "%color", or "" if the text does not.
func (p *Program) Name(id stream.ID) string {
	p.namesOnce.Do(func() {
		p.names = make(map[stream.ID]string, len(p.ids))
		for name, id := range p.ids {
			if other, ok := p.names[id]; !ok || name < other { // %1 and %0x1 may be one id
				p.names[id] = name
			}
		}
	})
	return p.names[id]
}

// Relocate moves the diagnostics in err, and their notes, from the binary to the text. It returns err.
func (p *Program) Relocate(err error) error {
	for _, d := range diag.ListOf(err) {
		p.relocate(d)
	}
	return err
}

func (p *Program) relocate(d *diag.Diagnostic) {
	if d.Source != nil && d.Source.IsBinary() {
		d.Source = p.Source
		if word := d.Pos.Offset(); word >= 0 {
			d.Pos = p.Pos(word)
		}
	}
	for _, note := range d.Notes {
		p.relocate(note)
	}
}
