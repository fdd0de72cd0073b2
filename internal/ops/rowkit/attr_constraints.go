package rowkit

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The classes of attribute that several families share.
var (
	AnyAttr    = &opdef.AttrConstraint{Summary: "any attribute"}
	StringAttr = &opdef.AttrConstraint{Summary: "string attribute", Kind: ir.AttrString}
	TypeAttr   = &opdef.AttrConstraint{Summary: "any type attribute", Kind: ir.AttrType}
	ArrayAttr  = &opdef.AttrConstraint{Summary: "array attribute", Kind: ir.AttrArray}
	I32Attr    = &opdef.AttrConstraint{Summary: "32-bit signless integer attribute", Kind: ir.AttrInt, Accepts: isI32Attr}
	SymbolAttr = &opdef.AttrConstraint{Summary: "flat symbol reference attribute", Kind: ir.AttrSymbol,
		Accepts: func(a *ir.Attr) bool { return len(a.Elems()) == 0 }}

	I32ArrayAttr    = ArrayOf("32-bit integer array attribute", isI32Attr)
	SymbolArrayAttr = ArrayOf("symbol ref array attribute", func(a *ir.Attr) bool { return a.Kind() == ir.AttrSymbol })

	ScopeAttr     = EnumAttr(spec.KindScope)
	SemanticsAttr = EnumAttr(spec.KindMemorySemantics)
)

func isI32Attr(a *ir.Attr) bool {
	return a.Kind() == ir.AttrInt && a.Type().Width() == 32 && a.Type().Sign() == ir.Signless
}

func EnumAttr(kind spec.Kind) *opdef.AttrConstraint {
	return &opdef.AttrConstraint{Summary: "valid SPIR-V " + kind.String(), Kind: ir.AttrEnum, Enum: kind}
}

func ArrayOf(summary string, accepts func(*ir.Attr) bool) *opdef.AttrConstraint {
	return &opdef.AttrConstraint{Summary: summary, Kind: ir.AttrArray, Accepts: func(a *ir.Attr) bool {
		for _, elem := range a.Elems() {
			if !accepts(elem) {
				return false
			}
		}
		return true
	}}
}

func RecordAttr(summary, mnemonic string) *opdef.AttrConstraint {
	return &opdef.AttrConstraint{Summary: summary, Kind: ir.AttrRecord,
		Accepts: func(a *ir.Attr) bool { return a.IsRecord(mnemonic) }}
}
