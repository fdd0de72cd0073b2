package print

import (
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/scan"
)

// metadata prints the resources, and opens a section or a group wherever it changes.
func (p *printer) metadata(resources []ir.Resource) {
	if len(resources) == 0 {
		return
	}
	p.text("\n" + scan.MetadataStart)
	var open []string
	for i, entry := range resources {
		path, shared := []string{entry.Section, entry.Group, entry.Key}, 0
		for shared < len(open) && open[shared] == path[shared] {
			shared++
		}
		if p.closeGroups(len(open), shared); i > 0 {
			p.char(',')
		}
		for depth := shared; depth < len(path); depth++ {
			p.endLine()
			p.indent(depth + 1)
			p.buf = append(spelling.AppendName(p.buf, path[depth]), ": "...)
			if depth < len(path)-1 {
				p.char('{')
			}
		}
		p.attr(entry.Value)
		open = path[:2]
	}
	p.closeGroups(len(open), 0)
	p.text("\n" + scan.MetadataEnd + "\n")
}

func (p *printer) closeGroups(depth, to int) {
	for ; depth > to; depth-- {
		p.endLine()
		p.indent(depth)
		p.char('}')
	}
}
