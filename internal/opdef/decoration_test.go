package opdef_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
	_ "github.com/spvir/spvir/internal/ops" // defines the rows
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func decoration(kind spec.Decoration, args ...*ir.Attr) ir.Decoration {
	return ir.Decoration{Kind: kind, Args: args}
}

func TestDecorationsBothWays(t *testing.T) {
	ctx := ir.NewContext()
	n, text := ctx.I32Attr, ctx.StringAttr
	for _, c := range []struct {
		op, want    string
		decorations []ir.Decoration
	}{
		{"spirv.FAdd", "{no_contraction}", []ir.Decoration{decoration(spec.DecorationNoContraction)}},
		{"spirv.Load", "{spirv.alignment = 4 : i32}", []ir.Decoration{decoration(spec.DecorationAlignment, n(4))}},
		{"spirv.GlobalVariable", `{built_in = "PointSize", location = 3 : i32}`, []ir.Decoration{
			decoration(spec.DecorationBuiltIn, ctx.EnumAttr(spec.KindBuiltIn, 1)), decoration(spec.DecorationLocation, n(3))}},
		{"spirv.GlobalVariable", "{spirv.binding = [1 : i32, 2 : i32]}", []ir.Decoration{
			decoration(spec.DecorationBinding, n(1)), decoration(spec.DecorationBinding, n(2))}},
		{"spirv.FAdd", `{merge_intel = ["a", "b"]}`, []ir.Decoration{decoration(spec.DecorationMergeALTERA, text("a"), text("b"))}},
		{"spirv.FAdd", "{bank_bits_intel = [[5 : i32], [6 : i32, 7 : i32]]}", []ir.Decoration{
			decoration(spec.DecorationBankBitsALTERA, n(5)), decoration(spec.DecorationBankBitsALTERA, n(6), n(7))}},
	} {
		row := opdef.Lookup(c.op)
		dict := opdef.Decorate(ctx, row, nil, c.decorations)
		if dict.String() != c.want {
			t.Errorf("%s: wrote %s, want %s", c.op, dict, c.want)
		}
		got, err := opdef.Decorations(ctx, new(ir.Builder).Simple(row.Info(), nil, dict))
		if err != nil || !reflect.DeepEqual(got, c.decorations) {
			t.Errorf("%s %s: read %v, %v", c.op, dict, got, err)
		}
	}
}

func TestParameterDecorations(t *testing.T) {
	ctx := ir.NewContext()
	restrict, volatile := decoration(spec.DecorationRestrict), decoration(spec.DecorationVolatile)
	for want, decorations := range map[string][]ir.Decoration{
		"{spirv.decoration = #spirv.decoration<Restrict>}": {restrict},
		"{spirv.volatile}":                 {volatile},
		"{spirv.restrict, spirv.volatile}": {restrict, volatile},
	} {
		dict := opdef.DecorateParameter(ctx, decorations)
		got, err := opdef.DecorationsIn(ctx, dict)
		if dict.String() != want || err != nil || !reflect.DeepEqual(got, decorations) {
			t.Errorf("wrote %s, want %s; read %v, %v", dict, want, got, err)
		}
	}
}

func TestMalformedDecorations(t *testing.T) {
	ctx := ir.NewContext()
	for want, entry := range map[string]ir.NamedAttr{
		"expected unit attribute":                      {Name: "flat", Value: ctx.I32Attr(1)},
		"expected integer attribute for Location":      {Name: "location", Value: ctx.UnitAttr()},
		"expected integer attribute for Binding":       {Name: "binding", Value: ctx.NumberAttr(ctx.Int(64, ir.Signless), 1<<32)},
		"invalid BuiltIn decoration attribute Nowhere": {Name: "built_in", Value: ctx.StringAttr("Nowhere")},
		"expected string attribute for MergeINTEL":     {Name: "merge_intel", Value: ctx.ArrayAttr(ctx.StringAttr("a"))},
		"takes 2 operand(s), but has 3": {Name: "merge_intel",
			Value: ctx.ArrayAttr(ctx.StringAttr("a"), ctx.StringAttr("b"), ctx.StringAttr("c"))},
	} {
		if got, err := opdef.DecorationsIn(ctx, ctx.DictAttr(entry)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s = %s: got %v, %v; want %q", entry.Name, entry.Value, got, err, want)
		}
	}
}
