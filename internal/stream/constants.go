package stream

import "github.com/spvir/spvir/spec"

// IsConstant reports whether an instruction makes a constant, be it one that can be specialized.
func (in *Inst) IsConstant() bool {
	switch in.Opcode {
	case spec.OpConstantTrue, spec.OpConstantFalse, spec.OpConstant, spec.OpConstantComposite, spec.OpConstantSampler,
		spec.OpConstantNull, spec.OpConstantPipeStorage, spec.OpConstantCompositeReplicateEXT, spec.OpConstantFunctionPointerINTEL,
		spec.OpConstantStringAMDX, spec.OpConstantDataKHR, spec.OpConstantSizeOfEXT, spec.OpGraphConstantARM:
		return true
	}
	return in.IsSpecConstant()
}

// IsSpecConstant reports whether an instruction makes a constant that specializing can change.
func (in *Inst) IsSpecConstant() bool {
	switch in.Opcode {
	case spec.OpSpecConstantTrue, spec.OpSpecConstantFalse, spec.OpSpecConstant, spec.OpSpecConstantComposite, spec.OpSpecConstantOp,
		spec.OpSpecConstantCompositeReplicateEXT, spec.OpSpecConstantStringAMDX, spec.OpSpecConstantDataKHR,
		spec.OpSpecConstantTargetINTEL, spec.OpSpecConstantArchitectureINTEL, spec.OpSpecConstantCapabilitiesINTEL:
		return true
	}
	return false
}

// Integer returns the value of an integer constant that specializing cannot change.
// That of a signed type is extended to 64 bits by its sign.
func (m *Module) Integer(id ID) (value uint64, known bool) {
	if m.Def(id).Opcode == spec.OpSpecConstant {
		return 0, false
	}
	return m.DefaultInteger(id)
}

// DefaultInteger is like [Module.Integer], but also gives the default of an OpSpecConstant.
func (m *Module) DefaultInteger(id ID) (value uint64, known bool) {
	in := m.Def(id)
	t := m.Type(in.Type)
	switch {
	case !t.IsInt():
		return 0, false
	case in.Opcode == spec.OpConstantNull:
		return 0, true
	case in.Opcode != spec.OpConstant && in.Opcode != spec.OpSpecConstant:
		return 0, false
	case t.Width() > 32:
		return uint64(in.Arg(0)) | uint64(in.Arg(1))<<32, true
	case t.IsUnsigned():
		return uint64(in.Arg(0)), true
	}
	return uint64(int32(in.Arg(0))), true
}
