package encode

import (
	"cmp"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An owner is what an id stands for; at most one field is set.
type owner struct {
	symbol *ir.Op
	value  *ir.Value
	block  *ir.Block
	typ    *ir.Type
}

// own notes what an id stands for, if origins are wanted.
func (e *encoder) own(id uint32, o owner) uint32 {
	if e.origins != nil {
		*entryAt(&e.owners, int(id)) = o
	}
	return id
}

// add writes an instruction that fits in one.
func (e *encoder) add(out *outWords, opcode spec.Opcode, operands []uint32) {
	out.add(opcode, operands)
	if e.origins != nil {
		out.positions = append(out.positions, e.at.Pos())
	}
}

// moveOrigin gives the latest instruction of a section a place that is no op's, if there is one.
func (e *encoder) moveOrigin(section outSection, pos diag.Pos) {
	if positions := e.sections[section].positions; len(positions) > 0 && pos != 0 {
		positions[len(positions)-1] = pos
	}
}

func (e *encoder) fillOrigins() {
	owners, source := e.owners, e.source
	e.origins.Source = source
	for i := range e.sections {
		e.origins.Positions = append(e.origins.Positions, e.sections[i].positions...)
	}
	e.origins.Name = func(id stream.ID) string {
		if uint64(id) >= uint64(len(owners)) {
			return ""
		}
		return owners[id].name(source)
	}
}

func (o owner) name(source *diag.Source) string {
	switch {
	case o.symbol != nil && o.symbol.SymbolName() != "":
		return string(spelling.AppendSymbol(nil, o.symbol.SymbolName()))
	case o.block != nil:
		return firstName("^", o.block.Name)
	case o.typ.IsIdentified() && o.typ.Name() != "":
		return firstName("", o.typ.Name())
	case o.typ != nil:
		return o.typ.String()
	case o.value == nil:
		return ""
	case source == nil || source.IsBinary():
		return firstName("%", o.value.Name())
	}
	// The reader keeps few names, so the text is asked.
	return cmp.Or(spelling.ValueNameAt(source.Text(), o.value.Pos().Offset()), firstName("%", o.value.Name()))
}

func firstName(sigil, names string) string {
	if name, _, _ := strings.Cut(names, "\x00"); name != "" {
		return sigil + name
	}
	return ""
}
