package program

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// verifySignatureAttrs checks the attributes of a function's parameters and results.
func verifySignatureAttrs(op *ir.Op, _ *opdef.Scope) error {
	inputs := opdef.Signature(op).Inputs()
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
	case isABI || entry.Name == opdef.Name || entry.Name == "spirv.decoration" || !strings.HasPrefix(entry.Name, "spirv.") || opdef.IsDecorationName(entry.Name):
		return nil
	default:
		return opdef.Faultf(function, "found unsupported '%s' attribute on region argument", entry.Name)
	}
	return &opdef.Fault{Message: fmt.Sprintf("'%s' %s", entry.Name, problem)}
}
