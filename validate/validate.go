// Package validate says whether a binary is valid SPIR-V, by the specification and for a client API.
//
// Begin with [Binary], or [Options.Binary] for an environment such as Vulkan.
package validate

import (
	"github.com/spvir/spvir/internal/validator"
	"github.com/spvir/spvir/internal/validator/env"
)

// An Env is a client API in one version.
type Env = env.Env

// The commonest environments; [LookupEnv] gives all.
const (
	Universal = env.Universal // SPIR-V's own rules
	Vulkan1_0 = env.Vulkan1_0
	Vulkan1_1 = env.Vulkan1_1
	Vulkan1_2 = env.Vulkan1_2
	Vulkan1_3 = env.Vulkan1_3
	Vulkan1_4 = env.Vulkan1_4
)

// LookupEnv returns the environment that --target-env means by a name such as "opencl2.2".
func LookupEnv(name string) (Env, error) { return env.Lookup(name) }

// Options are the flags of spv-val. The zero value applies the universal rules.
type Options struct {
	Env Env

	RelaxBlockLayout            bool // a vector may be aligned like its components; implied from Vulkan 1.1
	UniformBufferStandardLayout bool // uniform buffers may be laid out like storage buffers
	ScalarBlockLayout           bool // buffers and push constants may be aligned like their scalars
	WorkgroupScalarBlockLayout  bool // and so may Workgroup blocks
	SkipBlockLayout             bool // offsets and strides are not checked

	RelaxLogicalPointer       bool // variables may hold, and functions return, logical pointers
	RelaxStructStore          bool // a struct may be stored as another of the same members and layout
	BeforeHLSLLegalization    bool // allows what an HLSL compiler writes before it is legalized
	AllowLocalSizeID          bool // before Vulkan 1.3
	AllowOffsetTextureOperand bool // outside gathers, in Vulkan
	AllowVulkan32BitBitwise   bool // bit operations on other widths than 32

	// The bytes of each kind of descriptor in a heap, if known.
	BufferDescriptor, ImageDescriptor, SamplerDescriptor, TensorDescriptor struct{ Size, Alignment uint32 }

	// A limit of 0 is the specification's.
	MaxStructMembers, MaxStructDepth, MaxLocalVariables, MaxGlobalVariables, MaxSwitchBranches uint32
	MaxFunctionArgs, MaxControlFlowNestingDepth, MaxAccessChainIndexes, MaxIDBound             uint32
}

// Binary applies the universal rules to a binary, which messages call name.
// An error is a diag.List of its independent faults.
func Binary(name string, data []byte) error { return Options{}.Binary(name, data) }

// Binary is like the function [Binary], with options.
func (o Options) Binary(name string, data []byte) error {
	return validator.Binary(name, data, env.Options(o)).Err()
}
