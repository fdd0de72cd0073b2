// Package ere matches POSIX extended regular expressions as FileCheck needs
// them: over bytes, leftmost-longest, with POSIX's choice of groups and with
// back-references. Package regexp lacks the last two, and would compile a
// pattern anew for each value of its variables.
//
// A [Pattern] is a row of pieces, put together from literals, group marks and
// the output of a [Compiler]. [Text.Find] searches for it.
package ere

import (
	"fmt"
	"strings"
)

// A Pattern matches its pieces one after the other. Where several splits give
// the longest match, earlier pieces take as much as they can.
type Pattern []Piece

// A Piece is one step of a [Pattern].
type Piece struct {
	kind    pieceKind
	literal string
	machine *machine
	group   int
}

type pieceKind uint8

const (
	literalPiece pieceKind = iota
	machinePiece
	openPiece
	closePiece
	backrefPiece
	numberedPiece // Its group is the count of its parentheses.
)

// Literal matches s.
func Literal(s string) Piece { return Piece{literal: s} }

// Open marks the start of a group. Groups are numbered from 0.
func Open(group int) Piece { return Piece{kind: openPiece, group: group} }

// Close marks the end of a group.
func Close(group int) Piece { return Piece{kind: closePiece, group: group} }

// Backref matches the text of an earlier group, always in the same case.
func Backref(group int) Piece { return Piece{kind: backrefPiece, group: group} }

// Key is equal for patterns of one [Compiler] that are made of equal pieces.
func (p Pattern) Key() string {
	var key []byte
	for _, piece := range p {
		key = fmt.Appendf(key, "%d %q %p %d;", piece.kind, piece.literal, piece.machine, piece.group)
	}
	return string(key)
}

// Literals returns the fixed text of p, without what lies between.
func (p Pattern) Literals() string {
	var text strings.Builder
	for _, piece := range p {
		text.WriteString(piece.literal)
	}
	return text.String()
}

// A Compiler compiles each distinct expression once. Neither it nor its
// patterns may be used from several goroutines at a time.
type Compiler struct {
	IgnoreCase bool // for a [Text] that ignores case
	DotAll     bool // "." and "[^x]" match a newline too

	patterns map[string]Pattern
}

// Compile returns the pieces of expr, which the caller must not change.
// Parentheses in expr only group; they capture nothing.
func (c *Compiler) Compile(expr string) (Pattern, error) {
	if pattern, ok := c.patterns[expr]; ok {
		return pattern, nil
	}
	p := parser{rest: expr, ignoreCase: c.IgnoreCase, dotAll: c.DotAll}
	tree, err := p.parse()
	if err != nil {
		return nil, err
	}
	if c.patterns == nil {
		c.patterns = map[string]Pattern{}
	}
	c.patterns[expr] = appendPieces(nil, tree)
	return c.patterns[expr], nil
}

// CompileNumbered is for patterns that use \1 to \9. The parentheses of expr
// are groups, counted from firstGroup, and \1 is group 0 of the whole pattern.
// As in FileCheck, expr must also be valid when taken alone.
func (c *Compiler) CompileNumbered(expr string, firstGroup int) (piece Piece, groups int, err error) {
	p := parser{rest: expr, ignoreCase: c.IgnoreCase, dotAll: c.DotAll, numbered: true, firstGroup: firstGroup}
	tree, err := p.parse()
	if err != nil {
		return piece, 0, err
	}
	return Piece{kind: numberedPiece, machine: newMachine(tree), group: len(p.closedGroup)}, len(p.closedGroup), nil
}

func appendPieces(pattern Pattern, n *node) Pattern {
	switch {
	case n.op == opSequence:
		for _, part := range n.parts {
			pattern = appendPieces(pattern, part)
		}
		return pattern
	case n.op == opBytes && n.literal != "":
		return append(pattern, Literal(n.literal))
	}
	return append(pattern, Piece{kind: machinePiece, machine: newMachine(n)})
}
