package abbreviate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
)

// LocationOf returns the location that was written for something, or else where it was read.
func LocationOf(m *ir.Module, written *ir.Attr, pos diag.Pos) *ir.Attr {
	switch {
	case written != nil:
		return written
	case m.Source == nil || m.Source.IsBinary():
		return m.Context.Location(ir.LocationUnknown, "")
	}
	at := m.Source.Position(pos)
	return m.Context.FileLocation(at.File, uint32(at.Line), uint32(at.Column))
}

// Place says where in the text an alias is defined.
type Place uint8

const (
	AfterOps  Place = iota
	BeforeOps       // where MLIR puts those that an argument uses
)

type Location struct {
	Location *ir.Attr
	Name     string
	depth    int
	Place    Place
}

// Locations are the #loc7 that stand for locations.
type Locations struct {
	Ordered    []*Location
	byLocation map[*ir.Attr]*Location
}

func (a *Locations) Name(location *ir.Attr) string {
	if alias := a.byLocation[location]; alias != nil {
		return alias.Name
	}
	return ""
}

// FindLocations numbers locations as MLIR does: by depth, and then as they appear.
func FindLocations(m *ir.Module) Locations {
	a := Locations{byLocation: map[*ir.Attr]*Location{}}
	a.visitOp(m, m.Root)
	slices.SortStableFunc(a.Ordered, func(x, y *Location) int { return cmp.Compare(x.depth, y.depth) })
	for i, alias := range a.Ordered {
		if alias.Name = "#loc"; i > 0 {
			alias.Name += strconv.Itoa(i)
		}
	}
	return a
}

func (a *Locations) visitOp(m *ir.Module, op *ir.Op) {
	a.visit(LocationOf(m, op.Loc(), op.Pos()), AfterOps)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				a.visit(LocationOf(m, arg.Loc(), arg.Pos()), BeforeOps)
			}
			for inner := range block.Ops() {
				a.visitOp(m, inner)
			}
		}
	}
}

func (a *Locations) visit(location *ir.Attr, place Place) *Location {
	alias := a.byLocation[location]
	if alias == nil {
		alias = &Location{Location: location}
		a.byLocation[location], a.Ordered = alias, append(a.Ordered, alias)
	} else if alias.Place >= place {
		return alias
	}
	alias.Place = place
	if location.LocationKind() != ir.LocationFile { // whose part is the end of a range
		for _, part := range location.Elems() {
			alias.depth = max(alias.depth, a.visit(part, place).depth+1)
		}
	}
	return alias
}
