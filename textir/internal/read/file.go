// Package read builds ops, blocks and regions from text. An op follows the format of its row,
// the uniform syntax, the generic form, or one of the custom forms that custom.go lists.
package read

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/legacy"
	"github.com/spvir/spvir/textir/internal/phrase"
	"github.com/spvir/spvir/textir/internal/scan"
)

// Options are those of textir.ReadOptions that bear on parsing.
type Options struct {
	AllowUnregistered bool
	Sequential        bool
	Warnings          *diag.List
}

// Parse returns a builtin.module around the ops of the text.
func (o Options) Parse(source *diag.Source, start, end int) (*ir.Module, error) {
	m, err := o.parse(source, start, end, (*reader).topLevel)
	if err != nil {
		if old := legacy.Respell(source.Text()[:end], start); old != nil {
			return o.parseLegacy(source, old)
		}
	}
	return m, err
}

func (o Options) parse(source *diag.Source, start, end int, content func(*reader)) (*ir.Module, error) {
	r := newReader(phrase.NewBook(ir.NewContext(), scan.NewCursor(source, start, end), o.AllowUnregistered))
	if !o.Sequential && parallel.Workers((end-start)/stretchText) > 1 {
		r.divideFrom = start
	}
	m, err := r.file(source, content)
	if r.workers != nil && (err != nil || o.Warnings != nil && r.Warnings() != nil) {
		o.Sequential = true // only one goroutine can tell which fault is the first
		return o.parse(source, start, end, content)
	}
	if err == nil {
		o.warn(r.Warnings())
	}
	return m, err
}

func (o Options) warn(warnings diag.List) {
	if o.Warnings != nil {
		*o.Warnings = append(*o.Warnings, warnings...)
	}
}

// parseLegacy is [Options.Parse] for old text.
func (o Options) parseLegacy(source *diag.Source, old *legacy.Copy) (*ir.Module, error) {
	r := newReader(phrase.NewBook(ir.NewContext(), scan.NewCursor(diag.TextSource(source.Name(), old.Text), 0, len(old.Text)), o.AllowUnregistered))
	r.legacy = old
	m, err := r.file(source, (*reader).topLevel)
	if err != nil {
		old.Relocate(diag.ListOf(err), source)
		return nil, err
	}
	old.Relocate(r.Warnings(), source)
	o.warn(r.Warnings())
	for op := range m.Root.Walk() {
		legacy.ModernizeAttrs(r.Ctx, op)
	}
	return m, nil
}

// file reads content into a builtin.module.
func (r *reader) file(source *diag.Source, content func(*reader)) (*ir.Module, error) {
	top := r.builder.Create(ir.OpSpec{Info: ops.Info(opdef.OpBuiltinModule), Regions: []*ir.Region{{}}})
	r.builder.AtEnd(top.Region().AddBlock())
	r.scope.module.Body = top.Region()
	if err := scan.Catch(func() { content(r) }); err != nil {
		return nil, err
	}
	m := &ir.Module{Context: r.Ctx, Source: source, Root: top}
	m.SetMetadata(r.resources)
	return m, nil
}

func (r *reader) topLevel() {
	for {
		switch r.Peek() {
		case 0:
			r.FinishAliases()
			r.checkLabels()
			r.checkForwardUses()
			return
		case '!', '#':
			r.ReadAlias()
		default:
			if r.AtMetadata() {
				r.metadata()
			} else {
				r.statements()
			}
		}
	}
}
