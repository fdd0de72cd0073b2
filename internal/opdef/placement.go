package opdef

// A binary may have a debug instruction where a block has no room for an op. The op then stands
// as near as it can, with one of these attributes.
const (
	// BeforeArgument, on one of the first ops of a block, is the index of the parameter or phi
	// that the instruction precedes. In a function's first block, one past the last is the label.
	BeforeArgument = "spirv.before_argument"
	// AfterTerminator is a unit on an op whose instruction follows the terminator of its block.
	AfterTerminator = "spirv.after_terminator"
)
