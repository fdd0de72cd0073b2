// Package scan is a place in a text that is being read. It groups the lexer's tokens into the
// larger ones of the grammar, and reports faults where MLIR does.
package scan

import (
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/lexer"
)

// A Cursor is a place in a chunk of a source, for one goroutine.
type Cursor struct {
	lexer.Scanner
	source *diag.Source
	Text   string // the source up to the end of the chunk
	Start  int
	Op     string // the op whose custom form is being read, which some messages name

	warnings *warnings // shared with its copies
}

// NewCursor returns a cursor at the start of a chunk.
func NewCursor(source *diag.Source, start, end int) Cursor {
	text := source.Text()[:end]
	return Cursor{Scanner: lexer.New(text, start), source: source, Text: text, Start: start, warnings: new(warnings)}
}

// The marks around a text's metadata.
const (
	MetadataStart = "{-#"
	MetadataEnd   = "#-}"
)

// AtMetadata reports whether metadata comes next.
func (c *Cursor) AtMetadata() bool { return strings.HasPrefix(c.Text[c.Offset():], MetadataStart) }

// AtBrace reports whether a dictionary or a region comes next.
func (c *Cursor) AtBrace() bool { return c.Peek() == '{' && !c.AtMetadata() }

// A Token is what the grammar sees: a piece of the text, of one of the kinds below.
type Token = tokens.Token

// The kinds of token that group those of the lexer.
const (
	Atom tokens.TokenType = iota + 1 // a term without parts, or one that is known already
	Head                             // a name, with the "<" after it
	Size                             // a dimension, with the "x" after it
	Run                              // literals with their types, or members of a struct, and the commas between them
)

// Mark is the kind of punctuation.
var Mark = lexer.Mark.TokenType()

// DialectPrefix follows the sigil in the names of the dialect's types and attributes.
const DialectPrefix = "spirv."
