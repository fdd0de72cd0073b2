package env

// Options are the fields of validate.Options, which says what they mean.
type Options struct {
	Env Env

	RelaxBlockLayout, UniformBufferStandardLayout, ScalarBlockLayout, WorkgroupScalarBlockLayout, SkipBlockLayout bool

	RelaxLogicalPointer, RelaxStructStore, BeforeHLSLLegalization        bool
	AllowLocalSizeID, AllowOffsetTextureOperand, AllowVulkan32BitBitwise bool

	BufferDescriptor, ImageDescriptor, SamplerDescriptor, TensorDescriptor DescriptorLayout

	MaxStructMembers, MaxStructDepth, MaxLocalVariables, MaxGlobalVariables, MaxSwitchBranches uint32
	MaxFunctionArgs, MaxControlFlowNestingDepth, MaxAccessChainIndexes, MaxIDBound             uint32
}

// A DescriptorLayout is the size and alignment, in bytes, of a descriptor in a heap. Zero is unknown.
type DescriptorLayout = struct{ Size, Alignment uint32 }

// Resolved returns the options with the specification's limits in place of zeros, and with
// what one option or the environment implies for another.
func (o Options) Resolved() Options {
	for limit, universal := range map[*uint32]uint32{
		&o.MaxStructMembers: 16383, &o.MaxStructDepth: 255, &o.MaxLocalVariables: 524287, &o.MaxGlobalVariables: 65535,
		&o.MaxSwitchBranches: 16383, &o.MaxFunctionArgs: 255, &o.MaxControlFlowNestingDepth: 1023,
		&o.MaxAccessChainIndexes: 255, &o.MaxIDBound: 4194303,
	} {
		if *limit == 0 {
			*limit = universal
		}
	}
	o.RelaxLogicalPointer = o.RelaxLogicalPointer || o.BeforeHLSLLegalization
	o.RelaxBlockLayout = o.RelaxBlockLayout || o.Env.IsVulkan() && o.Env >= Vulkan1_1
	o.AllowLocalSizeID = o.AllowLocalSizeID || !o.Env.IsVulkan() || o.Env >= Vulkan1_3
	return o
}
