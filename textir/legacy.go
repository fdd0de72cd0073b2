package textir

import (
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// The legacy files read the text of 2019 to 2022, when the dialect was called spv. Only a text
// that has failed to parse is looked at for that. Its types and attributes are respelled in a
// copy (legacy_text.go), which is read with the old forms of the ops (legacy_ops.go).

// A legacyText is such a copy, and knows where each part of it came from.
type legacyText struct {
	text  string
	base  int // the offset of the original in its source
	edits []edit
}

// An edit has put text in place of a span of the original.
type edit struct {
	original span
	start    int // in the copy
	text     string
}

// originalOffset maps an offset in the copy, or any offset if l is nil.
func (l *legacyText) originalOffset(offset int) int {
	if l == nil {
		return offset
	}
	next, _ := slices.BinarySearchFunc(l.edits, offset, func(e edit, offset int) int { return 2*(e.start-offset) - 1 })
	if next == 0 {
		return l.base + offset
	}
	e := &l.edits[next-1]
	if past := offset - e.start - len(e.text); past >= 0 {
		return l.base + e.original.end + past
	}
	return l.base + e.original.start
}

// parseLegacy is [ReadOptions.parse] for old text.
func (o ReadOptions) parseLegacy(source *diag.Source, old *legacyText) (*ir.Context, *ir.Op, error) {
	r := newReader(newPhrasebook(ir.NewContext(), diag.TextSource(source.Name(), old.text), 0, len(old.text), o.AllowUnregistered))
	r.legacy = old
	top, err := r.file()
	if err != nil {
		old.relocate(diag.ListOf(err), source)
		return nil, nil, err
	}
	for op := range top.Walk() {
		modernizeAttrs(r.ctx, op)
	}
	return r.ctx, top, nil
}

func (l *legacyText) relocate(diagnostics []*diag.Diagnostic, source *diag.Source) {
	for _, d := range diagnostics {
		d.Source, d.Pos = source, diag.At(l.originalOffset(d.Pos.Offset()))
		l.relocate(d.Notes, source)
	}
}

// modernizeAttrs mends what the old generic form says differently: an enum was an integer,
// and function_type was type.
func modernizeAttrs(ctx *ir.Context, op *ir.Op) {
	for _, field := range opdef.Of(op).Shape().Attrs {
		if old := op.Attr(field.Name); field.Attr.Kind == ir.AttrEnum && old.Kind() == ir.AttrInt {
			op.SetAttr(ctx, field.Name, ctx.EnumAttr(field.Attr.Enum, uint32(old.Bits())))
		}
	}
	if op.Has(ir.FunctionLike) && op.Attr("function_type") == nil {
		op.SetAttr(ctx, "function_type", op.Attr("type"))
		op.SetAttr(ctx, "type", nil)
	}
}
