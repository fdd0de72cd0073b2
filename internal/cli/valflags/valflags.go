// Package valflags gives a command the validator's flags, which are spirv-val's.
package valflags

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/validator/env"
)

// Bind adds the flags that set options.
func Bind(flags *pflag.FlagSet, o *env.Options) {
	flags.Func("target-env", "apply the rules of this `environment`, such as vulkan1.3, opencl2.2, opengl4.5 or spv1.5", func(name string) (err error) {
		o.Env, err = env.Lookup(name)
		return err
	})
	bindRelaxations(flags, o)
}

// BindForWriting is [Bind] for a command that validates what it writes. Its help shows only the commonest flags.
func BindForWriting(flags *pflag.FlagSet, o *env.Options) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	Bind(own, o)
	own.VisitAll(func(flag *pflag.Flag) { flag.Hidden = flag.Name != "target-env" && flag.Name != "scalar-block-layout" })
	flags.AddFlagSet(own)
}

func bindRelaxations(flags *pflag.FlagSet, o *env.Options) {
	for _, flag := range [...]struct {
		value      *bool
		name, help string
	}{
		{&o.RelaxBlockLayout, "relax-block-layout", "let a vector be aligned like its components (the default from Vulkan 1.1)"},
		{&o.UniformBufferStandardLayout, "uniform-buffer-standard-layout", "let uniform buffers be laid out like storage buffers"},
		{&o.ScalarBlockLayout, "scalar-block-layout", "let buffers and push constants be aligned like their scalars"},
		{&o.WorkgroupScalarBlockLayout, "workgroup-scalar-block-layout", "let Workgroup blocks be aligned like their scalars"},
		{&o.SkipBlockLayout, "skip-block-layout", "do not check offsets and strides"},
		{&o.RelaxLogicalPointer, "relax-logical-pointer", "let variables hold, and functions return, logical pointers"},
		{&o.RelaxStructStore, "relax-struct-store", "let a struct be stored as another of the same members and layout"},
		{&o.BeforeHLSLLegalization, "before-hlsl-legalization", "allow what an HLSL compiler writes before it is legalized"},
		{&o.AllowLocalSizeID, "allow-localsizeid", "allow LocalSizeId before Vulkan 1.3"},
		{&o.AllowOffsetTextureOperand, "allow-offset-texture-operand", "allow the image operand Offset outside gathers in Vulkan"},
		{&o.AllowVulkan32BitBitwise, "allow-vulkan-32-bit-bitwise", "allow bit operations on other widths than 32 in Vulkan"},
	} {
		flags.BoolVar(flag.value, flag.name, false, flag.help)
	}
	for _, flag := range [...]struct {
		value      *uint32
		name, help string
	}{
		{&o.MaxStructMembers, "max-struct-members", "members of a struct"},
		{&o.MaxStructDepth, "max-struct-depth", "levels of structs in structs"},
		{&o.MaxLocalVariables, "max-local-variables", "local variables"},
		{&o.MaxGlobalVariables, "max-global-variables", "global variables"},
		{&o.MaxSwitchBranches, "max-switch-branches", "cases of a switch"},
		{&o.MaxFunctionArgs, "max-function-args", "parameters of a function"},
		{&o.MaxControlFlowNestingDepth, "max-control-flow-nesting-depth", "levels of constructs in constructs"},
		{&o.MaxAccessChainIndexes, "max-access-chain-indexes", "indexes of an access chain"},
		{&o.MaxIDBound, "max-id-bound", "as the bound on ids"},
	} {
		flags.Uint32Var(flag.value, flag.name, 0, "allow at most `N` "+flag.help+" (0: the specification's limit)")
	}
	for _, flag := range [...]struct {
		value *env.DescriptorLayout
		name  string
	}{{&o.BufferDescriptor, "buffer"}, {&o.ImageDescriptor, "image"}, {&o.SamplerDescriptor, "sampler"}, {&o.TensorDescriptor, "tensor"}} {
		help := fmt.Sprintf("the `size:alignment` of %s descriptors in a heap", flag.name)
		flags.Func(flag.name+"-descriptor-layout", help, func(text string) error { return parseLayout(text, flag.value) })
	}
}

func parseLayout(text string, layout *env.DescriptorLayout) error {
	first, second, _ := strings.Cut(text, ":")
	size, sizeErr := strconv.ParseUint(first, 10, 32)
	alignment, alignmentErr := strconv.ParseUint(second, 10, 32)
	if sizeErr != nil || alignmentErr != nil || size == 0 || alignment == 0 || alignment&(alignment-1) != 0 {
		return errors.New("expected a size and an alignment that is a power of two, as in 64:16")
	}
	*layout = env.DescriptorLayout{Size: uint32(size), Alignment: uint32(alignment)}
	return nil
}
