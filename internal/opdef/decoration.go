package opdef

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

const (
	// ParameterDecoration is MLIR's attribute for the one decoration of a function's parameter.
	ParameterDecoration = "spirv.decoration"

	decorationPrefix = "spirv."
)

// DecorationNamed returns the decoration that an attribute's name, with or without
// "spirv.", stands for.
func DecorationNamed(name string) (spec.Decoration, bool) {
	if kind, found := spec.DecorationByAttrName(strings.TrimPrefix(name, decorationPrefix)); found || !strings.ContainsFunc(name, unicode.IsUpper) {
		return kind, found
	}
	// MLIR puts a name in camel case before it looks, so {Constant} and {nonWritable} do too.
	words := strings.Split(name, "_")
	for i, word := range words {
		if word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	if enumerant := spec.KindDecoration.Find(strings.Join(words, "")); enumerant != nil {
		return spec.Decoration(enumerant.Value), true
	}
	return 0, false
}

// Decorations returns the decorations among an op's attributes, with an enum attribute for
// each enum operand. Malformed ones are left out, and the error is about the first.
func Decorations(ctx *ir.Context, op *ir.Op) ([]ir.Decoration, error) {
	return decorationsIn(ctx, Of(op), op.Attrs())
}

// DecorationsIn is [Decorations] for the dictionary, which may be nil, of a function's
// parameter, a phi or a label.
func DecorationsIn(ctx *ir.Context, dict *ir.Attr) ([]ir.Decoration, error) {
	return decorationsIn(ctx, nil, dict)
}

func decorationsIn(ctx *ir.Context, row *Row, dict *ir.Attr) (found []ir.Decoration, first error) {
	for _, entry := range dict.Entries() {
		if row.hasOtherUseFor(entry.Name) {
			continue
		}
		kind, isDecoration := DecorationNamed(entry.Name)
		if entry.Name == ParameterDecoration && entry.Value.EnumKind() == spec.KindDecoration {
			kind, isDecoration = spec.Decoration(entry.Value.Enum()), true
		}
		if isDecoration {
			more, err := readDecorations(ctx, kind, entry.Value)
			found, first = append(found, more...), cmp.Or(first, err)
		}
	}
	return found, first
}

// StrayAttribute returns the name of an attribute in dict that is no decoration, no field of
// row, which may be nil, and of no dialect. It returns "" if there is none.
func StrayAttribute(row *Row, dict *ir.Attr) string {
	for _, entry := range dict.Entries() {
		if row.attrField(entry.Name) != nil || strings.Contains(entry.Name, ".") {
			continue
		}
		if _, isDecoration := DecorationNamed(entry.Name); !isDecoration {
			return entry.Name
		}
	}
	return ""
}

func (r *Row) attrField(name string) *Field {
	if r == nil {
		return nil
	}
	if field := r.Field(name); field != nil && field.Attr != nil {
		return field
	}
	return nil
}

// hasOtherUseFor reports whether a name is that of an attribute field that is no decoration.
// Only variables and functions, which are symbols, have decorations as fields.
func (r *Row) hasOtherUseFor(name string) bool {
	return r.attrField(name) != nil && r.Traits&(ir.InModule|ir.FunctionLike) == 0
}

// Decorate is the reverse of [Decorations]: it returns dict, which may be nil, with the
// decorations added as attributes of an op of the given row. The row is nil for a phi or a
// label. The operands must pass [CheckDecoration]; an enum may be given as an integer.
func Decorate(ctx *ir.Context, row *Row, dict *ir.Attr, decorations []ir.Decoration) *ir.Attr {
	if len(decorations) == 0 {
		return dict
	}
	entries := spellDecorations(ctx, decorations)
	for i, entry := range entries {
		if field := row.attrField(entry.Name); field != nil && (row.hasOtherUseFor(entry.Name) || !field.Attr.Allows(entry.Value)) {
			entries[i].Name = decorationPrefix + entry.Name
		}
	}
	return ctx.DictAttr(append(entries, dict.Entries()...)...)
}

// Undecorate returns the attributes of an op without a kind of decoration.
func Undecorate(ctx *ir.Context, op *ir.Op, kind spec.Decoration) *ir.Attr {
	return ctx.DictAttr(slices.DeleteFunc(slices.Clone(op.Attrs().Entries()), func(entry ir.NamedAttr) bool {
		named, isDecoration := DecorationNamed(entry.Name)
		return isDecoration && named == kind && !Of(op).hasOtherUseFor(entry.Name)
	})...)
}

// DecorateParameter returns the element of arg_attrs for a parameter with the decorations.
func DecorateParameter(ctx *ir.Context, decorations []ir.Decoration) *ir.Attr {
	entries := spellDecorations(ctx, decorations)
	if len(entries) == 1 && mlirAllowsOnParameter(decorations[0].Kind) {
		return ctx.DictAttr(ir.NamedAttr{Name: ParameterDecoration, Value: ctx.EnumAttr(spec.KindDecoration, uint32(decorations[0].Kind))})
	}
	for i := range entries {
		entries[i].Name = decorationPrefix + entries[i].Name
	}
	return ctx.DictAttr(entries...)
}

func mlirAllowsOnParameter(kind spec.Decoration) bool {
	return slices.Contains([]spec.Decoration{spec.DecorationAliased, spec.DecorationAliasedPointer, spec.DecorationRestrict,
		spec.DecorationRestrictPointer, spec.DecorationRelaxedPrecision}, kind)
}

// DecorationOperands returns the operands that the grammar gives a decoration.
func DecorationOperands(kind spec.Decoration) []spec.Operand {
	if enumerant := spec.KindDecoration.Lookup(uint32(kind)); enumerant != nil {
		return enumerant.Parameters
	}
	return nil
}

// CheckDecoration checks the number and the kinds of a decoration's operands.
func CheckDecoration(d ir.Decoration) error {
	if !spec.KindDecoration.Known(uint32(d.Kind)) {
		return fmt.Errorf("unhandled decoration %v", d.Kind)
	}
	var cursor stream.Cursor
	cursor.Reset(DecorationOperands(d.Kind))
	for i, arg := range d.Args {
		kind := cursor.Next()
		if kind == spec.KindNone {
			return fmt.Errorf("decoration %v takes %d operand(s), but has %d", d.Kind, i, len(d.Args))
		}
		if !FitsOperand(kind, arg) {
			return fmt.Errorf("expected %s attribute for %v", DescribeOperand(kind), d.Kind)
		}
	}
	if missing := cursor.Missing(); missing != nil {
		return fmt.Errorf("expected %s attribute for %v", DescribeOperand(missing.Kind), d.Kind)
	}
	return nil
}

func IsDecorationName(name string) bool {
	_, found := DecorationNamed(name)
	return found
}
