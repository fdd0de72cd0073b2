package opdef

import (
	"fmt"
	"strings"
)

// An Element is one piece of a row's format.
type Element struct {
	Kind   ElementKind
	Space  bool     // a blank is printed before it
	Text   string   // of a literal
	Style  Style    // of an attribute
	Fields []*Field // what it reads and prints
	Slots  []int    // of those that are operands or the result; see [Layout]
	Group  []Element
}

// ElementKind says what a piece of a format stands for.
type ElementKind uint8

// The kinds of element, each as a format writes it.
const (
	ElementLiteral  ElementKind = iota // punctuation, "->" or a keyword
	ElementValues                      // $name, or operands for all of them: values, with commas
	ElementAttr                        // $name or $name:style
	ElementTypes                       // type($name) or type(operands): types, with commas
	ElementAttrDict                    // attr-dict: the attributes that no other element prints, after a blank
	ElementOptional                    // {...}: there if the first field named inside is
	ElementStorage                     // storage($ptr): the pointer's storage class in quotes; its pointee's type is that of From
	ElementMemory                      // memory($access,$alignment): nothing, or a blank and ["Volatile|Aligned", 4]
	ElementImage                       // image($operands): a blank, and perhaps ["Bias|Lod"]
)

// Style is how an attribute field is written.
type Style uint8

// The styles.
const (
	StylePlain  Style = iota // an enum as <Name>, an integer without its type, anything else as usual
	StyleQuoted              // $name:quoted, an enum as "Name"
	StyleBare                // $name:bare, an enum as Name
)

// Elements returns the pieces of the row's Format, which spells the op as it is printed,
// blanks included, after its name and a blank:
//
//	$base[$indices] attr-dict : type($base), type($indices) -> type($result)
//	$scope $value{ cluster_size($size)} attr-dict : type($value){, type($size)}
//
// A malformed format is a bug in the row, and panics; a test compiles them all.
func (r *Row) Elements() []Element { return r.Layout().Elements }

func parseFormat(r *Row) []Element {
	parser := formatParser{row: r, rest: " " + r.Format}
	elements := parser.elements()
	if parser.rest != "" {
		parser.fail("unmatched }")
	}
	return elements
}

type formatParser struct {
	row  *Row
	rest string
}

func (p *formatParser) fail(problem string) {
	panic(fmt.Sprintf("format of %s: %s before %q", p.row.Name, problem, p.rest))
}

func (p *formatParser) take(prefix string) bool {
	var found bool
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *formatParser) word() string {
	end := strings.IndexFunc(p.rest, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	if end < 0 {
		end = len(p.rest)
	}
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return word
}

func (p *formatParser) elements() []Element {
	elements := make([]Element, 0, 8)
	for {
		space := p.take(" ")
		if p.rest == "" || p.rest[0] == '}' {
			return elements
		}
		element := p.element()
		// These print their own blank.
		element.Space = space && element.Kind != ElementAttrDict && element.Kind != ElementMemory && element.Kind != ElementImage
		elements = append(elements, element)
	}
}

func (p *formatParser) element() Element {
	switch {
	case p.take("attr-dict"):
		return Element{Kind: ElementAttrDict}
	case p.take("type("):
		return p.directive(ElementTypes)
	case p.take("storage("):
		return p.directive(ElementStorage)
	case p.take("memory("):
		return p.directive(ElementMemory)
	case p.take("image("):
		return p.directive(ElementImage)
	case p.take("{"):
		return p.optional()
	case p.take("->"):
		return Element{Text: "->"}
	case p.rest[0] == '$' || strings.HasPrefix(p.rest, "operands"):
		return p.variable()
	}
	text := p.word()
	if text == "" {
		text, p.rest = p.rest[:1], p.rest[1:]
	}
	return Element{Text: text}
}

func (p *formatParser) fields() []*Field {
	if p.take("operands") {
		return p.row.Shape().Operands
	}
	p.take("$")
	field := p.row.Field(p.word())
	if field == nil {
		p.fail("unknown field")
	}
	return []*Field{field}
}

func (p *formatParser) variable() Element {
	element := Element{Kind: ElementValues, Fields: p.fields()}
	if len(element.Fields) == 1 && element.Fields[0].Attr != nil {
		element.Kind, element.Style = ElementAttr, p.style()
	}
	return element
}

func (p *formatParser) style() Style {
	switch {
	case p.take(":quoted"):
		return StyleQuoted
	case p.take(":bare"):
		return StyleBare
	}
	return StylePlain
}

func (p *formatParser) directive(kind ElementKind) Element {
	element := Element{Kind: kind}
	for more := true; more; more = p.take(",") {
		element.Fields = append(element.Fields, p.fields()...)
	}
	if !p.take(")") {
		p.fail("expected )")
	}
	return element
}

func (p *formatParser) optional() Element {
	element := Element{Kind: ElementOptional, Group: p.elements()}
	for _, inner := range element.Group {
		if len(inner.Fields) > 0 && element.Fields == nil {
			element.Fields = inner.Fields[:1]
		}
	}
	if !p.take("}") || element.Fields == nil {
		p.fail("expected a field and }")
	}
	return element
}
