// Package abbreviate picks the types, locations and file names that a text spells only once.
package abbreviate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/names"
	"github.com/spvir/spvir/textir/internal/scan"
)

// Types are the types that are spelled once, at the top of the text.
type Types struct {
	Names       map[*ir.Type]string
	Definitions []byte
}

func (a *Types) Name(t *ir.Type) string { return a.Names[t] }

// FindTypes picks the aliases of a module in the order in which it uses them.
// If they are not wanted, it makes sure that the types can be spelled out.
// The definitions are cut short soon after room bytes.
func FindTypes(m *ir.Module, wanted, compact bool, room int) (Types, error) {
	var plain ir.Speller
	needsAlias := func(t *ir.Type) bool {
		return wanted && (hasMemberNames(t) || compact && hasCompactAlias(&plain, t)) || isLong(&plain, t)
	}
	if !slices.ContainsFunc(m.Context.Types(), needsAlias) {
		return Types{}, nil
	}
	f := finder{wanted: wanted, compact: compact, uses: names.UseCounts{}}
	f.Names, f.speller.TypeAlias = map[*ir.Type]string{}, f.spellingSoFar
	private.Of(&f.speller).Limit = room
	for op := range m.Root.Walk() {
		if compact && op.Has(ir.ConstantLike) && op.Result() != nil && op.Result().IsUsed() {
			continue // it may be written at its uses
		}
		if f.visitOp(op); f.tooLong {
			return Types{}, m.Errorf(op, "without aliases, a type here is longer than the limit of %d characters", limit.TypeSpelling)
		}
	}
	// A cycle alone calls for no alias, whatever unused types the context holds.
	if !slices.ContainsFunc(m.Context.Types(), func(t *ir.Type) bool { return f.Names[t] != "" && needsAlias(t) }) {
		return Types{}, nil
	}
	return f.Types, nil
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

// An finder visits each type after its parts.
type finder struct {
	Types
	wanted, compact, tooLong bool
	speller                  ir.Speller
	states                   []visitState // by ID
	attrsSeen                []bool
	uses                     names.UseCounts // of the aliases' names
}

// at returns the entry for an ID. The table grows, since a context may gain types and attributes at any time.
func at[T any](table *[]T, id int) *T {
	if id >= len(*table) {
		*table = append(*table, make([]T, id+1-len(*table))...)
	}
	return &(*table)[id]
}

// spellingSoFar stands for a type inside a definition. A struct that is part of a cycle is
// defined later, and until then is known by its name.
func (f *finder) spellingSoFar(t *ir.Type) string {
	if f.wanted && *at(&f.states, t.ID()) == reentered {
		return string(f.speller.AppendReference(nil, t))
	}
	return f.Names[t]
}

func (f *finder) visitOp(op *ir.Op) {
	for i := 0; f.compact && i < op.NumOperands(); i++ {
		if v := op.Operand(i); v != nil && v.Op().Has(ir.ConstantLike) {
			f.visitAttr(v.Op().Attrs())
			f.visitType(v.Type())
		}
	}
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

func (f *finder) visitAttr(a *ir.Attr) {
	if a == nil || *at(&f.attrsSeen, a.ID()) {
		return
	}
	f.attrsSeen[a.ID()] = true
	if element := a.NumberType(); element != nil { // asking for its elements would make them
		f.visitType(element)
		return
	}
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

func (f *finder) visitParts(t *ir.Type) {
	for part := range t.Parts() {
		f.visitType(part)
	}
}

// visitType may enter a type a second time, if an identified struct lies in between.
func (f *finder) visitType(t *ir.Type) {
	switch state := at(&f.states, t.ID()); {
	case *state == visited || f.tooLong:
		return
	case *state != unvisited:
		*state = reentered
		return
	case t.IsIdentified():
		*state = open
	}
	f.visitParts(t)
	state := f.states[t.ID()]
	if state == visited {
		return
	}
	if !f.wanted {
		f.tooLong = f.tooLong || f.speller.IsLonger(t, limit.TypeSpelling)
	} else if state == reentered || hasMemberNames(t) || isLong(&f.speller, t) || f.compact && hasCompactAlias(&f.speller, t) {
		f.define(t)
	}
	f.states[t.ID()] = visited
}

func (f *finder) define(t *ir.Type) {
	stem := aliasStem(t)
	if f.compact {
		stem = f.compactStem(t)
	}
	name := stem
	for f.uses[name] > 0 {
		name = stem + "_" + strconv.Itoa(int(f.uses.Repeat(stem)))
	}
	f.uses.Repeat(name)
	start := len(f.Definitions)
	f.Definitions = f.speller.AppendDefinition(append(f.Definitions, "!"+name+" = "...), t)
	if f.compact && len(t.Members()) > 1 && len(f.Definitions)-start > compactLine {
		f.Definitions = append(f.Definitions[:start], breakMembers(f.Definitions[start:])...)
	}
	f.Definitions = append(f.Definitions, '\n')
	f.Names[t] = "!" + name
}

// aliasStem makes an identifier of a struct's name. A dot would make it that of a dialect's type.
func aliasStem(t *ir.Type) string {
	const longest = 60
	name := t.Name()
	words := strings.FieldsFunc(name[:min(len(name), longest)], func(r rune) bool {
		return r != '_' && (r > 'z' || !scan.IsAlphanumeric(byte(r)))
	})
	switch stem := strings.Join(words, "_"); {
	case t.Kind() != ir.TypeStruct:
		return "type"
	case stem == "":
		return "struct"
	case scan.IsDigit(stem[0]):
		return "_" + stem
	default:
		return stem
	}
}
