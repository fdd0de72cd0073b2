package verify

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// checkDialectAttrs checks the attributes of op whose names begin with "spirv.".
func checkDialectAttrs(op *ir.Op) error {
	for _, entry := range op.Attrs().Entries() {
		if strings.HasPrefix(entry.Name, "spirv.") {
			if problem := opAttrProblem(entry); problem != "" {
				return opdef.Faultf(op, "%s", problem)
			}
		}
	}
	return nil
}

func listsKnownSets(imports *ir.Attr) bool {
	for _, name := range imports.Elems() {
		if !opdef.IsNonSemanticSet(name.Text()) || spec.FindExtSet(name.Text()) == nil {
			return false
		}
	}
	return imports.Kind() == ir.AttrArray
}

func opAttrProblem(entry ir.NamedAttr) string {
	must := func(holds bool, what string) string {
		if holds {
			return ""
		}
		return "'" + entry.Name + "' " + what
	}
	switch entry.Name {
	case "spirv.entry_point_abi":
		return must(entry.Value.IsRecord("entry_point_abi"), "attribute must be an entry point ABI attribute")
	case "spirv.target_env":
		return must(entry.Value.IsRecord("target_env"), "must be a spirv::TargetEnvAttr")
	case opdef.Name, opdef.ImportName:
		return must(entry.Value.Kind() == ir.AttrString, "must be a string")
	case opdef.Imports:
		return must(listsKnownSets(entry.Value), "must list versions of known NonSemantic sets")
	case opdef.BeforeArgument:
		return must(entry.Value.Kind() == ir.AttrInt && entry.Value.Type() == entry.Value.Type().Context().I32(), "must be an i32")
	case opdef.KeepNames, opdef.SpecRules, opdef.ForwardRefs, opdef.ForwardPointer, opdef.AfterTerminator:
		return must(entry.Value.Kind() == ir.AttrUnit, "takes no value")
	}
	if opdef.IsDecorationName(entry.Name) {
		return ""
	}
	return "found unsupported '" + entry.Name + "' attribute on operation"
}
