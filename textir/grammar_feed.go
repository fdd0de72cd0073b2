package textir

import (
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
)

// A feed gives participle the tokens of one phrase, and so finds its extent. It keeps them
// few, since each costs microseconds: whatever needs no parser is one atom.
type feed struct {
	*phrases
	isHeader bool
	open     []token // the brackets that are not closed yet
	last     token
	due      bool // a term must come next
	arrow    bool // the phrase's "->" has been passed
	done     bool
	cutShort bool // it stopped at something that no phrase has
	end      int  // of the last token
}

// appendAll appends the tokens, numbered as [tree] needs them, and an EOF.
func (f *feed) appendAll(phrase []token) []token {
	for !f.done && (!f.atHeaderTop() || !f.atHeaderEnd()) {
		if len(phrase) == limit.PhraseTokens {
			f.failAt(phrase[0].Pos.Offset, "a type or an attribute has more than the limit of %d tokens", limit.PhraseTokens)
		}
		phrase = append(phrase, f.next())
		phrase[len(phrase)-1].Pos.Line = len(phrase)
	}
	return append(phrase, tokens.EOFToken(tokens.Position{Offset: f.Offset(), Line: len(phrase) + 1}))
}

func (f *feed) next() token {
	next := f.scan()
	switch {
	case next.Type == atomToken:
		f.cutShort, f.due = f.isFault(next), false
	case next.Type == headToken || next.Type == markToken && closerOf(next) != "":
		f.enter(next)
	case next.Type == markToken:
		next = f.punctuation(next)
	default:
		f.due = next.Type == sizeToken
	}
	f.last, f.end = next, f.End()
	f.done = f.cutShort || len(f.open) == 0 && !f.isHeader && !f.continues()
	return next
}

// isFault reports whether an atom is unclosed or follows another, so that the rest is not worth reading.
func (f *feed) isFault(atom token) bool {
	if strings.HasSuffix(atom.Value, "<") || strings.HasSuffix(atom.Value, "(") {
		return true
	}
	return f.last.Type == atomToken && len(f.open) > 0 && f.last.Value != "at" && atom.Value != "at" && !isLocation(atom.Value)
}

func (f *feed) atHeaderTop() bool { return f.isHeader && len(f.open) == 0 }

func (f *feed) atHeaderEnd() bool {
	ahead := f.Scanner
	return ahead.Peek() == '{' || ahead.AcceptText("attributes")
}

// continues reports whether the phrase goes on although no bracket is open.
func (f *feed) continues() bool {
	if f.last.Type != markToken {
		return false
	}
	ahead := f.Scanner
	if f.last.Value == ")" && !f.arrow && ahead.AcceptText("->") {
		f.arrow = true
		return true
	}
	return f.last.Value == "->"
}

func (f *feed) scan() token {
	if f.last.Type == sizeToken || f.last.Type == headToken && !strings.HasPrefix(f.last.Value, "#") {
		if size, ok := f.scanSize(); ok {
			return size
		}
	}
	if f.last.Type == markToken && f.last.Value == "[" {
		if run, ok := f.scanRun(f.runDepth()); ok {
			return run
		}
	}
	next := f.scanAtom()
	switch header := f.atHeaderTop(); {
	case next.Type == headToken && f.last.Type != 0 && next.Value[0] != '#':
		return f.nestedType(next)
	case next.Value == "<" && f.due:
		next.Type, next.Value = headToken, "" // an enum without its kind
	case header && next.Value == "requires":
		next.Type = markToken
	case header && f.last.Type == 0 && strings.HasPrefix(next.Value, "@"):
		next.Type = lexer.Symbol.TokenType()
	}
	return next
}

// runDepth returns how deep the lists in a run may nest. Each is parsed later as a phrase of its
// own, and so is not counted towards the limit on nesting: there are none where that could matter.
func (f *feed) runDepth() int {
	const deepest = 4
	if f.defining != nil {
		return 0
	}
	return max(deepest-len(f.open), 0)
}

// nestedType makes an atom of a short type, by reading it as a phrase of its own unless it is
// known. If that fails or meets a struct without its body, what the type means depends on its
// place: then its head stays, and so do those after it, or each level would double the work.
func (f *feed) nestedType(head token) token {
	start, resume := head.Pos.Offset, f.End()
	spelling := skim(f.text, start, nestedReach)
	if spelling == "" || f.entangled {
		return head
	}
	if f.types.get(spelling) == nil {
		f.Seek(start)
		outer, referenced := f.fault, f.referenced
		f.entangled = catch(func() { f.readType() }) != nil || f.referenced != referenced || f.types.get(spelling) == nil
		if f.fault = outer; f.entangled {
			f.Seek(resume)
			return head
		}
	}
	f.Seek(start + len(spelling))
	return f.taken(atomToken, start)
}

func closerOf(opener token) string {
	if opener.Type == headToken {
		return ">"
	}
	if i := strings.Index("([{<", opener.Value); i >= 0 && opener.Value != "" {
		return ")]}>"[i : i+1]
	}
	return ""
}

func (f *feed) enter(opener token) {
	f.open, f.due = append(f.open, opener), true
	f.deepest = max(f.deepest, len(f.open))
	if len(f.open) > max(limit.TypeNesting, limit.AttrNesting)+2 { // a signature's brackets come on top
		f.failTooDeep(opener.Pos.Offset)
	}
}

// punctuation takes a mark that opens nothing. Where a term is due, an empty atom stands in
// for it, which lowering refuses in the words that fit the place.
func (f *feed) punctuation(mark token) token {
	var innermost token
	if len(f.open) > 0 {
		innermost = f.open[len(f.open)-1]
	}
	closes := mark.Value != "" && mark.Value == closerOf(innermost)
	switch {
	case closes && (!f.due || f.last == innermost):
		f.open, f.due = f.open[:len(f.open)-1], false
		if isLongForm(f.text, innermost) {
			f.expect('>', "")
		}
	case f.due:
		mark.Type, mark.Value, f.cutShort = atomToken, "", true
	case mark.Value == "," || mark.Value == ":" || mark.Value == "=" || mark.Value == "->" || mark.Value == "requires":
		f.due = true
	default:
		f.cutShort = true
	}
	return mark
}
