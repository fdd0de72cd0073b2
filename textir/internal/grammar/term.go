// Package grammar is the participle grammar of the text: the module's header with its
// #spirv.vce, and the terms that are types, attributes, signatures and locations.
// Package phrase gives its trees their meaning.
package grammar

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/textir/internal/scan"
)

// The grammar is LL(1) and lenient: it says how phrases nest, and leaves it to lowering to
// judge what stands in them. Where the text breaks a rule, participle hands back the tree so
// far, so lowering finds the first fault in reading order, and knows what was due there.
// That is why closing brackets are captured. Each field costs every run some microseconds.

// A Term is a type or an attribute.
type Term struct {
	Pos      tokens.Position
	Atom     scan.Token `parser:"@Atom |"`
	Applied  *Applied   `parser:"@@ |"`
	Function *Function  `parser:"@@ |"`
	List     *List      `parser:"@@ |"`
	Dict     *Dict      `parser:"@@"`
}

// An Attr is a term with what follows it after colons: 4 : i32, %x: f32, AMD:CPU:7.
type Attr struct {
	Term     Term    `parser:"@@"`
	Suffixes []*Term `parser:"(':' @@)*"`
}

// An Applied is a name with parameters: vector<4xf32>, #spirv.scope<Device>.
type Applied struct {
	Head       scan.Token   `parser:"@Head"`
	Parameters []*Parameter `parser:"(@@ (',' @@)*)?"`
	Close      scan.Token   `parser:"@'>'"`
}

// A Parameter is one of: Uniform, 4 x f32, stride=4.
type Parameter struct {
	Sizes    []scan.Token `parser:"@(Size+)?"`
	Value    Attr         `parser:"@@"`
	Assigned *Attr        `parser:"('=' @@)?"`
}

// A Function is a function's type or signature or, without an arrow, a struct's members.
type Function struct {
	Inputs  Members  `parser:"@@ ('->' ("`
	Results *Members `parser:"@@ |"`
	Result  *Term    `parser:"@@))?"`
}

type Members struct {
	Members []*Member  `parser:"'(' (@@ (',' @@)*)?"`
	Close   scan.Token `parser:"@')'"`
}

// A Member is one of: f32, color: f32 [16, Flat], %x: f32 {a.b} loc("x").
// In a long struct it may be a run of members, each to be parsed as a phrase of its own.
type Member struct {
	Run      scan.Token `parser:"@Run |"`
	Value    Attr       `parser:"@@"`
	Layout   *List      `parser:"@@?"`
	Attrs    *Dict      `parser:"@@?"`
	Location scan.Token `parser:"@Atom?"`
}

type List struct {
	Pos      tokens.Position
	Run      scan.Token   `parser:"'[' ((@Run |"`
	Elements []*Parameter `parser:"@@) (',' @@)*)?"`
	Closed   bool         `parser:"@']'"`
}

type Dict struct {
	Pos     tokens.Position
	Entries []*Parameter `parser:"'{' (@@ (',' @@)*)?"`
	Closed  bool         `parser:"@'}'"`
}

// The parsers are built when first needed, and most texts have no location with parts.
var (
	Terms   = sync.OnceValue(buildParser[Term])
	members = sync.OnceValue(func() *participle.Parser[Member] {
		parser, _ := participle.ParserForProduction[Member](Terms()) // a term may hold one
		return parser
	})
	Locations = sync.OnceValue(buildParser[Enclosed])
)

// Offset returns where the parameter begins.
func (n *Parameter) Offset() int {
	if len(n.Sizes) > 0 {
		return n.Sizes[0].Pos.Offset
	}
	return n.Value.Term.Pos.Offset
}

// MissingTerm stands where a term is due and the text has none.
func MissingTerm(offset int) *Term {
	pos := tokens.Position{Offset: offset}
	return &Term{Pos: pos, Atom: scan.Token{Type: scan.Atom, Pos: pos}}
}

// AtomTerm returns the term that is one token.
func AtomTerm(atom scan.Token) *Term { return &Term{Pos: atom.Pos, Atom: atom} }
