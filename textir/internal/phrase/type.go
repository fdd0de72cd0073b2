package phrase

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// isForeignFloat reports whether word names a float that MLIR has and SPIR-V has not.
func isForeignFloat(word string) bool {
	switch word {
	case "f80", "f128", "tf32", "f8E4M3", "f8E3M4", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ":
		return true
	}
	return false
}

// integerName splits the name of an integer type.
func integerName(word string) (sign ir.Signedness, width string, ok bool) {
	for sign, prefix := range [...]string{ir.Signless: "i", ir.Signed: "si", ir.Unsigned: "ui"} {
		if width, found := strings.CutPrefix(word, prefix); found && width != "" && strings.Trim(width, "0123456789") == "" {
			return ir.Signedness(sign), width, true
		}
	}
	return 0, "", false
}

func isTypeName(word string) bool {
	_, _, isInt := integerName(word)
	return isInt || word == "none" || word == "index" || scan.TakesParameters(word) || isForeignFloat(word) || spelling.FloatNamed(word) != nil
}

func isIndex(t *ir.Type) bool { return t.Kind() == ir.TypeForeign && t.Name() == "index" }

// isType tells a type from any other attribute.
func isType(n *grammar.Term) bool {
	name := n.Atom.Value
	if n.Applied != nil {
		name = n.Applied.Head.Value
	}
	name, _, _ = strings.Cut(name, "<")
	return n.Function != nil || strings.HasPrefix(name, "!") || isTypeName(name)
}

func (p *Reader) lowerType(n *grammar.Term) *ir.Type {
	if n.Atom.Type != 0 {
		if known := p.types.get(n.Atom.Value); known != nil {
			return known
		}
	}
	var t *ir.Type
	switch {
	case !isType(n):
		p.FailBefore(n.Pos.Offset, "expected non-function type")
	case n.Applied != nil:
		t = p.lowerAppliedType(n.Applied)
	case n.Function != nil:
		t = p.lowerFunctionType(n.Function)
	default:
		t = p.lowerNamedType(n.Atom)
		p.types.put(n.Atom.Value, t)
	}
	if t.Depth() > limit.TypeNesting {
		p.FailTooDeep(n.Pos.Offset)
	}
	return t
}

func (p *Reader) lowerNamedType(name scan.Token) *ir.Type {
	word := name.Value
	if sign, digits, ok := integerName(word); ok {
		width, err := strconv.Atoi(digits)
		if err != nil || width > limit.IntegerBits {
			p.FailAt(name.Pos.Offset, "integer bitwidth is limited to %d bits", limit.IntegerBits)
		}
		return p.Ctx.Int(width, sign)
	}
	switch float := spelling.FloatNamed(word); {
	case float != nil:
		return p.Ctx.Type(ir.TypeSpec{Kind: ir.TypeFloat, Width: float.Width, Encoded: float.Encoded, Encoding: float.Encoding})
	case word == "none":
		return p.Ctx.None()
	case scan.TakesParameters(word):
		p.FailBefore(p.TokenAfter(name), "expected '<' in %s type", word)
	case strings.HasPrefix(word, "!"+scan.DialectPrefix):
		return p.lowerDialectType(&parameters{Reader: p, node: &grammar.Applied{Head: name, Close: name}})
	case word[0] == '!' && !strings.ContainsAny(word, ".<"):
		if p.aliases.types[word] == nil {
			p.failUndefinedAlias(name)
		}
		return p.aliases.types[word]
	case word[0] == '!':
		p.checkDialect(name, "type")
	}
	return p.foreignType(word)
}

func (p *Reader) foreignType(text string) *ir.Type {
	return p.Ctx.Type(ir.TypeSpec{Kind: ir.TypeForeign, Name: text})
}

// neighbours are the dialects of MLIR whose types and attributes stand beside SPIR-V's.
var neighbours = []string{"arith", "dlti", "gpu", "llvm", "memref", "ub", "vector"}

// checkDialect refuses a type or an attribute of a dialect that is likely a slip.
func (p *Reader) checkDialect(atom scan.Token, what string) {
	dialect := atom.Value[1:strings.IndexAny(atom.Value, ".<")]
	if !p.AllowUnregistered && !slices.Contains(neighbours, dialect) {
		p.FailAt(atom.Pos.Offset, "%s created with unregistered dialect '%s'; --allow-unregistered-dialect accepts it", what, dialect)
	}
}

func (p *Reader) lowerAppliedType(n *grammar.Applied) *ir.Type {
	var t *ir.Type
	referenced := p.referenced
	switch a := p.parametersOf(n); n.Head.Value {
	case "vector":
		t = a.vectorType()
	case "tensor":
		t = a.tensorType()
	case "memref", "complex", "tuple":
		t = a.otherBuiltinType()
	default:
		t = p.lowerDialectType(a)
	}
	// A struct without its body means something only where it stands.
	if text := p.Text[n.Head.Pos.Offset : n.Close.Pos.Offset+1]; len(text) < nestedReach && p.referenced == referenced {
		p.types.put(text, t)
	}
	return t
}

func (a *parameters) vectorType() *ir.Type {
	if a.more() && slices.ContainsFunc(a.rest[0].Sizes, func(size scan.Token) bool { return size.Value[0] == '[' }) {
		return a.otherBuiltinType() // scalable
	}
	sizes, term := a.sized()
	shape, start := a.shape(sizes), a.node.Head.Pos.Offset
	if shape == nil || slices.Contains(shape, ir.Dynamic) {
		term = grammar.MissingTerm(sizes[max(slices.Index(shape, ir.Dynamic), 0)].Pos.Offset)
	}
	element := a.lowerType(term)
	a.finish(" in vector type")
	switch kind := element.Kind(); {
	case !element.IsScalar() && kind != ir.TypePointer && kind != ir.TypeInstruction && !isIndex(element) && !isForeignFloat(element.Name()):
		a.FailAt(start, "failed to verify 'elementType': VectorElementTypeInterface instance")
	case slices.Contains(shape, 0):
		a.FailAt(start, "vector types must have positive constant sizes but got %s", joinShape(shape))
	}
	return a.Ctx.Type(ir.TypeSpec{Kind: ir.TypeVector, Elem: element, Shape: shape})
}

func joinShape(shape []int64) string {
	extents := make([]string, len(shape))
	for i, extent := range shape {
		extents[i] = strconv.FormatInt(extent, 10)
	}
	return strings.Join(extents, ", ")
}

func (a *parameters) tensorType() *ir.Type {
	if len(a.rest) > 1 {
		return a.otherBuiltinType() // with an encoding
	}
	sizes, term := a.sized()
	shape, element := a.shape(sizes), a.lowerType(term)
	a.finish(" in tensor type")
	if kind := element.Kind(); kind == ir.TypeNone || kind == ir.TypeFunction || kind == ir.TypeTensor {
		a.FailAt(term.Pos.Offset, "invalid tensor element type")
	}
	return a.Ctx.Type(ir.TypeSpec{Kind: ir.TypeTensor, Elem: element, Shape: shape})
}

// otherBuiltinType keeps a type that SPIR-V has no use for as its spelling, made regular.
func (a *parameters) otherBuiltinType() *ir.Type {
	var parts []string
	for a.more() {
		n := a.take()
		var factors []string
		for _, size := range n.Sizes {
			factors = append(factors, size.Value)
		}
		value := strings.TrimSuffix(a.spellForeign(a.lowerAttr(a.unsized(n)), n.Offset()), " : i64")
		parts = append(parts, strings.Join(append(factors, value), "x"))
	}
	a.finish(" in " + a.node.Head.Value + " type")
	return a.foreignType(a.node.Head.Value + "<" + strings.Join(parts, ", ") + ">")
}

// spellForeign spells a part of something foreign, which can have no aliases to keep it short.
func (p *Reader) spellForeign(part *ir.Attr, offset int) string {
	text := part.String()
	if strings.HasSuffix(text, "...") {
		p.FailAt(offset, "this is too long to be part of a type or an attribute of another dialect")
	}
	return text
}

func (p *Reader) lowerFunctionType(n *grammar.Function) *ir.Type {
	inputs := p.lowerTypeList(&n.Inputs)
	switch {
	case n.Result != nil:
		return p.Ctx.Function(inputs, []*ir.Type{p.lowerType(n.Result)})
	case n.Results == nil:
		p.FailBefore(p.TokenAfter(n.Inputs.Close), "expected '->' in function type")
	}
	return p.Ctx.Function(inputs, p.lowerTypeList(n.Results))
}

func (p *Reader) lowerTypeList(n *grammar.Members) []*ir.Type {
	types := make([]*ir.Type, len(n.Members))
	for i, member := range n.Members {
		types[i] = p.lowerType(&member.Value.Term)
		p.refuseSuffixes(member.Value.Suffixes)
		p.refuseNotes(member, inTuple)
	}
	p.Require(n.Close.Type != 0, "expected ')'")
	return types
}

// nameOf returns the text of an atom that is a word or a string.
func nameOf(text string) (name string, ok bool) {
	return lexer.Unquote(text), lexer.IsWord(text) || isString(text)
}

func isString(text string) bool { return len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' }
