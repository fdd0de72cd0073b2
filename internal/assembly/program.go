// Package assembly reads and writes Khronos's assembly. It works on words, and judges
// nothing but the syntax, so invalid modules pass through it too.
package assembly

import (
	"cmp"
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"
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

// Reword makes messages that cite the binary's ids and words cite the text's names and lines.
// A nil program leaves them as they are.
func (p *Program) Reword(diagnostics ...*diag.Diagnostic) {
	if p == nil || len(diagnostics) == 0 {
		return
	}
	citation := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|%\d+|at word \d+`) // what is in quotes is the user's
	for _, d := range diagnostics {
		d.Message = citation.ReplaceAllStringFunc(d.Message, func(cited string) string {
			number, err := strconv.ParseUint(cited[strings.LastIndexAny(cited, "% ")+1:], 10, 32)
			switch {
			case err != nil:
				return cited
			case cited[0] == '%':
				return cmp.Or(p.Name(stream.ID(number)), cited)
			}
			return fmt.Sprint("at line ", p.Source.Position(p.Pos(int(number))).Line)
		})
		p.Reword(d.Notes...)
	}
}
