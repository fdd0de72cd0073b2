package textir

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/lexer"
)

// The grammar is LL(1) and lenient: it says how phrases nest, and leaves it to lowering to
// judge what stands in them. Where the text breaks a rule, participle hands back the tree so
// far, so lowering finds the first fault in reading order, and knows what was due there.
// That is why closing brackets are captured. Each field costs every run some microseconds.

type token = tokens.Token

// The kinds of token that a [feed] adds to the lexer's.
const (
	atomToken tokens.TokenType = iota + 1 // a term without parts, or one that is known already
	headToken                             // a name, with the "<" after it
	sizeToken                             // a dimension, with the "x" after it
	runToken                              // literals with their types, and the commas between them
)

var markToken = lexer.Mark.TokenType()

// A headerNode follows "spirv.module".
type headerNode struct {
	Name     token     `parser:"@Symbol?"`
	Models   []token   `parser:"@(Atom*)"`
	Requires *termNode `parser:"('requires' @@)?"`
}

// A termNode is a type or an attribute.
type termNode struct {
	Pos      tokens.Position
	Atom     token         `parser:"@Atom |"`
	Applied  *appliedNode  `parser:"@@ |"`
	Function *functionNode `parser:"@@ |"`
	List     *listNode     `parser:"@@ |"`
	Dict     *dictNode     `parser:"@@"`
}

// An attrNode is a term with what follows it after colons: 4 : i32, %x: f32, AMD:CPU:7.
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
	Sizes    []token   `parser:"@(Size+)?"`
	Value    attrNode  `parser:"@@"`
	Assigned *attrNode `parser:"('=' @@)?"`
}

// A functionNode is a function's type or signature or, without an arrow, a struct's members.
type functionNode struct {
	Inputs  membersNode  `parser:"@@ ('->' ("`
	Results *membersNode `parser:"@@ |"`
	Result  *termNode    `parser:"@@))?"`
}

type membersNode struct {
	Members []*memberNode `parser:"'(' (@@ (',' @@)*)?"`
	Close   token         `parser:"@')'"`
}

// A memberNode is one of: f32, color: f32 [16, Flat], %x: f32 {a.b} loc("x").
type memberNode struct {
	Value    attrNode  `parser:"@@"`
	Layout   *listNode `parser:"@@?"`
	Attrs    *dictNode `parser:"@@?"`
	Location token     `parser:"@Atom?"`
}

type listNode struct {
	Pos      tokens.Position
	Run      token            `parser:"'[' ((@Run |"`
	Elements []*parameterNode `parser:"@@) (',' @@)*)?"`
	Closed   bool             `parser:"@']'"`
}

type dictNode struct {
	Pos     tokens.Position
	Entries []*parameterNode `parser:"'{' (@@ (',' @@)*)?"`
	Closed  bool             `parser:"@'}'"`
}

// An enclosedNode is what follows "loc", or the name of a location.
type enclosedNode struct {
	Location *locationNode `parser:"'(' @@"`
	Closed   bool          `parser:"@')'"`
}

type locationNode struct {
	CallSite *callSiteNode `parser:"'callsite' @@ |"`
	Fused    *fusedNode    `parser:"'fused' @@ |"`
	Atom     token         `parser:"@Atom"`
	Named    *enclosedNode `parser:"@@?"`
}

type callSiteNode struct {
	Callee *locationNode `parser:"'(' @@"`
	Caller *locationNode `parser:"'at' @@"`
	Closed bool          `parser:"@')'"`
}

type fusedNode struct {
	Metadata *attrNode       `parser:"('<' @@ '>')?"`
	Opened   bool            `parser:"@'['"`
	Parts    []*locationNode `parser:"(@@ (',' @@)*)?"`
	Closed   bool            `parser:"@']'"`
}

// isKeyword reports whether the grammar asks for an atom by its text.
func isKeyword(text string) bool {
	return text == "requires" || text == "callsite" || text == "fused" || text == "at"
}

// The parsers are built when first needed, and most texts have no location with parts.
var (
	headerParser   = sync.OnceValue(buildParser[headerNode])
	locationParser = sync.OnceValue(buildParser[enclosedNode])
	termParser     = sync.OnceValue(func() *participle.Parser[termNode] {
		parser, _ := participle.ParserForProduction[termNode](headerParser()) // a header holds a term
		return parser
	})
)

func buildParser[N any]() *participle.Parser[N] {
	return participle.MustBuild[N](participle.Lexer(feedDefinition{}), participle.UseLookahead(0))
}

type feedDefinition struct{ lexer.Definition }

func (d feedDefinition) Symbols() map[string]tokens.TokenType {
	symbols := d.Definition.Symbols()
	symbols["Atom"], symbols["Head"], symbols["Size"], symbols["Run"] = atomToken, headToken, sizeToken, runToken
	return symbols
}
