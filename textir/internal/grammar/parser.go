package grammar

import (
	"errors"
	"reflect"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A Parser runs the grammar on the phrases of one text, for one goroutine.
type Parser struct {
	scan.Cursor
	Fault   Fault
	Deepest int // the most brackets that a phrase has had open

	memory   Memory
	patterns map[patternKey]*tree
	spare    spareTokens
}

// A Memory spares the grammar the types inside a phrase that have been read before.
type Memory interface {
	// PassType moves the cursor past the type at start, if that can stand as one atom.
	PassType(start int) bool
	// InAlias reports whether the definition of an alias is being read, whose depth must be counted whole.
	InAlias() bool
}

func NewParser(at scan.Cursor, memory Memory) Parser {
	return Parser{Cursor: at, memory: memory, patterns: map[patternKey]*tree{}}
}

// Parse reads the phrase that comes next, and returns what lower makes of its tree.
// The tree holds only until lower returns.
func Parse[N, V any](p *Parser, production *participle.Parser[N], lower func(*N) V) V {
	return parseFrom(feed{Parser: p}, production, lower)
}

// EachMember gives lower a member, or each of those in its run. They share the trees of their
// patterns, so a long struct costs participle no more than a short one.
func (p *Parser) EachMember(n *Member, lower func(*Member)) {
	if n.Run.Type == 0 {
		lower(n)
		return
	}
	for p.Seek(n.Run.Pos.Offset); p.End() < n.Run.Pos.Offset+len(n.Run.Value); p.Expect(',', "") {
		parseFrom(feed{Parser: p, member: true}, members(), func(n *Member) (none struct{}) {
			lower(n)
			p.Require(!p.Fault.Found, "expected ')'")
			return none
		})
	}
}

func parseFrom[N, V any](source feed, production *participle.Parser[N], lower func(*N) V) V {
	p := source.Parser
	source.due, source.open = true, p.spare.take()
	outer := p.Fault
	phrase := source.appendAll(p.spare.take())
	p.Fault = Fault{}

	// The tree is out of the map while it is lowered, since that may parse again.
	pattern := patternKey{reflect.TypeFor[N](), patternOf(phrase)}
	reused := p.patterns[pattern]
	delete(p.patterns, pattern)
	if reused == nil {
		reused, p.Fault = parseTree(production, phrase)
	} else {
		reused.refill(phrase)
	}
	p.spare = append(p.spare, phrase, source.open)
	p.Fault.Suspect = p.Fault.Found || source.cutShort
	value := lower(reused.root.(*N))
	p.Require(!p.Fault.Found, "unexpected token")
	if pattern.tokens != "" {
		p.patterns[pattern] = reused
	}
	p.Fault = outer
	p.Seek(source.end)
	return value
}

func parseTree[N any](parser *participle.Parser[N], phrase []scan.Token) (*tree, Fault) {
	source := replay(phrase)
	buffered, _ := tokens.Upgrade(&source) // a replay has no errors
	root, err := parser.ParseFromLexer(buffered)
	return &tree{root: root}, faultOf(err)
}

func faultOf(err error) Fault {
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		return Fault{Found: true, Offset: unexpected.Unexpected.Pos.Offset}
	}
	return Fault{}
}

// spareTokens is room to reuse. There are several, since a feed may parse too.
type spareTokens [][]scan.Token

func (s *spareTokens) take() (room []scan.Token) {
	if last := len(*s) - 1; last >= 0 {
		room, *s = (*s)[last][:0], (*s)[:last]
	}
	return room
}

// A replay is a participle lexer for tokens that end with an EOF.
type replay []scan.Token

func (r *replay) Next() (scan.Token, error) {
	next := (*r)[0]
	*r = (*r)[1:]
	return next, nil
}

// A Fault is where the grammar could not go on in the phrase that is being lowered.
type Fault struct {
	Found      bool
	Offset     int
	Suspect    bool // the brackets may not balance
	BalancedTo int  // but do up to this offset
}

// Require fails, unless the tree has a piece, at the place where the grammar did not find it.
func (p *Parser) Require(present bool, message string) {
	if !present {
		p.FailBefore(p.Fault.Offset, "%s", message)
	}
}

// OffsetOf returns where a token is, or would be if the grammar had found it.
func (p *Parser) OffsetOf(t scan.Token) int {
	if t.Type == 0 {
		return p.Fault.Offset
	}
	return t.Pos.Offset
}

func (p *Parser) failTooLong(offset int) {
	p.FailAt(offset, "a type or an attribute has more than the limit of %d tokens", limit.PhraseTokens)
}
