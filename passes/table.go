package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/passes/internal/canonicalize"
	"github.com/spvir/spvir/passes/internal/combine"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/flow"
	"github.com/spvir/spvir/passes/internal/inline"
	"github.com/spvir/spvir/passes/internal/link"
	"github.com/spvir/spvir/passes/internal/memory"
	"github.com/spvir/spvir/passes/internal/normalize"
	"github.com/spvir/spvir/passes/internal/numbering"
	"github.com/spvir/spvir/passes/internal/probe"
	"github.com/spvir/spvir/passes/internal/propagate"
	"github.com/spvir/spvir/passes/internal/resource"
	"github.com/spvir/spvir/passes/internal/specialize"
	"github.com/spvir/spvir/passes/internal/strip"
	"github.com/spvir/spvir/passes/internal/target"
)

// singlePasses lists the built-in passes that do their own work, by family.
func singlePasses() []*Pass {
	const module = dialect.OpModule
	return []*Pass{
		{Name: "canonicalize", Title: "Canonicalizer", Run: adapt(canonicalize.Canonicalize),
			Summary: "fold constants, simplify ops and remove dead code",
			// The order of the work list changes no result, so top-down is accepted and has no effect.
			Options: []string{"max-iterations", "max-num-rewrites", "region-simplify", "test-convergence", "top-down"}},
		{Name: "reconcile-unrealized-casts", Title: "ReconcileUnrealizedCastsPass", Run: adapt(canonicalize.ReconcileCasts),
			Summary: "remove the unrealized casts that undo one another, or that nothing uses"},
		{Name: "cse", Title: "CSE", Run: adapt(canonicalize.CSE),
			Summary: "use one of equal computations for all that it dominates"},
		{Name: "sccp", Title: "SCCP", Flat: true, Run: adapt(propagate.Constants),
			Summary: "replace the values that are the same on every run by constants"},
		{Name: "spirv-combine", Flat: true, Run: adapt(combine.Ops),
			Summary: "rewrite small groups of ops into fewer that compute the same"},
		{Name: "spirv-canonicalize-gl", Title: "SPIRVCanonicalizeGLPass", Run: adapt(canonicalize.Clamps),
			Summary: "turn comparisons and selections that bound a value into a GLSL clamp"},
		{Name: "spirv-rewrite-inserts", Title: "SPIRVRewriteInsertsPass", On: module, Run: adapt(canonicalize.Inserts),
			Summary: "turn a chain of CompositeInsert that fills a whole composite into one CompositeConstruct"},

		{Name: "sroa", Title: "SROA", On: module, Flat: true, Run: adapt(memory.Split),
			Summary: "split struct and array variables into one for each part"},
		{Name: "mem2reg", Title: "Mem2Reg", On: module, Flat: true, Run: adapt(memory.Promote),
			Summary: "turn variables into values and phis",
			// It concerns blocks that nothing reaches, which may stay, so region-simplify is accepted and has no effect.
			Options: []string{"region-simplify"}},
		{Name: "spirv-gvn", On: module, Flat: true, Run: adapt(numbering.Values),
			Summary: "merge equal ops and loads across blocks, and what the arms of a branch have in common"},
		{Name: "spirv-dse", On: module, Flat: true, Run: adapt(memory.Stores),
			Summary: "remove stores that nothing can see, and join those that fill a composite"},
		{Name: "spirv-propagate-copies", On: module, Flat: true, Run: adapt(memory.Tables),
			Summary: "index constant tables and read-only memory without copying them first"},
		{Name: "spirv-widen-loads", On: module, Flat: true, Run: adapt(memory.Widen),
			Summary: "load read-only vectors and matrices whole, so that their parts share a load"},
		{Name: "spirv-narrow-loads", On: module, Flat: true, Run: adapt(memory.Narrow),
			Summary: "load only the parts of a composite that are used"},
		{Name: "spirv-unsign-indices", On: module, Flat: true, Run: adapt(memory.UnsignIndices),
			Summary: "give an unsigned type to the negative constant indices that folding leaves, which are invalid"},

		{Name: "remove-dead-values", Title: "RemoveDeadValues", Run: adapt(dead.RemoveValues),
			Summary: "remove unused ops and phis, and the unused parameters and results of private functions",
			// It concerns ops of other dialects, so canonicalize is accepted and has no effect.
			Options: []string{"canonicalize"}},
		{Name: "symbol-dce", Title: "SymbolDCE", Run: adapt(dead.RemoveSymbols),
			Summary: "remove the functions, variables and constants that nothing reaches"},

		{Name: "inline", Title: "Inliner", Run: adapt(inline.Calls),
			Summary: "replace calls by the bodies of their functions",
			// Recursive calls stay, so one round does all, and max-iterations has no effect.
			Options: []string{"default-pipeline", "inlining-threshold", "max-iterations"}},

		{Name: "spirv-inline", On: module, Flat: true, Run: adapt(inline.All), Options: []string{"for-size"},
			Summary: "inline also the functions that return early or end the invocation, and remove them"},
		{Name: "spirv-simplify-cfg", On: module, Flat: true, Run: adapt(flow.Simplify),
			Summary: "remove constant branches, needless constructs, blocks and phis, and turn small diamonds into selects"},
		{Name: "spirv-unroll", On: module, Flat: true, Run: adapt(flow.Unroll), Options: []string{"for-size", "sparing"},
			Summary: "unroll the loops with a constant count that ask for it, or that shrink by it"},
		{Name: "spirv-adce", On: module, Flat: true, Run: adapt(dead.RemoveAll), Options: []string{"globals", "preserve-bindings", "preserve-interface"},
			Summary: "remove the ops, phis, control flow, variables, functions and types that no effect depends on"},

		{Name: "spirv-specialize", FreeOptions: true, Run: adapt(specialize.Constants),
			Summary: `set specialization constants by id or name, as in "0=64 FOG=true", and fold what depends on them`},

		{Name: "spirv-lower-abi-attrs", Title: "SPIRVLowerABIAttributesPass", On: module, Run: adapt(resource.LowerABI),
			Summary: "turn ABI attributes into global variables, entry points and execution modes"},
		{Name: "decorate-spirv-composite-type-layout", Title: "SPIRVCompositeTypeLayoutPass", On: module, Run: adapt(resource.DecorateLayouts),
			Summary: "give Vulkan's offsets and strides to the structs of buffers that have none"},
		{Name: "spirv-unify-aliased-resource", Title: "SPIRVUnifyAliasedResourcePass", On: module, Run: adapt(resource.UnifyAliased),
			Summary: "replace the aliased buffers at one binding by one of them"},

		{Name: "spirv-update-vce", Title: "SPIRVUpdateVCEPass", On: module, Run: adapt(target.UpdateRequires),
			Summary: "set each module's requires to the version, capabilities and extensions that it needs"},
		{Name: "spirv-update-interface", On: module, Run: adapt(target.UpdateInterfaces),
			Summary: "rebuild each entry point's list of variables for the module's version"},
		{Name: "spirv-webgpu-prepare", Title: "SPIRVWebGPUPreparePass", On: module, Run: adapt(target.PrepareWebGPU),
			Summary: "expand the ops that WebGPU lacks: extended multiplication, IAddCarry, IsInf and IsNan"},
		{Name: "spirv-promote-to-replicated-constants", Title: "SPIRVReplicatedConstantCompositePass", On: module, Run: adapt(target.ReplicateConstants),
			Summary: "write constant composites that repeat one value as the ops of SPV_EXT_replicated_composites"},

		{Name: "spirv-combine-modules", Run: adapt(link.Combine), Options: []string{"create-library"},
			Summary: "merge the modules of one or several files into one, and link imports to exports"},
		{Name: "test-spirv-module-combiner", Hidden: true, Run: adapt(link.CombineAsMLIR),
			Summary: "combine modules as MLIR does, and print each renaming"},

		{Name: "strip-debuginfo", Title: "StripDebugInfo", Run: adapt(strip.DebugInfo),
			Summary: "remove locations, names, sources and debug-info sets"},
		{Name: "spirv-normalize", On: module, Run: adapt(normalize.Module),
			Summary: "put a module in one canonical order, so that two builds diff cleanly"},

		{Name: "test-spirv-op-availability", Hidden: true, Run: adapt(probe.Availability),
			Summary: "print the versions, extensions and capabilities that each op in a function or graph needs"},
		{Name: "test-spirv-target-env", Hidden: true, On: dialect.OpFuncFunc, Run: adapt(probe.TargetEnv),
			Summary: "replace each test.convert_to_* op by its SPIR-V op, where the function's target allows that"},
	}
}
