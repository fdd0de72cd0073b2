package textir

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
)

// dialectPrefix follows the sigil in the names of the dialect's types and attributes.
const dialectPrefix = "spirv."

// A phrasebook holds what the goroutines that read one text share.
type phrasebook struct {
	ctx               *ir.Context
	source            *diag.Source
	text              string // the source up to the end of the chunk
	start             int
	allowUnregistered bool

	sharedTypes sharedCache[*ir.Type]
	sharedAttrs sharedCache[*ir.Attr]
	aliases     aliases
	references  structReferences
}

func newPhrasebook(ctx *ir.Context, source *diag.Source, start, end int, allowUnregistered bool) *phrasebook {
	return &phrasebook{ctx: ctx, source: source, text: source.Text()[:end], start: start, allowUnregistered: allowUnregistered}
}

// phrases reads types, attributes, locations and signatures, for one goroutine.
// The grammar parses each spelling once; after that it is only looked up.
type phrases struct {
	lexer.Scanner
	*phrasebook
	op string // the op whose custom form is being read, which some messages name

	types      cache[*ir.Type]
	attrs      cache[*ir.Attr]
	literals   nameTable[*ir.Attr]  // as each type
	enumerants nameTable[*ir.Attr]  // as each kind
	signatures map[string]signature // with offsets from their own start
	ahead      map[string]attrAlias // aliases that were used before the reader came to them

	patterns map[patternKey]*tree

	spare      spareTokens
	fault      syntaxFault
	deepest    int               // the most brackets that a feed has had open
	defining   *attrAlias        // set while an alias's definition is read
	enclosing  map[*ir.Type]bool // the identified structs whose members are being lowered
	entangled  bool              // a type inside the phrase could not be read alone
	inMetadata bool              // of a fused location
	referenced int               // counts the structs written without a body
}

func (b *phrasebook) newPhrases() *phrases {
	return &phrases{
		Scanner: lexer.New(b.text, b.start), phrasebook: b,
		types: cache[*ir.Type]{shared: &b.sharedTypes}, attrs: cache[*ir.Attr]{shared: &b.sharedAttrs},
		signatures: map[string]signature{},
		ahead:      map[string]attrAlias{}, patterns: map[patternKey]*tree{}, enclosing: map[*ir.Type]bool{},
	}
}

// atType reports whether a type comes next.
func (p *phrases) atType() bool {
	ahead := p.Scanner
	first := ahead.Peek()
	return first == '!' || first == '(' || isTypeName(ahead.Word())
}

func (p *phrases) readType() *ir.Type { return readTerm(p, &p.types, (*phrases).lowerType) }

// readTerm looks the next term up by its spelling, or else parses and lowers it.
func readTerm[V comparable](p *phrases, known *cache[V], lower func(*phrases, *termNode) V) V {
	var none V
	start := p.Offset()
	spelling := skim(p.text, start, phraseReach)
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

func parseTerm[V any](p *phrases, lower func(*phrases, *termNode) V) V {
	start := p.Offset()
	if atom := p.scanAtom(); atom.Type == atomToken {
		return lower(p, &termNode{Pos: atom.Pos, Atom: atom})
	} else if atom.Type == markToken && !strings.ContainsAny(atom.Value, "([{") {
		return lower(p, missingTerm(start))
	}
	p.Seek(start)
	return parse(p, termParser(), func(term *termNode) V { return lower(p, term) })
}

// readAttr reads an attribute. A literal has the expected type or, if that is nil, brings its own.
func (p *phrases) readAttr(expected *ir.Type) *ir.Attr {
	start := p.Offset()
	atom := p.scanAtom()
	if atom.Type != atomToken {
		p.Seek(start)
		return p.readAttrTerm()
	}
	switch {
	case expected == nil:
		return p.literal(atom, p.readTypeOf(atom))
	case atom.Value[0] == '"':
		return p.literal(atom, nil)
	}
	return p.literal(atom, expected)
}

// literal is [phrases.lowerAtom] with a memory, which spares the context's lock.
func (p *phrases) literal(atom token, t *ir.Type) *ir.Attr {
	if len(atom.Value) > nestedReach || p.defining != nil {
		return p.lowerAtom(atom, t)
	}
	key := keyOf(atom.Value)
	if t != nil {
		key = key.as(t.ID() + 1)
	}
	attr := p.literals.find(key, 0)
	if attr == nil {
		key.name = strings.Clone(key.name) // keys scattered over a large text miss the processor's caches
		attr = p.literals.add(key, p.lowerAtom(atom, t))
	}
	return *attr
}

// readTypeOf reads the ": type" that belongs to a literal, and returns nil if there is none.
func (p *phrases) readTypeOf(literal token) *ir.Type {
	if takesType(literal.Value) && p.extend(func() bool { return p.Accept(':') }) {
		return p.readType()
	}
	return nil
}

func (p *phrases) readAttrTerm() *ir.Attr {
	if p.defining != nil { // the aliases in it must be counted
		return parseTerm(p, (*phrases).lowerAttrTerm)
	}
	return readTerm(p, &p.attrs, (*phrases).lowerAttrTerm)
}

// readDict returns nil unless a dictionary comes next.
func (p *phrases) readDict() *ir.Attr {
	if p.Peek() != '{' {
		return nil
	}
	return p.readAttrTerm()
}

// readLocation returns nil unless loc(...) comes next.
func (p *phrases) readLocation() *ir.Attr {
	if !p.AcceptText("loc") {
		return nil
	}
	start := p.Offset()
	p.expect('(', " in location")
	if atom := p.scanAtom(); atom.Type == atomToken && p.Accept(')') {
		return p.lowerLocationAtom(atom, nil)
	}
	p.Seek(start)
	return parse(p, locationParser(), func(n *enclosedNode) *ir.Attr { return p.lowerEnclosed(n, "in location") })
}
