// Package phrase reads types, attributes, locations, signatures and aliases. It lowers the
// grammar's trees to the IR, judges them in MLIR's words, and remembers them by their spelling.
package phrase

import (
	"strings"

	"github.com/alecthomas/participle/v2"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A Book holds what the goroutines that read one text share.
type Book struct {
	Ctx               *ir.Context
	Origin            scan.Cursor // at the start of the chunk
	AllowUnregistered bool

	aliases    aliases
	references structReferences
}

func NewBook(ctx *ir.Context, origin scan.Cursor, allowUnregistered bool) *Book {
	return &Book{Ctx: ctx, Origin: origin, AllowUnregistered: allowUnregistered}
}

// A Reader reads types, attributes, locations and signatures, for one goroutine.
// The grammar parses each spelling once; after that it is only looked up.
type Reader struct {
	grammar.Parser
	*Book

	types      cache[*ir.Type]
	attrs      cache[*ir.Attr]
	literals   nametable.Table[*ir.Attr] // as each type
	enumerants nametable.Table[*ir.Attr] // as each kind
	signatures map[string]Signature      // with offsets from their own start
	ahead      map[string]attrAlias      // aliases that were used before the reader came to them

	defining   *attrAlias        // set while an alias's definition is read
	enclosing  map[*ir.Type]bool // the identified structs whose members are being lowered
	entangled  bool              // a type inside the phrase could not be read alone
	inMetadata bool              // of a fused location
	referenced int               // counts the structs written without a body
}

func (b *Book) NewReader() *Reader {
	p := &Reader{
		Book:       b,
		signatures: map[string]Signature{},
		ahead:      map[string]attrAlias{}, enclosing: map[*ir.Type]bool{},
	}
	p.Parser = grammar.NewParser(b.Origin, p)
	return p
}

// parse has the grammar read the phrase that comes next, and returns what lower makes of its tree.
func parse[N, V any](p *Reader, production *participle.Parser[N], lower func(*N) V) V {
	entangled := p.entangled
	value := grammar.Parse(&p.Parser, production, lower)
	p.entangled = entangled
	return value
}

// InAlias reports whether the definition of an alias is being read.
func (p *Reader) InAlias() bool { return p.defining != nil }

// PassType passes over a short type, reading it as a phrase of its own unless it is known.
// If that fails or meets a struct without its body, what the type means depends on its place:
// then it stays, and so do the types after it, or each level would double the work.
func (p *Reader) PassType(start int) bool {
	spelling, resume := skim(p.Text, start, nestedReach), p.End()
	if spelling == "" || p.entangled {
		return false
	}
	if p.types.get(spelling) == nil {
		p.Seek(start)
		outer, referenced := p.Fault, p.referenced
		p.entangled = scan.Catch(func() { p.ReadType() }) != nil || p.referenced != referenced || p.types.get(spelling) == nil
		if p.Fault = outer; p.entangled {
			p.Seek(resume)
			return false
		}
	}
	p.Seek(start + len(spelling))
	return true
}

// AtType reports whether a type comes next.
func (p *Reader) AtType() bool {
	ahead := p.Scanner
	first := ahead.Peek()
	return first == '!' || first == '(' || isTypeName(ahead.Word())
}

func (p *Reader) ReadType() *ir.Type { return readTerm(p, &p.types, (*Reader).lowerType) }

// readTerm looks the next term up by its spelling, or else parses and lowers it.
func readTerm[V comparable](p *Reader, known *cache[V], lower func(*Reader, *grammar.Term) V) V {
	var none V
	start := p.Offset()
	spelling := skim(p.Text, start, phraseReach)
	value := known.get(spelling)
	if value != none {
		p.Seek(start + len(spelling))
		return value
	}
	value = parseTerm(p, lower)
	if p.End() == start+len(spelling) && p.defining == nil {
		known.put(spelling, value)
	}
	return value
}

func parseTerm[V any](p *Reader, lower func(*Reader, *grammar.Term) V) V {
	start := p.Offset()
	if atom := p.ScanAtom(); atom.Type == scan.Atom {
		return lower(p, grammar.AtomTerm(atom))
	} else if atom.Type == scan.Mark && !strings.ContainsAny(atom.Value, "([{") {
		return lower(p, grammar.MissingTerm(start))
	}
	p.Seek(start)
	return parse(p, grammar.Terms(), func(term *grammar.Term) V { return lower(p, term) })
}

// ReadAttr reads an attribute. A literal has the expected type or, if that is nil, brings its own.
func (p *Reader) ReadAttr(expected *ir.Type) *ir.Attr {
	start := p.Offset()
	atom := p.ScanAtom()
	if atom.Type != scan.Atom {
		p.Seek(start)
		return p.readAttrTerm()
	}
	if scan.IsNumber(atom.Value) { // which may be known without its suffix
		p.RefuseSuffix(start, p.End())
	}
	switch {
	case expected == nil:
		return p.literal(atom, p.readTypeOf(atom))
	case atom.Value[0] == '"':
		return p.literal(atom, nil)
	}
	return p.literal(atom, expected)
}

// literal is [Reader.lowerAtom] with a memory, which spares the context's lock.
func (p *Reader) literal(atom scan.Token, t *ir.Type) *ir.Attr {
	if len(atom.Value) > nestedReach || p.defining != nil {
		return p.lowerAtom(atom, t)
	}
	key := nametable.KeyOf(atom.Value)
	if t != nil {
		key = key.As(t.ID() + 1)
	}
	attr := p.literals.Find(key, 0)
	if attr == nil {
		key.Name = strings.Clone(key.Name) // keys scattered over a large text miss the processor's caches
		attr = p.literals.Add(key, p.lowerAtom(atom, t))
	}
	return *attr
}

// Literal lowers a number or a bool at an offset, which may end with the suffix of compact text.
func (p *Reader) Literal(text string, offset int, t *ir.Type) *ir.Attr {
	atom := scan.Token{Type: scan.Atom, Value: text}
	atom.Pos.Offset = offset
	return p.literal(atom, t)
}

// readTypeOf reads the ": type" that belongs to a literal, and returns nil if there is none.
func (p *Reader) readTypeOf(literal scan.Token) *ir.Type {
	if scan.TakesType(literal.Value) && p.Extend(func() bool { return p.Accept(':') }) {
		return p.ReadType()
	}
	return nil
}

func (p *Reader) readAttrTerm() *ir.Attr {
	if p.defining != nil { // the aliases in it must be counted
		return parseTerm(p, (*Reader).lowerAttrTerm)
	}
	return readTerm(p, &p.attrs, (*Reader).lowerAttrTerm)
}

// ReadDict returns nil unless a dictionary comes next.
func (p *Reader) ReadDict() *ir.Attr {
	if !p.AtBrace() {
		return nil
	}
	return p.readAttrTerm()
}

// ReadLocation returns nil unless loc(...) comes next.
func (p *Reader) ReadLocation() *ir.Attr {
	if !p.AcceptText("loc") {
		return nil
	}
	start := p.Offset()
	p.Expect('(', " in location")
	if atom := p.ScanAtom(); atom.Type == scan.Atom && p.Accept(')') {
		return p.lowerLocationAtom(atom, nil)
	}
	p.Seek(start)
	return parse(p, grammar.Locations(), func(n *grammar.Enclosed) *ir.Attr { return p.lowerEnclosed(n, "in location") })
}
