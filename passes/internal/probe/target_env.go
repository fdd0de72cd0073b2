package probe

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// A conversion is the op that a placeholder asks for, with its enums in the order of its row.
type conversion struct {
	code  spec.Opcode
	enums []uint32
}

var conversions = map[string]conversion{
	"test.convert_to_atomic_compare_exchange_weak_op": {spec.OpAtomicCompareExchangeWeak, []uint32{uint32(spec.ScopeWorkgroup),
		uint32(spec.MemorySemanticsAcquireRelease | spec.MemorySemanticsAtomicCounterMemory), uint32(spec.MemorySemanticsAcquire)}},
	"test.convert_to_group_non_uniform_ballot_op": {spec.OpGroupNonUniformBallot, []uint32{uint32(spec.ScopeWorkgroup)}},
	"test.convert_to_module_op": {dialect.OpModule,
		[]uint32{uint32(spec.AddressingModelPhysicalStorageBuffer64), uint32(spec.MemoryModelVulkan)}},
	"test.convert_to_bit_reverse_op":     {code: spec.OpBitReverse},
	"test.convert_to_subgroup_ballot_op": {code: spec.OpSubgroupBallotKHR},
	"test.convert_to_sdot_op":            {code: spec.OpSDot},
	"test.convert_to_sudot_op":           {code: spec.OpSUDot},
	"test.convert_to_udot_op":            {code: spec.OpUDot},
	"test.convert_to_sdot_acc_sat_op":    {code: spec.OpSDotAccSat},
	"test.convert_to_sudot_acc_sat_op":   {code: spec.OpSUDotAccSat},
	"test.convert_to_udot_acc_sat_op":    {code: spec.OpUDotAccSat},
}

// TargetEnv replaces each placeholder by its op, where the function's target allows that.
func TargetEnv(job *frame.Job) error {
	target, found := availability.TargetOf(job.Op)
	if !found {
		return job.Module.Errorf(job.Op, "missing '%s' attribute", availability.TargetAttr)
	}
	offered := availability.Offered(target)
	for op := range job.Op.Walk() {
		wanted, found := conversions[op.Name()]
		if !found {
			continue
		}
		converted := wanted.before(job.Module.Context, op)
		if !offered.Allows(availability.OfOp(converted)) || !offered.Allows(new(availability.TypeLister).OfTypes(converted)) {
			converted.Erase()
			continue
		}
		for i, result := range op.Results() {
			result.ReplaceUsesWith(converted.ResultAt(i))
		}
		op.Erase()
	}
	return nil
}

// before creates the op, with the operands, results and attributes of the placeholder.
func (c conversion) before(ctx *ir.Context, placeholder *ir.Op) *ir.Op {
	row := opdef.ForOpcode(c.code)
	s := ir.OpSpec{Info: row.Info(), Operands: placeholder.AppendOperands(nil), Attrs: placeholder.Attrs()}
	for _, result := range placeholder.Results() {
		s.Results = append(s.Results, result.Type())
	}
	for i, value := range c.enums {
		field := row.Shape().Attrs[i]
		s.Attrs = ctx.With(s.Attrs, field.Name, ctx.EnumAttr(field.Attr.Enum, value))
	}
	if row.Regions > 0 {
		s.Regions = []*ir.Region{{}}
		s.Regions[0].AddBlock()
	}
	var builder ir.Builder
	builder.At(placeholder)
	return builder.Create(s)
}
