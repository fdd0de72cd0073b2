package availability

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The rules in this file are those that the specification gives in words, not in its grammar.

// shapeRules has those that depend on nothing but the op's attributes and result type.
func (s *survey) shapeRules(inst *spec.Instruction) {
	op := s.op
	if scalar := op.Type().Scalar(); s.shader && scalar.IsScalar() && computes(inst) {
		s.demand(Enforced, toComputeWith(scalar), "computing with", scalarName(scalar))
	}
	switch inst.Opcode {
	case spec.OpExtInst:
		if arguments := op.Attr(opdef.Arguments).Elems(); len(arguments) > 0 {
			s.importOf(arguments[0].Text())
		}
	case spec.OpCopyMemory, spec.OpCopyMemorySized:
		if hasSourceAccess(op) {
			s.demand(Enforced, Need{Since: spec.V1_4}, op.Name(), "with memory operands for its source")
		}
	case spec.OpSelect:
		s.variablePointer(Enforced, op.Type())
	case spec.OpPtrAccessChain:
		s.variablePointer(Advised, op.Type())
	case spec.OpTerminateInvocation: // unlike others, it does not come with its capability
		s.demand(Enforced, versionOrExtension(&inst.Availability), op.Name(), "")
	case spec.OpDot:
		if isBFloat16(op.Type()) {
			s.demand(Advised, anyOf(spec.CapabilityBFloat16DotProductKHR), op.Name(), "on bf16")
		}
	}
}

// computes picks instructions that are not for the types that a module may only store.
func computes(inst *spec.Instruction) bool {
	return inst.Opcode == spec.OpConstant || inst.Availability.MinVersion == spec.V1_0 &&
		(inst.Class == spec.ClassArithmetic || inst.Class == spec.ClassBit && inst.Opcode != spec.OpBitCount)
}

func hasSourceAccess(op *ir.Op) bool {
	masks := 0
	for _, argument := range op.Attr(opdef.Arguments).Elems() {
		if argument.EnumKind() == spec.KindMemoryAccess {
			masks++
		}
	}
	return masks > 1 || op.Attr("source_memory_access") != nil
}

// variablePointer looks at the type of a value that is chosen at run time.
func (s *survey) variablePointer(force Force, t *ir.Type) {
	switch {
	case !s.logical:
	case pointsInto(t, spec.StorageClassStorageBuffer):
		// The wider one is first: the other does not allow a choice between two buffers.
		need := anyOf(spec.CapabilityVariablePointers, spec.CapabilityVariablePointersStorageBuffer)
		s.demand(force, need, "a variable pointer into", "StorageBuffer")
	case pointsInto(t, spec.StorageClassWorkgroup):
		s.demand(force, anyOf(spec.CapabilityVariablePointers), "a variable pointer into", "Workgroup")
	}
}

// operandRules has those that depend on operands. It runs for every op.
func (s *survey) operandRules(inst *spec.Instruction) {
	switch op := s.op; inst.Opcode {
	case spec.OpSelect:
		if selectsWholeComposite(op) {
			s.demand(Enforced, Need{Since: spec.V1_4}, op.Name(), "of a whole composite")
		}
	case spec.OpBitcast:
		if from, to := firstOperandType(op).Kind(), op.Type().Kind(); from == ir.TypePointer && to == ir.TypeVector ||
			from == ir.TypeVector && to == ir.TypePointer {
			s.demand(Enforced, Need{Since: spec.V1_5, Extensions: []string{extPhysicalStorage}}, op.Name(), "between a pointer and a vector")
		}
	case spec.OpBranchConditional:
		if edges := op.Edges(); edges[0].Block() == edges[1].Block() && slices.Equal(edges[0].Target().Args, edges[1].Target().Args) {
			s.demand(Enforced, Need{Until: spec.V1_5}, op.Name(), "with the same target twice")
		}
	case spec.OpGroupNonUniformBroadcast, spec.OpGroupNonUniformQuadBroadcast:
		if !lastOperandIsConstant(op) {
			s.demand(Enforced, Need{Since: spec.V1_5}, op.Name(), "from an invocation that is not constant")
		}
	case spec.OpPtrEqual, spec.OpPtrNotEqual, spec.OpPtrDiff:
		s.variablePointer(Enforced, firstOperandType(op))
	case spec.OpImageRead, spec.OpImageSparseRead:
		s.imageAccess(spec.CapabilityStorageImageReadWithoutFormat)
	case spec.OpImageWrite:
		s.imageAccess(spec.CapabilityStorageImageWriteWithoutFormat)
	case spec.OpEntryPoint:
		s.entryInterface()
	default:
		if isIntegerDot(inst.Opcode) {
			s.demand(Enforced, toMultiply(firstOperandType(op)), op.Name(), "on this type")
		} else if inst.Class == spec.ClassAtomic {
			s.atomic(inst.Opcode)
		}
	}
}

func firstOperandType(op *ir.Op) *ir.Type {
	if op.NumOperands() == 0 {
		return nil
	}
	return op.Operand(0).Type()
}

func selectsWholeComposite(op *ir.Op) bool {
	switch op.Type().Kind() {
	case ir.TypeVector, ir.TypeArray, ir.TypeStruct, ir.TypeMatrix, ir.TypeCoopMatrix:
		return firstOperandType(op).IsBool()
	}
	return false
}

func lastOperandIsConstant(op *ir.Op) bool {
	arguments := op.Attr(opdef.Arguments).Elems()
	if op.NumOperands() == 0 || len(arguments) > 0 && arguments[len(arguments)-1].Kind() != ir.AttrUnit {
		return true
	}
	source := op.Operand(op.NumOperands() - 1).Op()
	return source != nil && (source.Has(ir.ConstantLike) || source.Opcode() == opdef.OpSpecConstantOperation)
}

func isIntegerDot(opcode spec.Opcode) bool {
	return opcode >= spec.OpSDot && opcode <= spec.OpSUDotAccSat
}

// toMultiply returns what an integer dot product needs for the type of its factors.
func toMultiply(factor *ir.Type) Need {
	switch {
	case factor.IsInt():
		return anyOf(spec.CapabilityDotProductInput4x8BitPacked)
	case factor.Kind() != ir.TypeVector:
		return Need{}
	case factor.Len() == 4 && factor.Elem().Width() == 8:
		return anyOf(spec.CapabilityDotProductInput4x8Bit, spec.CapabilityDotProductInputAll)
	}
	return anyOf(spec.CapabilityDotProductInputAll)
}

var (
	storageDims = map[spec.Dim]spec.Capability{
		spec.Dim1D: spec.CapabilityImage1D, spec.DimRect: spec.CapabilityImageRect, spec.DimBuffer: spec.CapabilityImageBuffer}
	atomicFloatAdd = map[int]spec.Capability{
		16: spec.CapabilityAtomicFloat16AddEXT, 32: spec.CapabilityAtomicFloat32AddEXT, 64: spec.CapabilityAtomicFloat64AddEXT}
	atomicFloatMinMax = map[int]spec.Capability{
		16: spec.CapabilityAtomicFloat16MinMaxEXT, 32: spec.CapabilityAtomicFloat32MinMaxEXT, 64: spec.CapabilityAtomicFloat64MinMaxEXT}
)

func (s *survey) imageAccess(withoutFormat spec.Capability) {
	t := firstOperandType(s.op)
	if t.Kind() != ir.TypeImage || t.Image().Sampled != storageImage || t.Image().Dim == spec.DimSubpassData {
		return
	}
	const subject = "access to this kind of storage image"
	image := t.Image()
	if capability, found := storageDims[image.Dim]; found {
		s.demand(Enforced, anyOf(capability), subject, "")
	}
	if image.Arrayed != 0 && image.Dim == spec.DimCube {
		s.demand(Enforced, anyOf(spec.CapabilityImageCubeArray), subject, "")
	}
	if image.Arrayed != 0 && image.Multisampled != 0 {
		s.demand(Enforced, anyOf(spec.CapabilityImageMSArray), subject, "")
	}
	if image.Format == spec.ImageFormatUnknown {
		s.demand(Advised, anyOf(withoutFormat), subject, "")
	}
}

func (s *survey) atomic(opcode spec.Opcode) {
	pointer := firstOperandType(s.op)
	if pointer.Kind() != ir.TypePointer || !pointer.Elem().IsScalar() {
		return
	}
	var capability spec.Capability
	var found bool
	switch data := pointer.Elem(); opcode {
	case spec.OpAtomicFAddEXT:
		capability, found = atomicFloatAdd[data.Width()]
	case spec.OpAtomicFMinEXT, spec.OpAtomicFMaxEXT:
		capability, found = atomicFloatMinMax[data.Width()]
	default:
		capability, found = spec.CapabilityInt64Atomics, data.IsInt() && data.Width() == 64
	}
	if found {
		s.demand(Enforced, anyOf(capability), "an atomic operation on", scalarName(pointer.Elem()))
	}
}

func (s *survey) entryInterface() {
	if s.symbols == nil {
		s.symbols = s.op.Parent().Symbols()
	}
	for _, name := range s.op.Attr("interface").Elems() {
		if variable := s.symbols[name.Text()]; variable != nil && !IsStageVariable(variable) {
			s.demand(Enforced, Need{Since: spec.V1_4}, "an interface with a variable that is neither Input nor Output", "")
			return
		}
	}
}

// IsStageVariable reports whether a global variable is an input or an output: the only ones
// that an entry point lists before version 1.4.
func IsStageVariable(variable *ir.Op) bool {
	t := variable.Attr("type").Type()
	if t.Kind() == ir.TypeInstruction && len(t.Params()) > 0 { // an untyped pointer
		class := spec.StorageClass(t.Params()[0].Enum())
		return class == spec.StorageClassInput || class == spec.StorageClassOutput
	}
	return pointsInto(t, spec.StorageClassInput, spec.StorageClassOutput)
}

// specOperation looks inside an OpSpecConstantOp, whose instruction has rules of its own there.
func (s *survey) specOperation(holder *ir.Op) {
	for op := range holder.Body().Ops() {
		s.limit = Advised
		s.visit(op)
		s.limit = Enforced
		s.demand(Enforced, toSpecialize(op.Opcode()), op.Name(), "as a specialization constant")
	}
}

func toSpecialize(opcode spec.Opcode) Need {
	switch opcode {
	case spec.OpUConvert:
		return Need{Since: spec.V1_4, Capabilities: []spec.Capability{spec.CapabilityKernel}, Extensions: []string{extAMDInt16}}
	case spec.OpQuantizeToF16:
		return anyOf(spec.CapabilityShader)
	case spec.OpConvertFToS, spec.OpConvertSToF, spec.OpConvertFToU, spec.OpConvertUToF, spec.OpConvertPtrToU, spec.OpConvertUToPtr,
		spec.OpGenericCastToPtr, spec.OpPtrCastToGeneric, spec.OpBitcast,
		spec.OpFNegate, spec.OpFAdd, spec.OpFSub, spec.OpFMul, spec.OpFDiv, spec.OpFRem, spec.OpFMod,
		spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain:
		return anyOf(spec.CapabilityKernel)
	}
	return Need{}
}
