package extended

import (
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerAMD(t *check.Table) {
	s := set{t, spec.FindExtSet("SPV_AMD_shader_trinary_minmax")}
	s.on(alike(floats), "FMin3AMD FMax3AMD FMid3AMD")
	s.on(anySign, "UMin3AMD UMax3AMD UMid3AMD SMin3AMD SMax3AMD SMid3AMD")

	s = set{t, spec.FindExtSet("SPV_AMD_gcn_shader")}
	s.on(shape.Signature(shape.F32), "CubeFaceIndexAMD")
	s.on(shape.Signature(shape.F32.Vector(2)), "CubeFaceCoordAMD")
	s.on(shape.Signature(shape.Int.Bits(64)), "TimeAMD")

	s = set{t, spec.FindExtSet("SPV_AMD_shader_ballot")}
	s.on(shape.Signature(shape.Scalar.OrVector(), likeResult, shape.I32.Vector(4)), "SwizzleInvocationsAMD")
	s.on(shape.Signature(shape.Scalar.OrVector(), likeResult, shape.I32.Vector(3)), "SwizzleInvocationsMaskedAMD")
	s.on(shape.Signature(shape.Scalar.OrVector(), likeResult, likeResult, shape.I32), "WriteInvocationAMD")
	s.on(shape.Signature(shape.I32, shape.Int), "MbcntAMD")

	s = set{t, spec.FindExtSet("SPV_AMD_shader_explicit_vertex_parameter")}
	s.on(shape.Signature(shape.Number.OrVector(), shape.Any, shape.Int), "InterpolateAtVertexAMD")
}
