package textir

import (
	"errors"
	"sync"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/lexer"
)

// The grammar is LL(1) and lenient: it says how phrases nest, and leaves it to lowering to
// judge what stands in them. Where the text breaks a rule, participle hands back the tree so
// far, so lowering finds the first fault in reading order, and knows what was due there.
// That is why closing brackets are captured. grammar_feed.go makes the tokens.

type token = tokens.Token

// A termNode is a type or an attribute.
type termNode struct {
	Pos      tokens.Position
	Atom     token         `parser:"  @Atom"`
	Applied  *appliedNode  `parser:"| @@"`
	Function *functionNode `parser:"| @@"`
	List     *listNode     `parser:"| @@"`
	Dict     *dictNode     `parser:"| @@"`
	Location *enclosedNode `parser:"| 'loc' @@"`
}

// An attrNode is a term with what follows it after colons: 4 : i32, color: f32, AMD:CPU:7.
type attrNode struct {
	Term     termNode    `parser:"@@"`
	Suffixes []*termNode `parser:"(':' @@)*"`
}

// An appliedNode is a name with parameters: vector<4xf32>, #spirv.vce<v1.0, [], []>.
type appliedNode struct {
	Head       token            `parser:"@Head"`
	Parameters []*parameterNode `parser:"(@@ (',' @@)*)?"`
	Close      token            `parser:"@'>'"`
}

// A parameterNode is one of: Uniform, 4 x f32, stride=4.
type parameterNode struct {
	Sizes    []token   `parser:"@(Size*)"`
	Value    attrNode  `parser:"@@"`
	Assigned *attrNode `parser:"('=' @@)?"`
}

// A functionNode is a function's type or, without an arrow, the members of a struct or a pair.
type functionNode struct {
	Inputs  membersNode  `parser:"@@"`
	Results *membersNode `parser:"('->' (@@"`
	Result  *termNode    `parser:"| @@))?"`
}

type membersNode struct {
	Members []*memberNode `parser:"'(' (@@ (',' @@)*)?"`
	Close   token         `parser:"@')'"`
}

type memberNode struct {
	Value  attrNode    `parser:"@@"`
	Layout *layoutNode `parser:"@@?"`
}

// A layoutNode is a member's offset and decorations: [16, MatrixStride=16].
type layoutNode struct {
	Pos     tokens.Position
	Entries []*parameterNode `parser:"'[' (@@ (',' @@)*)?"`
	Closed  bool             `parser:"@']'"`
}

type listNode struct {
	Run      token       `parser:"'[' ((@Run"`
	Elements []*attrNode `parser:"| @@) (',' @@)*)?"`
	Closed   bool        `parser:"@']'"`
}

type dictNode struct {
	Entries []*entryNode `parser:"'{' (@@ (',' @@)*)?"`
	Closed  bool         `parser:"@'}'"`
}

type entryNode struct {
	Name  token     `parser:"@Atom"`
	Value *attrNode `parser:"('=' @@)?"`
}

type enclosedNode struct {
	Location *locationNode `parser:"'(' @@"`
	Closed   bool          `parser:"@')'"`
}

type locationNode struct {
	CallSite *callSiteNode `parser:"  'callsite' @@"`
	Fused    *fusedNode    `parser:"| 'fused' @@"`
	Atom     token         `parser:"| @Atom"`
	Named    *enclosedNode `parser:"  @@?"`
}

type callSiteNode struct {
	Callee *locationNode `parser:"'(' @@"`
	Caller *locationNode `parser:"'at' @@"`
	Closed bool          `parser:"@')'"`
}

type fusedNode struct {
	Metadata *attrNode       `parser:"('<' @@ '>')?"`
	Parts    []*locationNode `parser:"'[' (@@ (',' @@)*)?"`
	Closed   bool            `parser:"@']'"`
}

type signatureNode struct {
	Arguments argumentsNode  `parser:"@@"`
	Results   *argumentsNode `parser:"('->' (@@"`
	Result    *termNode      `parser:"| @@))?"`
}

type argumentsNode struct {
	Arguments []*argumentNode `parser:"'(' (@@ (',' @@)*)?"`
	Closed    bool            `parser:"@')'"`
}

type argumentNode struct {
	Name     token         `parser:"(@Value ':')?"`
	Type     *termNode     `parser:"@@"`
	Attrs    *dictNode     `parser:"@@?"`
	Location *enclosedNode `parser:"('loc' @@)?"`
}

// A headerNode follows "spirv.module".
type headerNode struct {
	Name       token     `parser:"@Symbol?"`
	Addressing token     `parser:"@Atom"`
	Memory     token     `parser:"@Atom"`
	Requires   *termNode `parser:"('requires' @@)?"`
}

// phraseNode only gathers the productions that a phrase can be.
type phraseNode struct {
	Term      *termNode      `parser:"@@ |"`
	Signature *signatureNode `parser:"@@ |"`
	Header    *headerNode    `parser:"@@"`
}

var grammar = sync.OnceValue(func() *participle.Parser[phraseNode] {
	return participle.MustBuild[phraseNode](participle.Lexer(feedDefinition{}), participle.UseLookahead(0))
})

// parse reads the phrase that comes next as the production N, and returns what lower makes of it.
func parse[N, V any](p *phrases, form phraseForm, lower func(*N) V) V {
	parser, err := participle.ParserForProduction[N](grammar())
	if err != nil {
		panic(err) // a bug: N is no production
	}
	source := feed{phrases: p, form: form, due: true}
	buffered, _ := tokens.Upgrade(&source) // a feed has no errors
	node, err := parser.ParseFromLexer(buffered)

	outer := p.fault
	p.fault = syntaxFault{}
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		p.fault = syntaxFault{found: true, offset: unexpected.Unexpected.Pos.Offset}
	} else if other, ok := errors.AsType[participle.Error](err); ok {
		p.failAt(other.Position().Offset, "a list has more than %d items, which is the limit", participle.MaxIterations)
	}
	p.fault.suspect = p.fault.found || source.cutShort
	value := lower(node)
	p.require(!p.fault.found, "unexpected token")
	p.fault = outer
	p.Seek(source.end)
	return value
}

// A syntaxFault is where the grammar could not go on in the phrase that is being lowered.
type syntaxFault struct {
	found   bool
	offset  int
	suspect bool // the brackets may not balance
}

// require fails, unless the tree has a piece, at the place where the grammar did not find it.
func (p *phrases) require(present bool, message string) {
	if !present {
		p.failBefore(p.fault.offset, "%s", message)
	}
}

// offsetOf returns where a token is, or would be if the grammar had found it.
func (p *phrases) offsetOf(t token) int {
	if t.Type == 0 {
		return p.fault.offset
	}
	return t.Pos.Offset
}

// The kinds of token that a feed adds to the lexer's.
const (
	atomToken tokens.TokenType = iota + 1 // a term without parts, or one that is known already
	headToken                             // a name, with the "<" after it
	sizeToken                             // a dimension, with the "x" after it
	runToken                              // literals with their types, and the commas between them
)

type feedDefinition struct{ lexer.Definition }

func (d feedDefinition) Symbols() map[string]tokens.TokenType {
	symbols := d.Definition.Symbols()
	symbols["Atom"], symbols["Head"], symbols["Size"], symbols["Run"] = atomToken, headToken, sizeToken, runToken
	return symbols
}
