package read

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/host"
)

// A Span is the part of a text that spells an op.
type Span struct{ Start, End int }

// ParseHost is [Options.Parse] for the wanted modules of a text of any dialects. The ops around
// them are reduced to their names and targets. It also returns where each module stands.
func (o Options) ParseHost(source *diag.Source, start, end int, wanted func(name string) bool) (m *ir.Module, spans []Span, err error) {
	o.AllowUnregistered = true
	m, err = o.parse(source, start, end, func(r *reader) {
		outline := host.Find(r.Cursor, func(module *host.Op) bool { return wanted(module.ModuleName()) })
		for _, offset := range outline.Aliases {
			r.Seek(offset)
			r.ReadAlias()
		}
		spans = r.hosted(outline.Top.Inner, nil)
		r.FinishAliases()
		for _, offset := range outline.Metadata {
			r.Seek(offset)
			r.metadata()
		}
	})
	return m, spans, err
}

func (r *reader) hosted(ops []*host.Op, spans []Span) []Span {
	block := r.builder.Block
	for _, op := range ops {
		if op.Name == host.SPIRVModule {
			r.Seek(op.Start)
			r.statement()
			r.checkForwardUses()
			spans = append(spans, Span{op.Start, host.EndBefore(r.Text, op.Start, r.Offset())})
		} else {
			r.builder.AtEnd(r.shell(op).Region().AddBlock())
			spans = r.hosted(op.Inner, spans)
			r.builder.AtEnd(block)
		}
	}
	return spans
}

// shell creates what stands for an op around a module.
func (r *reader) shell(op *host.Op) *ir.Op {
	row := opdef.Lookup(op.Name)
	if op.Name != host.BuiltinModule && op.Name != host.GPUModule {
		row = opdef.Unregistered(op.Name)
		row.Traits |= ir.Isolated // so that a pipeline can name it
	}
	r.begin(row, op.Start)
	if op.Symbol != "" {
		r.set("sym_name", r.Ctx.StringAttr(op.Symbol))
	}
	if op.Target != 0 {
		r.Seek(op.Target)
		r.set(host.TargetAttr, r.ReadAttr(nil))
	}
	shell := r.create()
	shell.AddRegion(new(ir.Region))
	return shell
}
