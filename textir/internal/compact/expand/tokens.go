package expand

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A token is a piece of a statement, with what it stands for where that needs no grammar.
type token struct {
	piece       grammar.Piece // 0 for a closing bracket, and for the end of the statement
	offset      int32
	index, last int32  // its own, and that of the bracket that closes it
	number      uint32 // of a result, or a stride
	text        string

	value  *ir.Value // nil if it is not defined above
	symbol *symbol   // likewise
	block  *ir.Block
	dict   *ir.Attr
	typ    *ir.Type // nil for a stride
}

// readTokens reads to a semicolon or the end of the line, and on while a bracket is open or a comma came last.
func (e *Expander) readTokens() {
	e.tokens, e.open, e.indices, e.operands = e.tokens[:0], e.open[:0], e.indices[:0], e.operands[:0]
	for len(e.tokens) == 0 || !e.atEnd() {
		if len(e.tokens) == limit.PhraseTokens {
			e.failAt(&e.tokens[0], "a statement has more than the limit of %d tokens", limit.PhraseTokens)
		}
		index := int32(len(e.tokens))
		e.tokens = append(e.tokens, token{offset: int32(e.Offset()), index: index, last: index})
		e.readToken(&e.tokens[index])
	}
	if first := &e.tokens[0]; first.piece == grammar.PieceName && len(e.tokens) > 1 {
		if next := e.tokens[1].piece; next != grammar.PieceCall && next != grammar.PieceDict && next != grammar.PieceAnnotation {
			first.piece = grammar.PieceCommand
		}
	}
	e.tokens = append(e.tokens, token{offset: e.tokens[len(e.tokens)-1].offset})
}

func (e *Expander) atEnd() bool {
	next := e.Peek()
	if len(e.open) > 0 {
		if next == 0 || next == '}' {
			e.failUnclosed()
		}
		return false
	}
	if next == 0 || next == '}' || next == ';' {
		return true
	}
	before := e.Offset() - 1
	for e.Text[before] == ' ' || e.Text[before] == '\t' {
		before--
	}
	if e.Text[before] == '\n' || e.Text[before] == '\r' {
		return e.tokens[len(e.tokens)-1].piece != grammar.PieceComma
	}
	ahead := e.Scanner
	return next == 'l' && ahead.AcceptText("loc")
}

func (e *Expander) failUnclosed() {
	opener := &e.tokens[e.open[len(e.open)-1]]
	e.failAt(opener, "this '%c' is not closed", e.Text[opener.offset])
}

func (e *Expander) readToken(t *token) {
	switch next, start := e.Peek(), int(t.offset); next {
	case '(', '[':
		e.openBracket(t, next)
	case ')', ']':
		e.closeBracket(t, next)
	case ',':
		t.piece = grammar.PieceComma
		e.Seek(start + 1)
	case ':':
		e.Seek(start + 1)
		e.readAnnotation(t)
	case '.':
		t.piece, t.text = grammar.PieceMember, e.Text[start+1:][:compact.MemberLength(e.Text[start+1:])]
		if e.Seek(start + 1 + len(t.text)); t.text == "" {
			e.FailAt(start, "expected the name of a member")
		}
	case '%':
		e.readValue(t)
	case '@':
		e.readSymbol(t)
	case '^':
		t.piece, t.block = grammar.PieceLabel, e.host.Block()
	case '{':
		t.piece, t.dict = grammar.PieceDict, e.ReadDict()
	case '<':
		t.piece = grammar.PieceEnum
		for e.Seek(start + 1); !e.Accept('>'); {
			if part := e.Scan(); part.Kind != lexer.Word && part.Kind != lexer.Integer && part.Text != "|" {
				e.failAt(t, "this '<' is not closed")
			}
		}
	default:
		if (next == '!' || next >= 'a') && e.AtType() {
			t.piece, t.typ = grammar.PieceType, e.ReadType()
		} else {
			e.readWordOrLiteral(t)
		}
	}
}

func (e *Expander) openBracket(t *token, bracket byte) {
	if len(e.open) == limit.ExpressionNesting {
		e.failAt(t, "expressions nest deeper than the limit of %d", limit.ExpressionNesting)
	}
	t.piece, e.open = grammar.PieceBrackets, append(e.open, t.index)
	if e.Seek(int(t.offset) + 1); bracket == '[' {
		return
	}
	if t.piece = grammar.PieceParentheses; t.index > 0 && e.Text[t.offset-1] > ' ' {
		switch e.tokens[t.index-1].piece {
		case grammar.PieceName, grammar.PieceSymbol, grammar.PieceLabel:
			t.piece = grammar.PieceCall
		}
	}
}

func (e *Expander) closeBracket(t *token, bracket byte) {
	if len(e.open) == 0 {
		e.failAt(t, "this '%c' closes nothing", bracket)
	}
	opener := &e.tokens[e.open[len(e.open)-1]]
	if (opener.piece == grammar.PieceBrackets) != (bracket == ']') {
		e.failUnclosed()
	}
	opener.last, e.open = t.index, e.open[:len(e.open)-1]
	e.Seek(int(t.offset) + 1)
}

// readAnnotation reads what follows a colon, unless that is the label of a case.
func (e *Expander) readAnnotation(t *token) {
	switch t.piece = grammar.PieceAnnotation; {
	case e.Peek() == '^':
		t.piece = grammar.PieceColon
	case e.AcceptText("stride"):
		e.Expect('=', "")
		offset := e.Offset()
		stride, err := strconv.ParseUint(e.Scan().Text, 10, 32)
		if t.number = uint32(stride); err != nil {
			e.FailAt(offset, "expected the stride in bytes")
		}
	case !e.AtType():
		e.FailAt(e.Offset(), "expected a type, such as f32, si32, vector<4xf32> or an alias like !mat4")
	default:
		t.typ = e.ReadType()
	}
}

func (e *Expander) readWordOrLiteral(t *token) {
	start, negative := int(t.offset), e.Accept('-')
	switch first := e.Scan(); {
	case first.Kind == lexer.Integer, first.Kind == lexer.Float:
		if first.Kind == lexer.Integer && strings.HasPrefix(e.Text[e.End():], "u") {
			e.Seek(e.End() + 1)
		}
		e.RefuseSuffix(start, e.End())
		t.piece = grammar.PieceLiteral
	case first.Kind == lexer.String && !negative:
		t.piece = grammar.PieceString
	case first.Kind == lexer.Word && !negative:
		switch t.piece = grammar.PieceName; first.Text {
		case "true", "false", "null", "undef":
			t.piece = grammar.PieceLiteral
		}
	case len(e.open) > 0 && first.Text == "=": // of a later statement
		e.failUnclosed()
	case strings.HasPrefix(e.Text[start:], "/*"):
		e.FailAt(start, "a comment begins with // and ends with its line")
	case first.Kind == lexer.Mark && strings.Contains("+-*/", first.Text), negative:
		e.FailAt(start, "there are no operators: write the op, as in FAdd(a, b)")
	default:
		e.FailAt(start, "expected an operand")
	}
	t.text = e.Text[start:e.End()]
}

// shorter returns name up to its last dot, or "". A name may hold dots, so the longest that is
// defined counts, and the rest is a path.
func shorter(name string) string {
	if len(name) < 2 || name[1] == '"' {
		return ""
	}
	return name[:max(strings.LastIndexByte(name[:min(len(name), compact.LongestBase+1)], '.'), 0)]
}

func (e *Expander) readValue(t *token) {
	if t.piece, t.text = grammar.PieceValue, e.Name('%'); t.text == "" {
		e.FailAt(int(t.offset), "expected SSA operand")
	}
	if end := e.End(); end+1 < len(e.Text) && e.Text[end] == '#' && scan.IsDigit(e.Text[end+1]) {
		index, err := strconv.ParseUint(e.Name('#')[1:], 10, 31)
		if err != nil {
			e.FailAt(end, "invalid SSA value result number")
		}
		t.number, t.value = uint32(index), e.host.Value(t.text, int32(index))
		return
	}
	for name := t.text; name != ""; name = shorter(name) {
		if t.value = e.host.Value(name, 0); t.value != nil {
			t.text = name
			e.Seek(int(t.offset) + len(name))
			return
		}
	}
}

func (e *Expander) readSymbol(t *token) {
	e.FailIfInvalid(int(t.offset))
	if t.piece, t.text = grammar.PieceSymbol, e.Scan().Text; strings.HasPrefix(e.Text[e.End():], "(") {
		return
	}
	for name := t.text; name != ""; name = shorter(name) {
		if found := e.lookUp(lexer.Unquote(name)); found != nil && found.reference != nil {
			t.symbol, t.text = found, name
			e.Seek(int(t.offset) + len(name))
			return
		}
	}
}
