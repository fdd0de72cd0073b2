package image

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// An action is what an instruction does with texels.
type action uint16

const (
	implicit action = 1 << iota // samples at the level of detail that derivatives give
	explicit
	gathers
	fetches
	reads
	writes
	compares
	projects
	sparse

	samples = implicit | explicit | gathers
)

var accesses = []struct {
	plain, sparse spec.Opcode
	does          action
}{
	{spec.OpImageSampleImplicitLod, spec.OpImageSparseSampleImplicitLod, implicit},
	{spec.OpImageSampleExplicitLod, spec.OpImageSparseSampleExplicitLod, explicit},
	{spec.OpImageSampleDrefImplicitLod, spec.OpImageSparseSampleDrefImplicitLod, implicit | compares},
	{spec.OpImageSampleDrefExplicitLod, spec.OpImageSparseSampleDrefExplicitLod, explicit | compares},
	{spec.OpImageSampleProjImplicitLod, spec.OpNop, implicit | projects},
	{spec.OpImageSampleProjExplicitLod, spec.OpNop, explicit | projects},
	{spec.OpImageSampleProjDrefImplicitLod, spec.OpNop, implicit | projects | compares},
	{spec.OpImageSampleProjDrefExplicitLod, spec.OpNop, explicit | projects | compares},
	{spec.OpImageGather, spec.OpImageSparseGather, gathers},
	{spec.OpImageDrefGather, spec.OpImageSparseDrefGather, gathers | compares},
	{spec.OpImageGatherQCOM, spec.OpNop, gathers},
	{spec.OpImageFetch, spec.OpImageSparseFetch, fetches},
	{spec.OpImageRead, spec.OpImageSparseRead, reads},
	{spec.OpImageWrite, spec.OpNop, writes},
}

// A use is an instruction that takes or gives texels, with its image.
type use struct {
	c    *check.Context
	in   *stream.Inst
	does action
	image
}

func (a *use) is(either action) bool { return a.does&either != 0 }

func (does action) check(c *check.Context, in *stream.Inst) {
	handle := anImage
	if does&samples != 0 {
		handle = aSampledImage
	}
	m, ok := imageAt(c, in, 0, handle)
	if !ok {
		return
	}
	a := use{c, in, does, m}
	a.checkImage()
	a.checkTexel()
	a.checkCoordinate()
	mask := a.checkThirdOperand()
	if !c.Faulty(in) {
		a.checkOperands(mask)
	}
	if a.is(implicit) {
		check.NeedsDerivatives(c, in)
	}
}

func (a *use) checkImage() {
	c, in := a.c, a.in
	switch {
	case a.is(samples):
		if a.needOneSample(c, in, in.Opcode); a.is(gathers) {
			a.needDim(c, in, in.Opcode, spec.Dim2D, spec.DimCube, spec.DimRect)
		}
		if a.is(projects) {
			if a.needDim(c, in, in.Opcode, spec.Dim1D, spec.Dim2D, spec.Dim3D, spec.DimRect); a.arrayed {
				c.Errorf(in, "%v cannot take an arrayed image", in.Opcode)
			}
		}
		if a.is(compares) && a.dim == spec.Dim3D && c.Vulkan() {
			c.Errorf(in, "in Vulkan, %v cannot take a 3D image", in.Opcode).VUID("StandaloneSpirv-OpImage-04777")
		}
	case a.is(fetches):
		if a.dim == spec.DimCube {
			c.Errorf(in, "%v cannot take a Cube image", in.Opcode)
		} else if a.usage != forSampling {
			c.Errorf(in, "%v needs an image with Sampled 1, not %d", in.Opcode, a.usage)
		}
	case a.usage == forSampling:
		c.Errorf(in, "%v needs an image with Sampled 0 or 2, not one for sampling", in.Opcode)
	case a.dim == spec.DimTileImageDataEXT || a.dim == spec.DimSubpassData && a.is(writes|sparse):
		c.Errorf(in, "%v cannot take a %v image", in.Opcode, a.dim)
	case a.dim == spec.DimSubpassData:
		c.OnlyIn(in, "reading a SubpassData image", spec.ExecutionModelFragment)
	default:
		a.checkStorageCapabilities()
	}
}

func (a *use) checkStorageCapabilities() {
	need := func(applies bool, what string, capability spec.Capability) {
		if applies && !a.c.Can(capability) {
			a.c.Lackf(a.in, "%v of %s needs the capability %v", a.in.Opcode, what, capability)
		}
	}
	if a.usage == forStorage {
		need(a.dim == spec.Dim1D, "a 1D storage image", spec.CapabilityImage1D)
		need(a.dim == spec.DimRect, "a Rect storage image", spec.CapabilityImageRect)
		need(a.dim == spec.DimBuffer, "a Buffer storage image", spec.CapabilityImageBuffer)
		need(a.dim == spec.DimCube && a.arrayed, "an arrayed Cube storage image", spec.CapabilityImageCubeArray)
		need(a.multisampled && a.arrayed, "an arrayed multisampled storage image", spec.CapabilityImageMSArray)
	}
	if a.c.Vulkan() && a.format == spec.ImageFormatUnknown {
		need(a.is(reads), "an image of the format Unknown", spec.CapabilityStorageImageReadWithoutFormat)
		need(a.is(writes), "an image of the format Unknown", spec.CapabilityStorageImageWriteWithoutFormat)
	}
}

var (
	oneNumber   = shape.Number
	fourNumbers = shape.Number.Vector(4)
	anyNumbers  = shape.Number.OrVector()
	integers    = shape.I32.OrVector()
	floats      = shape.F32.OrVector()
	numbers     = shape.Number.Bits(32).OrVector()
)

// texelType returns the type of what is read or written.
func (a *use) texelType() stream.Type {
	if a.is(writes) {
		return a.c.TypeOf(a.in.ID(2))
	} else if a.is(sparse) {
		return a.c.Type(a.in.Type).Member(1)
	}
	return a.c.Type(a.in.Type)
}

func (a *use) checkTexel() {
	c, in, want, vuid := a.c, a.in, &fourNumbers, ""
	switch isDepth := a.Arg(2) != 0; {
	case a.is(compares) && !a.is(gathers):
		want = &oneNumber
	case a.is(reads) && c.Vulkan():
		vuid = "StandaloneSpirv-Result-04780"
	case a.is(reads) && c.Env.IsOpenCL() && isDepth:
		want = &shape.Float
	case a.is(writes), a.is(reads) && !c.Env.IsOpenCL():
		want = &anyNumbers
	}
	texel, whole := a.texelType(), c.Type(in.Type)
	switch untyped := a.texel.Opcode == spec.OpTypeVoid && !a.is(compares); {
	case a.is(sparse) && (len(whole.Args) != 2 || !whole.Member(0).IsInt()):
		c.Errorf(in, "the result of %v must be a struct of an integer and the texel, not %v", in.Opcode, whole)
	case !want.Holds(texel):
		c.Errorf(in, "the texel of %v must be %v, not %v", in.Opcode, *want, texel).VUID(vuid)
	case !untyped && texel.Component() != a.texel:
		c.Errorf(in, "the texel of %v must be made of the image's sampled type, %v, and is %v", in.Opcode, a.texel, texel)
	}
}

func (a *use) checkCoordinate() {
	c, want, count := a.c, integers, a.layered(a.axes())
	switch {
	case a.does&^sparse == explicit, a.is(writes | reads):
		want = numbers
	case a.is(samples):
		want = floats
	}
	if a.is(projects) {
		count++
	} else if a.dim == spec.DimCube && a.is(reads|writes) { // the face and the layer are one number
		count = 3
	}
	needCoordinates(c, a.in, 1, want, count)
	if a.dim == spec.DimSubpassData && !isOrigin(c, c.Def(a.in.ID(1))) {
		c.Errorf(a.in, "the coordinate of a SubpassData image must be the constant (0, 0)").VUID("StandaloneSpirv-SubpassData-04660")
	}
}

func isOrigin(c *check.Context, coordinate *stream.Inst) bool {
	listed := coordinate.Opcode == spec.OpConstantComposite || coordinate.Opcode == spec.OpConstantCompositeReplicateEXT
	return coordinate.Opcode == spec.OpConstantNull || listed && !slices.ContainsFunc(coordinate.Args, func(part uint32) bool {
		value, known := c.Integer(stream.ID(part))
		return !known || value != 0
	})
}

// checkThirdOperand checks what follows the coordinate, and returns the place of the image operands in Args.
func (a *use) checkThirdOperand() (mask int) {
	c, in := a.c, a.in
	switch {
	case a.is(compares):
		shape.Expect(c, in, 2, shape.F32)
	case a.is(gathers):
		if shape.Expect(c, in, 2, shape.I32) && c.Vulkan() {
			shape.Misfit(c, in, 2, shape.I32.Constant()).VUID("StandaloneSpirv-OpImageGather-04664")
		}
		if in.Opcode == spec.OpImageGatherQCOM {
			checkGatherMode(c, in)
			return 4
		}
	case !a.is(writes):
		return 2
	}
	return 3
}
