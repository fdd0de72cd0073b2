package ir

import "fmt"

// A Speller writes types and attributes as MLIR text. It is for one goroutine.
type Speller struct {
	// TypeAlias, if set, returns the text that stands for a type, or "" to spell it out.
	TypeAlias func(*Type) string
	// LocationAlias does the same for a location.
	LocationAlias func(*Attr) string
}

func (s *Speller) AppendType(dst []byte, t *Type) []byte             { return dst }
func (s *Speller) AppendDefinition(dst []byte, t *Type) []byte       { return dst }
func (s *Speller) AppendReference(dst []byte, t *Type) []byte        { return dst }
func (s *Speller) IsLonger(t *Type, length int) bool                 { return false }
func (s *Speller) AppendAttr(dst []byte, a *Attr) []byte             { return dst }
func (s *Speller) AppendValue(dst []byte, a *Attr) []byte            { return dst }
func (s *Speller) AppendDict(dst []byte, entries []NamedAttr) []byte { return dst }
func (s *Speller) AppendLocation(dst []byte, a *Attr) []byte         { return dst }

// String returns the spelling of t.
func (t *Type) String() string { return fmt.Sprint("type", t.id, t.spelling.Load()) }

// String returns the spelling of a.
func (a *Attr) String() string { return fmt.Sprint("attr", a.id) }
