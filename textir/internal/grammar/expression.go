package grammar

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A Piece is a kind of token in compact text. A pair of brackets is one piece, and holds a
// level of its own: whole statements seldom repeat, but a few dozen such levels make up most.
type Piece byte

// The pieces.
const (
	PieceCommand     Piece = iota + 1 // the name of an op, with a blank before its operands
	PieceName                         // that of any other op
	PieceSymbol                       // @ubo
	PieceValue                        // %0
	PieceLabel                        // ^then#1
	PieceLiteral                      // -1.5, 3u, true, null, undef
	PieceString                       // "x"
	PieceEnum                         // <Device>
	PieceMember                       // .color
	PieceCall                         // (...) directly after a name, a symbol or a label
	PieceParentheses                  // any other (...)
	PieceBrackets                     // [...]
	PieceDict                         // {non_uniform}
	PieceAnnotation                   // : f32
	PieceType                         // f32
	PieceComma
	PieceColon // before a label
)

// The Offset of each token below is its index among the pieces of its level.

// Operands are a statement, or what stands in a pair of brackets.
type Operands struct {
	Command scan.Token `parser:"@Command?"`
	Items   []*Operand `parser:"(@@ (',' @@)*)?"`
}

// An Operand is a value, an edge, or a case with its edge.
type Operand struct {
	Value *Expression `parser:"@@"`
	Case  *Edge       `parser:"(':' @@)? |"`
	Edge  *Edge       `parser:"@@"`
}

// An Edge is a label with the values that are passed to it.
type Edge struct {
	Label scan.Token `parser:"@Label"`
	Call  scan.Token `parser:"@Call?"`
}

// An Expression is one of: %0, 1.0, Load(%p).xyz, @lights[%i] {non_uniform}, Bitcast(%x) : i32.
type Expression struct {
	Callee scan.Token   `parser:"(@(Name | Symbol)"`
	Call   scan.Token   `parser:"@Call? |"`
	Atom   scan.Token   `parser:"@(Value | Literal | String | Enum | Type | Parentheses | Brackets))"`
	Steps  []scan.Token `parser:"@((Member | Brackets)+)?"`
	Dict   scan.Token   `parser:"@Dict?"`
	Type   scan.Token   `parser:"@Annotation?"`
}

type pieceDefinition struct{ lexer.Definition }

func (pieceDefinition) Symbols() map[string]tokens.TokenType {
	symbols := map[string]tokens.TokenType{"EOF": tokens.EOF}
	for i, name := range [...]string{"Command", "Name", "Symbol", "Value", "Label", "Literal", "String", "Enum", "Member",
		"Call", "Parentheses", "Brackets", "Dict", "Annotation", "Type"} {
		symbols[name] = tokens.TokenType(i + 1)
	}
	return symbols
}

var operandsParser = sync.OnceValue(func() *participle.Parser[Operands] {
	return participle.MustBuild[Operands](participle.Lexer(pieceDefinition{}), participle.UseLookahead(0))
})

// knownLevels holds trees by their pieces. A tree has no text in it, so it serves any input.
var knownLevels = struct {
	sync.RWMutex
	trees map[string]*Operands
}{trees: map[string]*Operands{}}

// ParseOperands returns the tree of one level, which must not be changed, or else the index
// of the first piece that does not fit. Each byte of level is a [Piece].
func ParseOperands(level []byte) (tree *Operands, fault int) {
	const longest, most = 256, 1 << 12
	knownLevels.RLock()
	tree = knownLevels.trees[string(level)]
	knownLevels.RUnlock()
	if tree != nil {
		return tree, 0
	}
	if tree, fault = parseLevel(level); tree != nil && len(level) <= longest {
		knownLevels.Lock()
		defer knownLevels.Unlock()
		if len(knownLevels.trees) == most {
			clear(knownLevels.trees)
		}
		knownLevels.trees[string(level)] = tree
	}
	return tree, fault
}

func parseLevel(level []byte) (tree *Operands, fault int) {
	source := make(replay, len(level), len(level)+1)
	for i, piece := range level {
		source[i] = scan.Token{Type: tokens.TokenType(piece), Pos: tokens.Position{Offset: i}}
		switch Piece(piece) {
		case PieceComma:
			source[i].Value = ","
		case PieceColon:
			source[i].Value = ":"
		}
	}
	source = append(source, tokens.EOFToken(tokens.Position{Offset: len(level)}))
	buffered, _ := tokens.Upgrade(&source) // a replay has no errors
	tree, err := operandsParser().ParseFromLexer(buffered)
	if err != nil {
		return nil, faultOf(err).Offset
	}
	return tree, 0
}
