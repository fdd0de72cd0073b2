package opdef

// The attributes that extend MLIR's dialect; docs/syntax.md shows each in use.
const (
	// KeepNames, on a spirv.module, makes the names of its values and blocks, and the
	// locations written on its ops, part of the module.
	KeepNames = "spirv.keep_names"
	// Name is the debug name of a symbol that is not spelled by it; "" is none.
	// It is also the name of a type, and of an instruction's void result.
	Name = "spirv.name"
	// SpecRules frees an op from its row's Refuse rule.
	SpecRules = "spirv.spec_rules"
	// Imports, on a spirv.module, lists the strings that sets are imported by, where those
	// name another version than the usual one.
	Imports = "spirv.imports"
	// ImportName is such a string for one extended instruction.
	ImportName = "spirv.import"
	// ForwardRefs makes an extended instruction an OpExtInstWithForwardRefsKHR.
	ForwardRefs = "spirv.forward_refs"
	// ForwardPointer, on a spirv.mlir.type, gives its pointer an OpTypeForwardPointer.
	ForwardPointer = "spirv.forward_pointer"

	// Arguments lists the operands of an op whose row was made from the grammar, one element
	// for each that a [stream.Cursor] yields. A unit stands for the op's next SSA operand. Another id
	// is a symbol, a type, a typed constant, or a string (of OpString, or of OpExtInstImport
	// for the set of OpExtInst). A literal is an i32, an f32, a string or an enum.
	// The attribute is absent if every element would be a unit.
	Arguments = "arguments"
)
