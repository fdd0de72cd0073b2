// Package limit holds the bounds that docs/limits.md explains.
package limit

const (
	// InputBytes bounds a file, so that a position fits in 32 bits.
	InputBytes = 1 << 30
	// TypeNesting bounds how deeply types contain types.
	TypeNesting = 4096
	// AttrNesting bounds how deeply attributes and constants contain others.
	AttrNesting = 4096
	// RegionNesting bounds how deeply regions contain regions.
	RegionNesting = 4096
	// ExpressionNesting bounds the brackets that are open at once in a statement of compact text.
	ExpressionNesting = 256
	// DependencyNesting bounds a chain of types and symbols, each using one that is defined later.
	DependencyNesting = 1 << 15
	// ConstantElements bounds the scalars of one constant when written out.
	ConstantElements = 1 << 26
	// ConstantBits bounds the width of an integer constant in text, where -1 may stand for them all.
	ConstantBits = 1 << 16
	// IntegerBits is the most bits that MLIR's text gives an integer type.
	IntegerBits = 1<<24 - 1
	// Indices is the specification's limit for CompositeExtract and CompositeInsert.
	Indices = 255
	// PhraseTokens bounds the tokens of one type or attribute, not counting its runs of literals.
	// It keeps every list within the iterations that participle allows.
	PhraseTokens = 1_999_999
	// InstructionWords is the most that an instruction's word count can say.
	InstructionWords = 1<<16 - 1
	// GroupDecorations bounds the decorations that the groups of a binary hand to their targets.
	GroupDecorations = 1 << 20
	// SwitchArguments bounds the values that one OpSwitch passes: each case repeats those of its target's phis.
	SwitchArguments = 1 << 20
	// Yields is how many values may leave the regions of a function before its other constructs stay flat.
	Yields = 1 << 20
	// Errors is how many errors a run reports before it gives up.
	Errors = 20
	// AliasSpelling is the length past which a type or the file of a location prints as an alias.
	AliasSpelling = 1000
	// TextBytes, and so many more for each byte of its input and each op, bound the text of a module.
	TextBytes, TextPerInputByte, TextPerOp = 1 << 25, 128, 256
	// TypeSpelling bounds the length of a type that is printed without aliases.
	TypeSpelling = 1 << 24
	// PortableTypeParts bounds the parts of a type in text for MLIR, which is written without aliases.
	PortableTypeParts = 1 << 18
)

// The limits of lit files.
const (
	// LitNesting bounds parentheses in conditions, and %if and %{name} in commands.
	LitNesting = 100
	// LitExpansion bounds the bytes read for one command, macros' values included.
	LitExpansion = 1 << 20
	// CheckOperands bounds the depth of recursion over a numeric expression.
	CheckOperands = 1000
	// CheckProductBits stops a chain of multiplications from using up memory.
	CheckProductBits = 1 << 16
	// RegexRepeat is POSIX's RE_DUP_MAX.
	RegexRepeat = 255
	// RegexNesting bounds how deeply groups contain groups.
	RegexNesting = 200
	// RegexNodes bounds a regular expression once its repeats are written out.
	RegexNodes = 100_000
)
