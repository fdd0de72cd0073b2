package dialect

import (
	"errors"
	"fmt"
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
		return must(i32Attr.Allows(entry.Value), "must be an i32")
	case opdef.KeepNames, opdef.SpecRules, opdef.ForwardRefs, opdef.AfterTerminator:
		return must(entry.Value.Kind() == ir.AttrUnit, "takes no value")
	}
	if isPrefixedDecoration(entry.Name) {
		return ""
	}
	return "found unsupported '" + entry.Name + "' attribute on operation"
}

func isPrefixedDecoration(name string) bool {
	_, found := opdef.DecorationNamed(name)
	return found
}

// verifySignatureAttrs checks the attributes of a function's parameters and results.
func verifySignatureAttrs(op *ir.Op, _ *opdef.Scope) error {
	inputs := signature(op).Inputs()
	for i, dict := range op.Attr("arg_attrs").Elems() {
		for _, entry := range dict.Entries() {
			if err := checkParameterAttr(op, entry, inputs[i]); err != nil {
				return err
			}
		}
	}
	for _, dict := range op.Attr("res_attrs").Elems() {
		for _, entry := range dict.Entries() {
			switch {
			case !strings.Contains(entry.Name, "."):
				return errors.New("results may only have dialect attributes")
			case !strings.HasPrefix(entry.Name, "spirv."):
			case entry.Name != "spirv.interface_var_abi" || op.Opcode() != spec.OpGraphARM:
				return opdef.Faultf(op, "cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type")
			}
		}
	}
	return nil
}

func checkParameterAttr(function *ir.Op, entry ir.NamedAttr, t *ir.Type) error {
	problem := ""
	switch isABI := entry.Name == "spirv.interface_var_abi"; {
	case !strings.Contains(entry.Name, "."):
		return errors.New("arguments may only have dialect attributes")
	case isABI && !entry.Value.IsRecord("interface_var_abi"):
		problem = "must be a spirv::InterfaceVarABIAttr"
	case isABI && entry.Value.Get("storage_class") != nil && !t.IsScalar() && t.Name() != "index":
		problem = "attribute cannot specify storage class when attaching to a non-scalar value"
	case entry.Name == "spirv.decoration" && entry.Value.EnumKind() != spec.KindDecoration:
		problem = "must be a spirv::DecorationAttr"
	case entry.Name == opdef.Name && entry.Value.Kind() != ir.AttrString:
		problem = "must be a string"
	case isABI || entry.Name == opdef.Name || entry.Name == "spirv.decoration" || !strings.HasPrefix(entry.Name, "spirv.") || isPrefixedDecoration(entry.Name):
		return nil
	default:
		return opdef.Faultf(function, "found unsupported '%s' attribute on region argument", entry.Name)
	}
	return &opdef.Fault{Message: fmt.Sprintf("'%s' %s", entry.Name, problem)}
}
