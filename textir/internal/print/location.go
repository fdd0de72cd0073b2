package print

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/abbreviate"
)

func (p *printer) locationDefinitions(place abbreviate.Place) {
	for _, alias := range p.locationAliases.Ordered {
		if alias.Place == place {
			p.text(alias.Name + " = ")
			if short := p.files.Spelling(alias.Location); short != "" {
				p.text("loc(" + short + ")")
			} else {
				p.spelled(p.locationSpeller.AppendLocation(p.buf, alias.Location))
			}
			p.endLine()
		}
	}
}

// shownLocation returns the location to print after an op or an argument, or nil.
func (p *printer) shownLocation(written *ir.Attr, pos diag.Pos) *ir.Attr {
	switch {
	case p.DebugInfo:
		return abbreviate.LocationOf(p.module, written, pos)
	case p.keepNames:
		return written
	}
	return nil
}

// locationAlias returns what stands for a location, or "" if it is spelled out.
func (d *document) locationAlias(location *ir.Attr) string {
	if name := d.locationAliases.Name(location); name != "" {
		return name
	}
	return d.files.Spelling(location)
}
