package portable

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spvir/spvir/internal/analysis/layout"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A typeVerdict is the verdict on a type and all its parts.
type typeVerdict struct {
	err   error
	parts int // how many its spelling has
}

func (c *checker) checkTypesOf(op *ir.Op) error {
	types := []*ir.Type{op.Attr("type").Type(), op.Attr("function_type").Type(), op.Attr("default_value").Type()}
	for _, result := range op.Results() {
		types = append(types, result.Type())
	}
	for _, t := range types {
		if t != nil && c.checkType(t).err != nil {
			return c.types[t].err
		}
	}
	return nil
}

func (c *checker) checkType(t *ir.Type) typeVerdict {
	verdict, known := c.types[t]
	if known {
		return verdict
	}
	verdict = typeVerdict{checkOwnType(t), 1}
	c.types[t] = verdict // for a struct that points to itself
	for part := range t.Parts() {
		inner := c.checkType(part)
		verdict.err, verdict.parts = cmp.Or(verdict.err, inner.err), min(verdict.parts+inner.parts, limit.PortableTypeParts+1)
	}
	if verdict.err == nil && verdict.parts > limit.PortableTypeParts {
		verdict.err = fmt.Errorf("without aliases, a type would be spelled with more than %d parts", limit.PortableTypeParts)
	}
	c.types[t] = verdict
	return verdict
}

// checkOwnType checks t itself, and none of its parts.
func checkOwnType(t *ir.Type) error {
	s := t.Spec()
	for symbol := range t.Symbols() {
		return lackedByMLIR("a type that depends on the specialization constant @%s", symbol)
	}
	if s.Kind == ir.TypeStruct {
		return checkStruct(t)
	}
	switch {
	case len(s.Decorations) > 0:
		return lackedByMLIR("the decoration %v on a type", s.Decorations[0].Kind)
	case s.Distinct != 0 || !mlirSpells(t):
		return lackedByMLIR("the type '%s'", t)
	case s.Kind == ir.TypePointer:
		return checkPointer(t)
	case s.Kind == ir.TypeImage:
		return cmp.Or(checkEnum(spec.KindDim, uint32(s.Image.Dim)), checkEnum(spec.KindImageFormat, uint32(s.Image.Format)))
	}
	return nil
}

func mlirSpells(t *ir.Type) bool {
	switch s := t.Spec(); s.Kind {
	case ir.TypeInt:
		return slices.Contains([]int{1, 8, 16, 32, 64}, s.Width)
	case ir.TypeFloat:
		return !s.Encoded || s.Encoding == spec.FPEncodingBFloat16KHR
	case ir.TypeVector:
		return s.Elem.IsScalar() && slices.Contains([]int64{2, 3, 4, 8, 16}, t.Len())
	case ir.TypeMatrix:
		return s.Elem.Len() <= 4
	case ir.TypeArray:
		return t.Len() <= math.MaxInt32
	case ir.TypePointer:
		return s.Elem.Kind() != ir.TypeNone && s.Elem.Kind() != ir.TypeFunction
	case ir.TypeImage:
		return !s.Image.HasAccess && s.Elem.Kind() != ir.TypeNone && s.Elem.Kind() != ir.TypeFunction
	case ir.TypeSampledImage:
		return s.Elem.Image().Dim != spec.DimBuffer && s.Elem.Image().Dim != spec.DimSubpassData
	case ir.TypeNone, ir.TypeInstruction:
		return false
	}
	return true
}

func checkPointer(t *ir.Type) error {
	if t.Stride() != 0 {
		return lackedByMLIR("the decoration ArrayStride on a pointer")
	}
	switch t.Storage() {
	case spec.StorageClassUniform, spec.StorageClassStorageBuffer, spec.StorageClassPushConstant, spec.StorageClassPhysicalStorageBuffer:
		if t.Elem().Kind() == ir.TypeStruct && !layout.IsBlock(t.Elem()) {
			return fmt.Errorf("MLIR 22 would add the decoration Block to the struct in '%s'", t)
		}
	}
	return checkEnum(spec.KindStorageClass, uint32(t.Storage()))
}

func checkStruct(t *ir.Type) error {
	for _, decoration := range t.Decorations() {
		if !mlirSerializes(decoration.Kind) || len(decoration.Args) > 0 {
			return lackedByMLIR("the decoration %v on a struct", decoration.Kind)
		}
	}
	if len(t.Members()) > math.MaxUint16-2 {
		return errors.New("MLIR 22 cannot split a long struct")
	}
	for _, member := range t.Members() {
		for _, decoration := range member.Decorations {
			if err := checkMemberDecoration(decoration); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkMemberDecoration allows any that MLIR knows, if it has at most a number.
func checkMemberDecoration(decoration ir.Decoration) error {
	enumerant := spec.KindDecoration.Lookup(uint32(decoration.Kind))
	for i, operand := range enumerant.Parameters {
		if i > 0 || len(decoration.Args) != 1 || decoration.Args[0].Kind() != ir.AttrInt || operand.Kind.Category() == spec.CategoryID {
			return lackedByMLIR("the decoration %v on a member", decoration.Kind)
		}
	}
	return checkEnum(spec.KindDecoration, enumerant.Value)
}
