package availability

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// countsOnlyIfUsed picks the built-ins that compilers declare in every vertex stage.
func countsOnlyIfUsed(builtIn spec.BuiltIn) bool {
	return builtIn == spec.BuiltInClipDistance || builtIn == spec.BuiltInCullDistance || builtIn == spec.BuiltInPointSize
}

// uses reports the demands that follow from how things are used. All are only advised,
// so a search for warnings is spared this second walk.
func (s *survey) uses(module *ir.Op) {
	s.symbols = module.Symbols()
	lateBarriers := hasStageWithoutEarlyBarriers(module)
	for s.op = range module.Walk() {
		op := s.op
		for _, operand := range op.Operands() {
			s.usedMembers(operand.Type())
		}
		s.passedPointers()
		if inst := opdef.Of(op).Inst; lateBarriers && inst == spec.OpControlBarrier.Instruction() {
			s.demand(Advised, Need{Since: spec.V1_3}, op.Name(), "in this stage")
		}
		if op.Opcode() != opdef.OpAddressOf || !op.Result().IsUsed() {
			continue
		}
		if variable := s.symbols[op.Attr("variable").Text()]; variable != nil {
			decorations, _ := opdef.Decorations(s.ctx, variable)
			s.usedBuiltIns(decorations)
		}
	}
}

func hasStageWithoutEarlyBarriers(module *ir.Op) bool {
	for op := range module.Body().Ops() {
		if op.Opcode() != spec.OpEntryPoint {
			continue
		}
		switch spec.ExecutionModel(op.Attr("execution_model").Enum()) {
		case spec.ExecutionModelTessellationControl, spec.ExecutionModelGLCompute, spec.ExecutionModelKernel,
			spec.ExecutionModelTaskNV, spec.ExecutionModelMeshNV:
		default:
			return true
		}
	}
	return false
}

// passedPointers looks at what the op stores, returns, or passes to a phi or a function.
func (s *survey) passedPointers() {
	opcode := s.op.Opcode()
	for i, operand := range s.op.Operands() {
		if i >= s.op.NumOwnOperands() || opcode == spec.OpReturnValue || opcode == spec.OpStore && i == 1 ||
			opcode == spec.OpFunctionCall && pointsInto(operand.Type(), spec.StorageClassStorageBuffer) {
			s.variablePointer(Advised, operand.Type())
		}
	}
}

// usedMembers looks at the members that the op reaches through an operand of a given type.
func (s *survey) usedMembers(pointer *ir.Type) {
	if !pointsInto(pointer, spec.StorageClassInput, spec.StorageClassOutput) {
		return
	}
	block, index := pointer.Elem(), 1 // the operand of an access chain that picks a member
	for ; block.Kind() == ir.TypeArray; block = block.Elem() {
		index++
	}
	members := block.Members()
	if opcode := s.op.Opcode(); opcode == spec.OpAccessChain || opcode == spec.OpInBoundsAccessChain {
		if index >= s.op.NumOperands() {
			return
		}
		if source := s.op.Operand(index).Op(); source.Opcode() == spec.OpConstant && source.Attr("value").Bits() < uint64(len(members)) {
			members = members[source.Attr("value").Bits():][:1]
		}
	}
	for _, member := range members {
		s.usedBuiltIns(member.Decorations)
	}
}

func (s *survey) usedBuiltIns(decorations []ir.Decoration) {
	for _, d := range decorations {
		if d.Kind == spec.DecorationBuiltIn && len(d.Args) == 1 && countsOnlyIfUsed(spec.BuiltIn(d.Args[0].Enum())) {
			builtIn := spec.KindBuiltIn.Lookup(d.Args[0].Enum())
			s.demand(Advised, anyOf(builtIn.Availability.Capabilities...), "BuiltIn", builtIn.Name)
		}
	}
}
