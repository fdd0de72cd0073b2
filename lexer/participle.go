package lexer

import (
	"io"

	participle "github.com/alecthomas/participle/v2/lexer"
)

// Definition is the scanner as a participle lexer. A grammar names the tokens like the
// constants of [Kind]. Their positions have an offset, but no line or column.
type Definition struct{}

// Symbols returns the type of each kind of token, by its name.
func (Definition) Symbols() map[string]participle.TokenType {
	symbols := map[string]participle.TokenType{}
	for kind, name := range [...]string{
		EOF: "EOF", Invalid: "Invalid", Word: "Word", Value: "Value", Label: "Label", Symbol: "Symbol", Hash: "Hash",
		Bang: "Bang", Integer: "Integer", Float: "Float", String: "String", Mark: "Mark",
	} {
		symbols[name] = Kind(kind).TokenType()
	}
	return symbols
}

// Lex returns a scanner of all that r holds.
func (d Definition) Lex(name string, r io.Reader) (participle.Lexer, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return d.LexString(name, string(text))
}

// LexString returns a [*Scanner] of text, which it does not copy.
func (Definition) LexString(_, text string) (participle.Lexer, error) {
	return &Scanner{text: text}, nil
}

// TokenType returns participle's number for k.
func (k Kind) TokenType() participle.TokenType { return participle.EOF - participle.TokenType(k) }

// Next is [Scanner.Scan] for participle, to which an [Invalid] token is an error.
func (s *Scanner) Next() (participle.Token, error) {
	token := s.Scan()
	pos := participle.Position{Offset: int(token.Offset)}
	if token.Kind == Invalid {
		return participle.Token{}, &participle.Error{Msg: token.Text, Pos: pos}
	}
	return participle.Token{Type: token.Kind.TokenType(), Value: token.Text, Pos: pos}, nil
}
