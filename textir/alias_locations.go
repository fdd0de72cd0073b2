package textir

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
)

// locationOf returns the location that was written for something, or else where it was read.
func locationOf(m *ir.Module, written *ir.Attr, pos diag.Pos) *ir.Attr {
	switch {
	case written != nil:
		return written
	case m.Source == nil || m.Source.IsBinary():
		return m.Context.Location(ir.LocationUnknown, "")
	}
	at := m.Source.Position(pos)
	return m.Context.FileLocation(at.File, uint32(at.Line), uint32(at.Column))
}

// aliasPlace says where in the text an alias is defined.
type aliasPlace uint8

const (
	afterOps  aliasPlace = iota
	beforeOps            // where MLIR puts those that an argument uses
)

type locationAlias struct {
	location *ir.Attr
	name     string
	depth    int
	place    aliasPlace
}

// locationAliases are the #loc7 that stand for locations.
type locationAliases struct {
	ordered    []*locationAlias
	byLocation map[*ir.Attr]*locationAlias
}

func (a *locationAliases) name(location *ir.Attr) string {
	if alias := a.byLocation[location]; alias != nil {
		return alias.name
	}
	return ""
}

// findLocationAliases numbers locations as MLIR does: by depth, and then as they appear.
func findLocationAliases(m *ir.Module) locationAliases {
	a := locationAliases{byLocation: map[*ir.Attr]*locationAlias{}}
	a.visitOp(m, m.Root)
	slices.SortStableFunc(a.ordered, func(x, y *locationAlias) int { return cmp.Compare(x.depth, y.depth) })
	for i, alias := range a.ordered {
		if alias.name = "#loc"; i > 0 {
			alias.name += strconv.Itoa(i)
		}
	}
	return a
}

func (a *locationAliases) visitOp(m *ir.Module, op *ir.Op) {
	a.visit(locationOf(m, op.Loc(), op.Pos()), afterOps)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				a.visit(locationOf(m, arg.Loc(), arg.Pos()), beforeOps)
			}
			for inner := range block.Ops() {
				a.visitOp(m, inner)
			}
		}
	}
}

func (a *locationAliases) visit(location *ir.Attr, place aliasPlace) *locationAlias {
	alias := a.byLocation[location]
	if alias == nil {
		alias = &locationAlias{location: location}
		a.byLocation[location], a.ordered = alias, append(a.ordered, alias)
	} else if alias.place >= place {
		return alias
	}
	alias.place = place
	if location.LocationKind() != ir.LocationFile { // whose part is the end of a range
		for _, part := range location.Elems() {
			alias.depth = max(alias.depth, a.visit(part, place).depth+1)
		}
	}
	return alias
}

func (p *printer) locationDefinitions(place aliasPlace) {
	for _, alias := range p.locationAliases.ordered {
		if alias.place == place {
			p.text(alias.name + " = ")
			p.buf = p.locationSpeller.AppendLocation(p.buf, alias.location)
			p.endLine()
		}
	}
}
