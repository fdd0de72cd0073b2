package image

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// imageUse says how an op reaches texels, and so which image operands it may have.
type imageUse uint8

const (
	useImplicitLod imageUse = iota
	useExplicitLod
	useGather // takes Bias and Lod by SPV_AMD_texture_gather_bias_lod
	useDrefGather
	useTexels // by integer coordinates, with no sampler
)

const (
	levelOperands  = spec.ImageOperandsLod | spec.ImageOperandsGrad
	operandsInMLIR = spec.ImageOperandsBias | levelOperands
)

func imageOperandsOf(op *ir.Op) spec.ImageOperands {
	return spec.ImageOperands(op.Attr("image_operands").Enum())
}

var hasLodOrGrad = Claims("either Lod or Grad image operands must be present",
	func(op *ir.Op) bool { return imageOperandsOf(op)&levelOperands != 0 })

// imageArguments steps through the values that follow an op's image operands.
type imageArguments struct {
	op   *ir.Op
	use  imageUse
	next int
}

// imageOperandsRule checks the arguments, which begin at operand first, against the mask.
func imageOperandsRule(use imageUse, first int) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		mask := imageOperandsOf(op)
		if op.NumOperands() > first && op.Attr("image_operands") == nil {
			return opdef.Faultf(op, "the Image Operands should encode what operands follow, as per Image Operands")
		}
		if mask&levelOperands == levelOperands {
			return opdef.Faultf(op, "it is invalid to set both the Lod and Grad bits")
		}
		arguments := imageArguments{op, use, first}
		for ; mask != 0; mask &= mask - 1 {
			if problem := arguments.take(mask & -mask); problem != "" {
				return opdef.Faultf(op, "%s", problem)
			}
		}
		if arguments.next < op.NumOperands() {
			return opdef.Faultf(op, "too many image operand arguments have been provided")
		}
		return nil
	}
}

// take moves past the arguments of one image operand, and says what is wrong with them.
func (a *imageArguments) take(operand spec.ImageOperands) (problem string) {
	if problem := a.use.forbids(operand); problem != "" {
		return problem
	}
	enumerant := spec.KindImageOperands.Lookup(uint32(operand))
	if enumerant == nil || len(enumerant.Parameters) == 0 {
		return ""
	}
	first := a.next
	switch a.next += len(enumerant.Parameters); {
	case a.next <= a.op.NumOperands():
	case operand == spec.ImageOperandsGrad:
		return "Grad operand requires 2 arguments (scalars or vectors)"
	default:
		return enumerant.Name + " operand requires 1 argument"
	}
	argument := a.op.Operand(first).Type()
	if operand == spec.ImageOperandsGrad {
		return a.checkGrad(argument, a.op.Operand(first+1).Type())
	}
	return cmp.Or(a.use.mistypes(operand, argument), misfits(imageTypeOf(a.op).Image(), operand, argument))
}

func (use imageUse) forbids(operand spec.ImageOperands) (problem string) {
	switch {
	case operand == spec.ImageOperandsBias && use != useImplicitLod && use != useGather:
		return "Bias is only valid with implicit-lod instructions"
	case operand == spec.ImageOperandsLod && (use == useImplicitLod || use == useDrefGather):
		return "Lod is only valid with explicit-lod and fetch instructions"
	case operand == spec.ImageOperandsGrad && use != useExplicitLod:
		return "Grad is only valid with explicit-lod instructions"
	}
	return ""
}

func (use imageUse) mistypes(operand spec.ImageOperands, t *ir.Type) (problem string) {
	switch operand {
	case spec.ImageOperandsBias, spec.ImageOperandsMinLod:
		if !t.IsFloat() {
			return operand.String() + " must be a floating-point type scalar"
		}
	case spec.ImageOperandsLod:
		if use == useTexels && !t.IsInt() {
			return "for fetch operations, Lod must be an integer type scalar"
		} else if use != useTexels && !t.IsFloat() {
			return "for sampling operations, Lod must be a floating-point type scalar"
		}
	case spec.ImageOperandsConstOffset, spec.ImageOperandsOffset:
		if !t.Scalar().IsInt() {
			return operand.String() + " must be a scalar or vector of integer type"
		}
	case spec.ImageOperandsConstOffsets:
		if t.Kind() != ir.TypeArray || !t.Elem().Scalar().IsInt() {
			return "ConstOffsets must be an array of vectors of integer type"
		}
	case spec.ImageOperandsSample, spec.ImageOperandsMakeTexelAvailable, spec.ImageOperandsMakeTexelVisible:
		if !t.IsInt() {
			return operand.String() + " must be an integer type scalar"
		}
	}
	return ""
}

func hasLevels(dim spec.Dim) bool { return dim <= spec.DimCube }

func misfits(image ir.Image, operand spec.ImageOperands, argument *ir.Type) (problem string) {
	const only = " must only be used with an image type that has a "
	const offsets = spec.ImageOperandsOffset | spec.ImageOperandsConstOffset
	switch {
	case operand&operandsInMLIR != 0 && !hasLevels(image.Dim):
		return operand.String() + only + "dim operand of 1D, 2D, 3D, or Cube"
	case operand&operandsInMLIR != 0 && image.Multisampled != 0:
		return operand.String() + only + "MS operand of 0"
	case operand == spec.ImageOperandsSample && image.Multisampled == 0:
		return operand.String() + only + "MS operand of 1"
	case operand&offsets != 0 && argument.Len() != coordinateCount(image.Dim):
		return operand.String() + " must have a component for each dimension of the image"
	}
	return ""
}

const sayGradLength = "number of components of each Grad argument must equal the number of components in coordinate, " +
	"minus the array layer component, if present"

func (a *imageArguments) checkGrad(dx, dy *ir.Type) (problem string) {
	vectors := IsVector(dx) && IsVector(dy)
	// A coordinate may have unused components, so the image's own count is right too.
	length, needed := dx.Len(), coordinateCount(imageTypeOf(a.op).Image().Dim)
	switch {
	case !vectors && !(dx.IsFloat() && dy.IsFloat()):
		return "Grad arguments must be a scalar or vector of floating-point type"
	case length != dy.Len() || length != needed && length != givenCoordinates(a.op):
		return sayGradLength
	case !dx.Scalar().IsFloat() || !dy.Scalar().IsFloat():
		return "Grad arguments must be a vector of floating-point type"
	}
	return ""
}

// coordinateCount returns how many numbers pick a texel in one layer of an image.
func coordinateCount(dim spec.Dim) int64 {
	switch dim {
	case spec.Dim1D, spec.DimBuffer:
		return 1
	case spec.Dim3D, spec.DimCube:
		return 3
	}
	return 2
}

func givenCoordinates(op *ir.Op) int64 {
	return op.Operand(1).Type().Len() - int64(imageTypeOf(op).Image().Arrayed)
}

func portableImageOperands(use imageUse, first int) opdef.Rule {
	return func(op *ir.Op, _ *opdef.Scope) error {
		mask := imageOperandsOf(op)
		for rest := mask; rest != 0; rest &= rest - 1 {
			operand := rest & -rest
			enumerant := spec.KindImageOperands.Lookup(uint32(operand))
			if enumerant != nil && len(enumerant.Parameters) > 0 && (operand&operandsInMLIR == 0 || use > useExplicitLod) {
				return fmt.Errorf("has the image operand %s", operand)
			}
		}
		if mask&spec.ImageOperandsGrad != 0 && op.Operand(first).Type().Len() != givenCoordinates(op) {
			return errors.New(sayGradLength)
		}
		return nil
	}
}
