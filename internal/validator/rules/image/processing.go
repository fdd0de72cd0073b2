package image

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// processing lists Qualcomm's instructions for image processing, which have textures of their own.
var processing = []spec.Opcode{
	spec.OpImageSampleWeightedQCOM, spec.OpImageBoxFilterQCOM, spec.OpImageBlockMatchSSDQCOM, spec.OpImageBlockMatchSADQCOM,
	spec.OpImageBlockMatchWindowSSDQCOM, spec.OpImageBlockMatchWindowSADQCOM, spec.OpImageBlockMatchGatherSSDQCOM, spec.OpImageBlockMatchGatherSADQCOM,
}

func checkProcessing(c *check.Context, in *stream.Inst) {
	switch in.Opcode {
	case spec.OpImageBoxFilterQCOM:
		shape.Expect(c, in, 0, aSampledImage)
	case spec.OpImageSampleWeightedQCOM:
		needDecorated(c, in, 2, texture, spec.DecorationWeightTextureQCOM)
	default:
		for _, slot := range [...]shape.Slot{0, 2} {
			needDecorated(c, in, slot, texture, spec.DecorationBlockMatchTextureQCOM)
			if in.Opcode == spec.OpImageBlockMatchWindowSSDQCOM || in.Opcode == spec.OpImageBlockMatchWindowSADQCOM {
				needDecorated(c, in, slot, sampler, spec.DecorationBlockMatchSamplerQCOM)
			}
		}
	}
}

// The operands of OpSampledImage.
const (
	texture = iota
	sampler
)

// origin returns the pointer that one part of a sampled image is loaded from, or 0.
func origin(c *check.Context, id stream.ID, part int) stream.ID {
	def := c.Def(id)
	if def.Opcode == spec.OpSampledImage {
		def = c.Def(def.ID(part))
	}
	if def.Opcode != spec.OpLoad {
		return 0
	}
	return def.ID(0)
}

func needDecorated(c *check.Context, in *stream.Inst, slot shape.Slot, part int, decoration spec.Decoration) {
	if pointer := origin(c, in.ID(int(slot)), part); pointer == 0 || !c.Has(pointer, decoration) && !c.Has(access.Root(c, pointer).Result, decoration) {
		c.Errorf(in, "%v needs %v to be loaded from a variable with the decoration %v", in.Opcode, in.ID(int(slot)), decoration)
	}
}

// checkProcessedTextures keeps the textures of image processing from all other image instructions.
func checkProcessedTextures(c *check.Context) {
	if !c.Extends("SPV_QCOM_image_processing", "SPV_QCOM_image_processing2") {
		return
	}
	for i := range c.Insts {
		in := &c.Insts[i]
		if in.Opcode.Instruction().Class != spec.ClassImage || in.Opcode == spec.OpSampledImage || slices.Contains(processing, in.Opcode) {
			continue
		}
		for _, decoration := range [...]spec.Decoration{spec.DecorationWeightTextureQCOM, spec.DecorationBlockMatchTextureQCOM, spec.DecorationBlockMatchSamplerQCOM} {
			if c.Has(origin(c, in.ID(0), texture), decoration) {
				c.Errorf(in, "%v cannot take %v: what has the decoration %v is for image processing alone", in.Opcode, in.ID(0), decoration)
			}
		}
	}
}
