package grammar

import (
	"strings"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

func buildParser[N any]() *participle.Parser[N] {
	return participle.MustBuild[N](participle.Lexer(feedDefinition{}), participle.UseLookahead(0))
}

type feedDefinition struct{ lexer.Definition }

func (d feedDefinition) Symbols() map[string]tokens.TokenType {
	symbols := d.Definition.Symbols()
	symbols["Atom"], symbols["Head"], symbols["Size"], symbols["Run"] = scan.Atom, scan.Head, scan.Size, scan.Run
	return symbols
}

// A feed gives participle the tokens of one phrase, and so finds its extent. It keeps them
// few, since each costs microseconds: whatever needs no parser is one atom.
type feed struct {
	*Parser
	open     []scan.Token // the brackets that are not closed yet
	last     scan.Token
	count    int  // of the tokens so far, with two for each member in a run
	member   bool // the phrase is a member in a run, and ends before a comma
	due      bool // a term must come next
	arrow    bool // the phrase's "->" has been passed
	done     bool
	cutShort bool // it stopped at something that no phrase has
	end      int  // of the last token
}

// appendAll appends the tokens, numbered as [tree] needs them, and an EOF.
func (f *feed) appendAll(phrase []scan.Token) []scan.Token {
	for !f.done {
		if f.count++; f.count > limit.PhraseTokens {
			f.failTooLong(phrase[0].Pos.Offset)
		}
		phrase = append(phrase, f.next())
		phrase[len(phrase)-1].Pos.Line = len(phrase)
	}
	return append(phrase, tokens.EOFToken(tokens.Position{Offset: f.Offset(), Line: len(phrase) + 1}))
}

func (f *feed) next() scan.Token {
	next := f.scan()
	switch {
	case next.Type == scan.Atom:
		f.cutShort, f.due = f.isFault(next), false
	case next.Type == scan.Head || next.Type == scan.Mark && closerOf(next) != "":
		f.enter(next)
	case next.Type == scan.Mark:
		next = f.punctuation(next)
	default:
		f.due = next.Type == scan.Size
	}
	f.last, f.end = next, f.End()
	f.done = f.cutShort || len(f.open) == 0 && !f.continues()
	return next
}

// isFault reports whether an atom is unclosed or follows another, so that the rest is not worth reading.
func (f *feed) isFault(atom scan.Token) bool {
	if strings.HasSuffix(atom.Value, "<") || strings.HasSuffix(atom.Value, "(") {
		return true
	}
	return f.last.Type == scan.Atom && len(f.open) > 0 && f.last.Value != "at" && atom.Value != "at" && !scan.IsLocation(atom.Value)
}

// continues reports whether the phrase goes on although no bracket is open.
func (f *feed) continues() bool {
	ahead := f.Scanner
	if f.member {
		return f.due || ahead.Peek() != ','
	}
	if f.last.Type != scan.Mark {
		return false
	}
	if f.last.Value == ")" && !f.arrow && ahead.AcceptText("->") {
		f.arrow = true
		return true
	}
	return f.last.Value == "->"
}

func (f *feed) scan() scan.Token {
	if f.last.Type == scan.Size || f.last.Type == scan.Head && !strings.HasPrefix(f.last.Value, "#") {
		if size, ok := f.ScanSize(); ok {
			return size
		}
	}
	if f.last.Type == scan.Mark && f.last.Value == "[" {
		if run, ok := f.ScanRun(f.runDepth()); ok {
			return run
		}
	}
	if f.count > longestPattern && f.isAtMember() {
		if run, count := f.ScanMembers(); count > 0 {
			f.count += 2 * (count - 1)
			return run
		}
	}
	next := f.ScanAtom()
	switch start := next.Pos.Offset; {
	case next.Type == scan.Head && f.last.Type != 0 && next.Value[0] != '#' && !f.member && f.memory.PassType(start):
		return f.Taken(scan.Atom, start)
	case next.Value == "<" && f.due:
		next.Type, next.Value = scan.Head, "" // an enum without its kind
	}
	return next
}

// isAtMember reports whether a comma has ended a member of a struct that lies far from the limit on nesting.
func (f *feed) isAtMember() bool {
	const deepest = 64
	n := len(f.open)
	return f.last.Value == "," && 2 <= n && n <= deepest && f.open[n-1].Value == "(" && f.open[n-2].Value == "!"+scan.DialectPrefix+"struct"
}

// runDepth returns how deep the lists in a run may nest. Each is parsed later as a phrase of its
// own, and so is not counted towards the limit on nesting: there are none where that could matter.
func (f *feed) runDepth() int {
	const deepest = 4
	if f.memory.InAlias() {
		return 0
	}
	return max(deepest-len(f.open), 0)
}

func closerOf(opener scan.Token) string {
	if opener.Type == scan.Head {
		return ">"
	}
	if i := strings.Index("([{<", opener.Value); i >= 0 && opener.Value != "" {
		return ")]}>"[i : i+1]
	}
	return ""
}

func (f *feed) enter(opener scan.Token) {
	f.open, f.due = append(f.open, opener), true
	f.Deepest = max(f.Deepest, len(f.open))
	if len(f.open) > max(limit.TypeNesting, limit.AttrNesting)+2 { // a signature's brackets come on top
		f.FailTooDeep(opener.Pos.Offset)
	}
}

// punctuation takes a mark that opens nothing. Where a term is due, an empty atom stands in
// for it, which lowering refuses in the words that fit the place.
func (f *feed) punctuation(mark scan.Token) scan.Token {
	var innermost scan.Token
	if len(f.open) > 0 {
		innermost = f.open[len(f.open)-1]
	}
	closes := mark.Value != "" && mark.Value == closerOf(innermost)
	switch {
	case closes && (!f.due || f.last == innermost):
		f.open, f.due = f.open[:len(f.open)-1], false
		if scan.IsLongForm(f.Text, innermost) {
			f.Expect('>', "")
		}
	case f.due:
		mark.Type, mark.Value, f.cutShort = scan.Atom, "", true
	case mark.Value == "," || mark.Value == ":" || mark.Value == "=" || mark.Value == "->":
		f.due = true
	default:
		f.cutShort = true
	}
	return mark
}
