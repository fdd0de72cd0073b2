package opdef

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A decorationRecord is MLIR's attribute for a decoration with two operands. Its mnemonic
// is the decoration's attribute name.
type decorationRecord struct {
	entries [2]string
	listed  bool // always in an array, even alone
}

func recordOf(kind spec.Decoration) (record decorationRecord, ok bool) {
	switch kind {
	case spec.DecorationLinkageAttributes:
		return decorationRecord{entries: [2]string{"linkage_name", "linkage_type"}}, true
	case spec.DecorationCacheControlLoadINTEL:
		return decorationRecord{entries: [2]string{"cache_level", "load_cache_control"}, listed: true}, true
	case spec.DecorationCacheControlStoreINTEL:
		return decorationRecord{entries: [2]string{"cache_level", "store_cache_control"}, listed: true}, true
	}
	return record, false
}

// writtenAsArray reports whether one use of a decoration has its operands in an array.
func writtenAsArray(kind spec.Decoration) bool {
	operands := DecorationOperands(kind)
	_, isRecord := recordOf(kind)
	return !isRecord && (len(operands) > 1 || len(operands) == 1 && operands[0].Quantifier != spec.One)
}

// readDecorations reads the value of one attribute, which may repeat its decoration.
func readDecorations(ctx *ir.Context, kind spec.Decoration, value *ir.Attr) ([]ir.Decoration, error) {
	uses, err := decorationUses(kind, value)
	if err != nil {
		return nil, err
	}
	decorations := make([]ir.Decoration, len(uses))
	for i, use := range uses {
		args, err := decorationArgs(ctx, kind, use)
		if err != nil {
			return nil, err
		}
		decorations[i] = ir.Decoration{Kind: kind, Args: args}
		if err := CheckDecoration(decorations[i]); err != nil {
			return nil, err
		}
		decorations[i].Args = withEnums(ctx, decorations[i])
	}
	return decorations, nil
}

func decorationUses(kind spec.Decoration, value *ir.Attr) ([]*ir.Attr, error) {
	elems := value.Elems()
	isList := value.Kind() == ir.AttrArray
	if record, _ := recordOf(kind); record.listed {
		if !isList || slices.ContainsFunc(elems, func(a *ir.Attr) bool { return !a.IsRecord(kind.AttrName()) }) {
			return nil, fmt.Errorf("expecting array attribute of %[1]v for %[1]v", kind)
		}
		if len(elems) == 0 {
			return nil, fmt.Errorf("expecting non-empty array attribute of %[1]v for %[1]v", kind)
		}
	}
	if isList && len(elems) > 0 && (!writtenAsArray(kind) || elems[0].Kind() == ir.AttrArray) {
		return elems, nil
	}
	return []*ir.Attr{value}, nil
}

func decorationArgs(ctx *ir.Context, kind spec.Decoration, use *ir.Attr) ([]*ir.Attr, error) {
	record, isRecord := recordOf(kind)
	switch {
	case len(DecorationOperands(kind)) == 0:
		if use.Kind() != ir.AttrUnit && use.EnumKind() != spec.KindDecoration {
			return nil, fmt.Errorf("expected unit attribute or decoration attribute for %v", kind)
		}
		return nil, nil
	case use.EnumKind() == spec.KindDecoration:
		return nil, nil
	case isRecord:
		return []*ir.Attr{use.Get(record.entries[0]), use.Get(record.entries[1])}, nil
	case kind == spec.DecorationBuiltIn:
		return builtInArgs(ctx, use)
	case writtenAsArray(kind) && use.Kind() == ir.AttrArray:
		return use.Elems(), nil
	}
	return []*ir.Attr{use}, nil
}

func builtInArgs(ctx *ir.Context, use *ir.Attr) ([]*ir.Attr, error) {
	if use.Kind() != ir.AttrString {
		return nil, fmt.Errorf("expected string attribute for %v", spec.DecorationBuiltIn)
	}
	builtIn := spec.KindBuiltIn.Find(use.Text())
	if builtIn == nil {
		var names []string
		for _, enumerant := range spec.KindBuiltIn.Enumerants() {
			names = append(names, enumerant.Name)
		}
		hint := suggest.Hint(use.Text(), slices.Values(names))
		return nil, fmt.Errorf("invalid %v decoration attribute %s%s", spec.DecorationBuiltIn, use.Text(), hint)
	}
	return []*ir.Attr{ctx.EnumAttr(spec.KindBuiltIn, builtIn.Value)}, nil
}

// withEnums returns the operands of d, with an enum for each that is given by its number.
func withEnums(ctx *ir.Context, d ir.Decoration) []*ir.Attr {
	args := d.Args
	for i, operand := range DecorationOperands(d.Kind) {
		if stream.IsEnum(operand.Kind) && args[i].Kind() != ir.AttrEnum {
			args = slices.Clone(args)
			args[i] = ctx.EnumAttr(operand.Kind, args[i].Enum())
		}
	}
	return args
}

// spellDecorations returns one attribute for each kind of decoration. Exact repeats say
// nothing, and are dropped.
func spellDecorations(ctx *ir.Context, decorations []ir.Decoration) []ir.NamedAttr {
	var entries []ir.NamedAttr
	var spelled []spec.Decoration
	for i, d := range decorations {
		if !slices.Contains(spelled, d.Kind) {
			spelled = append(spelled, d.Kind)
			entries = append(entries, ir.NamedAttr{Name: d.Kind.AttrName(), Value: spellUses(ctx, d.Kind, decorations[i:])})
		}
	}
	return entries
}

func spellUses(ctx *ir.Context, kind spec.Decoration, decorations []ir.Decoration) *ir.Attr {
	var uses []*ir.Attr
	seen := map[*ir.Attr]bool{}
	for _, d := range decorations {
		if d.Kind != kind {
			continue
		}
		if use := spellUse(ctx, d); !seen[use] {
			seen[use] = true
			uses = append(uses, use)
		}
	}
	if record, _ := recordOf(kind); len(uses) == 1 && !record.listed {
		return uses[0]
	}
	return ctx.ArrayAttr(uses...)
}

func spellUse(ctx *ir.Context, d ir.Decoration) *ir.Attr {
	args := withEnums(ctx, d)
	record, isRecord := recordOf(d.Kind)
	switch {
	case isRecord:
		return ctx.RecordAttr(d.Kind.AttrName(),
			ir.NamedAttr{Name: record.entries[0], Value: args[0]}, ir.NamedAttr{Name: record.entries[1], Value: args[1]})
	case writtenAsArray(d.Kind):
		return ctx.ArrayAttr(args...)
	case len(args) == 0:
		return ctx.UnitAttr()
	case d.Kind == spec.DecorationBuiltIn:
		return ctx.StringAttr(spec.BuiltIn(args[0].Enum()).String())
	}
	return args[0]
}
