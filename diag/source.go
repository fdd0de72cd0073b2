package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Pos is a place in a [Source]: a byte of text or a word of a binary.
// The zero Pos is unknown.
type Pos uint32

// At returns the position of a byte offset in text or a word index in a binary.
func At(offset int) Pos { return Pos(offset + 1) }

// Offset is the reverse of [At]. It is -1 for an unknown position.
func (p Pos) Offset() int { return int(p) - 1 }

// A Source is the input that positions refer to.
type Source struct {
	name     string
	text     string
	describe func(word int) string

	indexOnce  sync.Once
	lineStarts []uint32
}

// TextSource returns the source for a text file.
func TextSource(name, text string) *Source { return &Source{name: name, text: text} }

// BinarySource returns the source for a binary. describe names the instruction that
// holds a word, or returns "" if there is none.
func BinarySource(name string, describe func(word int) string) *Source {
	return &Source{name: name, describe: describe}
}

// Name returns the name of the file.
func (s *Source) Name() string { return s.name }

// Text returns the content of a text source.
func (s *Source) Text() string { return s.text }

// IsBinary reports whether positions count words.
func (s *Source) IsBinary() bool { return s != nil && s.describe != nil }

// A Position is a [Pos] as people read it.
type Position struct {
	File         string
	Line, Column int // from 1; 0 in a binary and where unknown
	Word         int // from 0; -1 in text and where unknown
}

// String returns "file:line:column", "file: word N" or, failing both, the file alone.
func (p Position) String() string {
	switch {
	case p.Line > 0:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	case p.Word >= 0:
		return fmt.Sprintf("%s: word %d", p.File, p.Word)
	}
	return p.File
}

// Position resolves pos. A nil source stands for IR that was built in memory.
func (s *Source) Position(pos Pos) Position {
	switch {
	case s == nil:
		return Position{File: "<unknown>", Word: -1}
	case pos == 0 || s.IsBinary():
		return Position{File: s.name, Word: pos.Offset()}
	}
	s.indexOnce.Do(s.indexLines)
	offset := uint32(min(pos.Offset(), len(s.text)))
	line, found := slices.BinarySearch(s.lineStarts, offset)
	if found {
		line++
	}
	return Position{File: s.name, Line: line, Column: int(offset-s.lineStarts[line-1]) + 1, Word: -1}
}

func (s *Source) indexLines() {
	s.lineStarts = []uint32{0}
	for offset := 0; ; {
		length := strings.IndexByte(s.text[offset:], '\n')
		if length < 0 {
			return
		}
		offset += length + 1
		s.lineStarts = append(s.lineStarts, uint32(offset))
	}
}

// line returns the text of a line that Position has given.
func (s *Source) line(number int) string {
	text, _, _ := strings.Cut(s.text[s.lineStarts[number-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}
