package textir

import (
	"bytes"
	"io"
	"sort"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/read"
)

// A Host is a text of any dialects, of which only the spirv.module ops have been read.
type Host struct {
	// Module holds them, each inside the ops that stand around it. Those have nothing else
	// but their spirv.target_env, and a module's name.
	Module *ir.Module

	start, end int
	spans      []read.Span
}

// ReadHost parses and verifies each spirv.module between two offsets of a source's text, at any
// depth, with the aliases that it uses. If name is not empty, it takes only the modules that
// [Host.Modules] would call so.
func (o ReadOptions) ReadHost(source *diag.Source, start, end int, name string) (*Host, error) {
	if err := checkLength(source, end); err != nil {
		return nil, err
	}
	m, spans, err := o.parser().ParseHost(source, start, end, func(found string) bool { return name == "" || found == name })
	if err == nil {
		err = o.finish(m, start, o.canBeRoot)
	}
	if err != nil {
		return nil, err
	}
	return &Host{Module: m, start: start, end: end, spans: spans}, nil
}

// Modules returns a view of each spirv.module, and its name. One without a symbol is called
// after the nearest module around it that has one, or else "".
func (h *Host) Modules() (modules []*ir.Module, names []string) {
	var visit func(op *ir.Op, name string)
	visit = func(op *ir.Op, name string) {
		if op.SymbolName() != "" {
			name = op.SymbolName()
		}
		if op.Opcode() == opdef.OpModule {
			modules, names = append(modules, &ir.Module{Context: h.Module.Context, Source: h.Module.Source, Root: op}), append(names, name)
			return
		}
		for inner := range op.Body().Ops() {
			visit(inner, name)
		}
	}
	visit(h.Module.Root, "")
	return modules, names
}

// PrintHost writes the text of a host as it was read, but for each module, which is printed
// anew and without aliases. One that has been made since goes where its position is.
func (o PrintOptions) PrintHost(w io.Writer, h *Host) error {
	o.LocalScope = true
	text, placed := h.Module.Source.Text(), make([][]*ir.Module, len(h.spans)+1)
	modules, _ := h.Modules()
	for _, m := range modules {
		i := sort.Search(len(h.spans), func(i int) bool { return h.spans[i].End > m.Root.Pos().Offset() })
		placed[i] = append(placed[i], m)
	}
	at := h.start
	for i, span := range append(h.spans[:len(h.spans):len(h.spans)], read.Span{Start: h.end, End: h.end}) {
		var printed bytes.Buffer
		for _, m := range placed[i] {
			if err := o.Print(&printed, m); err != nil {
				return err
			}
		}
		before := text[at:span.Start]
		lines := strings.ReplaceAll(strings.TrimSuffix(printed.String(), "\n"), "\n", lineBreakLike(before))
		if _, err := io.WriteString(w, before+lines); err != nil {
			return err
		}
		at = span.End
	}
	return nil
}

// lineBreakLike returns the last line break of text, with the indentation after it.
func lineBreakLike(text string) string {
	const deepest = 1 << 8 // it is repeated on every line
	start := strings.LastIndexByte(text, '\n') + 1
	line := text[start:]
	indent := line[:min(len(line)-len(strings.TrimLeft(line, " \t")), deepest)]
	if strings.HasSuffix(text[:start], "\r\n") {
		return "\r\n" + indent
	}
	return "\n" + indent
}
