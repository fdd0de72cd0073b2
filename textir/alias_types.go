package textir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
)

// typeAliases are the types that are spelled once, at the top of the text.
type typeAliases struct {
	names       map[*ir.Type]string
	definitions []byte
}

func (a *typeAliases) name(t *ir.Type) string { return a.names[t] }

// findTypeAliases picks the aliases of a module in the order in which it uses them.
// If they are not wanted, it makes sure that the types can be spelled out.
func findTypeAliases(m *ir.Module, wanted bool) (typeAliases, error) {
	var plain ir.Speller
	needsAlias := func(t *ir.Type) bool { return wanted && hasMemberNames(t) || isLong(&plain, t) }
	if !slices.ContainsFunc(m.Context.Types(), needsAlias) {
		return typeAliases{}, nil
	}
	types, attrs := m.Context.Counts()
	f := aliasFinder{wanted: wanted, states: make([]visitState, types), attrsSeen: make([]bool, attrs), uses: useCounts{}}
	f.names, f.speller.TypeAlias = map[*ir.Type]string{}, f.spellingSoFar
	for op := range m.Root.Walk() {
		if f.visitOp(op); f.tooLong {
			return typeAliases{}, m.Errorf(op, "without aliases, a type here is longer than the limit of %d characters", limit.TypeSpelling)
		}
	}
	// A cycle alone calls for no alias, whatever unused types the context holds.
	if !slices.ContainsFunc(m.Context.Types(), func(t *ir.Type) bool { return f.names[t] != "" && needsAlias(t) }) {
		return typeAliases{}, nil
	}
	return f.typeAliases, nil
}

func hasMemberNames(t *ir.Type) bool {
	return slices.ContainsFunc(t.Members(), func(m ir.Member) bool { return m.Name != "" })
}

func isLong(speller *ir.Speller, t *ir.Type) bool {
	return !t.IsScalar() && speller.IsLonger(t, limit.AliasSpelling)
}

type visitState uint8

const (
	unvisited visitState = iota
	open                 // an identified struct whose members are being visited
	reentered            // the same, and one of them leads back to it
	visited
)

// An aliasFinder visits each type after its parts.
type aliasFinder struct {
	typeAliases
	wanted, tooLong bool
	speller         ir.Speller
	states          []visitState // by ID
	attrsSeen       []bool
	uses            useCounts // of the aliases' names
}

// spellingSoFar stands for a type inside a definition. A struct that is part of a cycle is
// defined later, and until then is known by its name.
func (f *aliasFinder) spellingSoFar(t *ir.Type) string {
	if f.wanted && f.states[t.ID()] == reentered {
		return string(f.speller.AppendReference(nil, t))
	}
	return f.names[t]
}

func (f *aliasFinder) visitOp(op *ir.Op) {
	f.visitAttr(op.Attrs())
	for _, result := range op.Results() {
		f.visitType(result.Type())
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				f.visitType(arg.Type())
			}
		}
	}
}

func (f *aliasFinder) visitAttr(a *ir.Attr) {
	if a == nil || f.attrsSeen[a.ID()] {
		return
	}
	f.attrsSeen[a.ID()] = true
	if t := a.Type(); t.Kind() == ir.TypeFunction { // a signature spells only the parts
		f.visitParts(t)
	} else if t != nil {
		f.visitType(t)
	}
	for _, elem := range a.Elems() {
		f.visitAttr(elem)
	}
	for _, entry := range a.Entries() {
		f.visitAttr(entry.Value)
	}
}

func (f *aliasFinder) visitParts(t *ir.Type) {
	for part := range t.Parts() {
		f.visitType(part)
	}
}

// visitType may enter a type a second time, if an identified struct lies in between.
func (f *aliasFinder) visitType(t *ir.Type) {
	state := &f.states[t.ID()]
	switch {
	case *state == visited || f.tooLong:
		return
	case *state != unvisited:
		*state = reentered
		return
	case t.IsIdentified():
		*state = open
	}
	f.visitParts(t)
	if *state == visited {
		return
	}
	if !f.wanted {
		f.tooLong = f.tooLong || f.speller.IsLonger(t, limit.TypeSpelling)
	} else if *state == reentered || hasMemberNames(t) || isLong(&f.speller, t) {
		f.define(t)
	}
	*state = visited
}

func (f *aliasFinder) define(t *ir.Type) {
	stem := aliasStem(t)
	name := stem
	for f.uses[name] > 0 {
		name = stem + "_" + strconv.Itoa(int(f.uses.repeat(stem)))
	}
	f.uses.repeat(name)
	f.definitions = append(f.definitions, "!"+name+" = "...)
	f.definitions = append(f.speller.AppendDefinition(f.definitions, t), '\n')
	f.names[t] = "!" + name
}

// aliasStem makes an identifier of a struct's name. A dot would make it that of a dialect's type.
func aliasStem(t *ir.Type) string {
	const longest = 60
	name := t.Name()
	words := strings.FieldsFunc(name[:min(len(name), longest)], func(r rune) bool {
		return r != '_' && (r > 'z' || !isAlphanumeric(byte(r)))
	})
	switch stem := strings.Join(words, "_"); {
	case t.Kind() != ir.TypeStruct:
		return "type"
	case stem == "":
		return "struct"
	case isDigit(stem[0]):
		return "_" + stem
	default:
		return stem
	}
}
