package grammar

import (
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A Header follows "spirv.module": @name Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []>.
type Header struct {
	Name       scan.Token `parser:"@Symbol?"`
	Addressing scan.Token `parser:"@Word"`
	Memory     scan.Token `parser:"@Word"`
	Requires   scan.Token `parser:"(@'requires' ("`
	Triple     *VCE       `parser:"'#spirv.vce' @@ |"`
	Alias      scan.Token `parser:"@Hash))?"`
}

// A VCE follows "#spirv.vce": the version, capabilities and extensions that a module needs or a target has.
type VCE struct {
	Version      scan.Token    `parser:"'<' @Word"`
	Capabilities *Capabilities `parser:"',' @@"`
	Extensions   *Extensions   `parser:"',' @@ '>'"`
}

// Capabilities are the second part of a [VCE].
type Capabilities struct {
	Names  []*Capability `parser:"'[' (@@ (',' @@)*)?"`
	Closed bool          `parser:"@']'"`
}

// A Capability is the name of one.
type Capability struct {
	Name scan.Token `parser:"@Word"`
}

// Extensions are the third part of a [VCE].
type Extensions struct {
	Names  []*Extension `parser:"'[' (@@ (',' @@)*)?"`
	Closed bool         `parser:"@']'"`
}

// An Extension is in quotes if Khronos's grammar does not name it.
type Extension struct {
	Name scan.Token `parser:"@(Word | String)"`
}

// These productions come once in a module, so they take the lexer's tokens as they are.
var (
	headerParser = sync.OnceValue(func() *participle.Parser[Header] {
		return participle.MustBuild[Header](participle.Lexer(lexer.Definition{}), participle.UseLookahead(0))
	})
	vceParser = sync.OnceValue(func() *participle.Parser[VCE] {
		parser, _ := participle.ParserForProduction[VCE](headerParser()) // a header holds one
		return parser
	})
)

// ParseHeader reads what follows "spirv.module", up to its attributes or its body.
func ParseHeader[V any](p *Parser, lower func(*Header) V) V {
	return parseSpan(p, headerParser(), p.Offset(), p.headerEnd(), lower)
}

// ParseVCE reads the brackets of a #spirv.vce that begin at start, and leaves the cursor alone.
func ParseVCE[V any](p *Parser, start int, lower func(*VCE) V) V {
	defer p.Seek(p.End())
	return parseSpan(p, vceParser(), start, p.BalancedEnd(start), lower)
}

// headerEnd returns the offset of the first token that no header has.
func (p *Parser) headerEnd() int {
	const mostWords = 5 // one more than a header has, so that the grammar sees a stray one
	ahead := p.Scanner
	for range mostWords {
		start := ahead.Offset()
		switch next := ahead.Scan(); {
		case next.Text == scan.VceName && strings.HasPrefix(p.Text[ahead.End():], "<"):
			return p.BalancedEnd(ahead.End())
		case next.Kind == lexer.Hash && !scan.TakesType(next.Text) && !strings.HasPrefix(p.Text[ahead.End():], "<"):
			return ahead.End()
		case next.Kind != lexer.Word && next.Kind != lexer.Symbol, next.Text == "attributes":
			return start
		}
	}
	return ahead.Offset()
}

// parseSpan has participle lex and parse the text from start to end. It stops short of an invalid
// token, so that an earlier fault comes first.
func parseSpan[N, V any](p *Parser, production *participle.Parser[N], start, end int, lower func(*N) V) V {
	ahead := lexer.New(p.Text[:end], start)
	for count := 0; ahead.Offset() < end; count++ {
		if count == limit.PhraseTokens {
			p.failTooLong(start)
		} else if ahead.Scan().Kind == lexer.Invalid {
			end = ahead.Offset()
		}
	}
	source, _ := lexer.Definition{}.LexString("", p.Text[:end])
	source.(*lexer.Scanner).Seek(start)
	buffered, _ := tokens.Upgrade(source) // only an invalid token is an error
	root, err := production.ParseFromLexer(buffered)

	outer := p.Fault
	p.Fault = faultOf(err)
	p.Seek(end)
	value := lower(root)
	p.Fault = outer
	return value
}
