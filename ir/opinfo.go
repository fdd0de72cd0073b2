package ir

import "github.com/spvir/spvir/spec"

// Traits are the properties that all ops of one kind share.
type Traits uint32

// The traits. An op that is neither Pure nor Removable may do anything.
const (
	// Terminator ends a block.
	Terminator Traits = 1 << iota
	// Pure has no effect, and its result depends on its operands and attributes alone.
	Pure
	// Removable may go when its result is unused, but may not be merged or moved.
	Removable
	// Commutative may have its two operands swapped.
	Commutative
	// ConstantLike stands in a function for something at module scope, and is no instruction there.
	ConstantLike
	// Isolated has regions that use no value from outside.
	Isolated
	// SymbolTable has one block, without a terminator, whose ops' sym_name are unique.
	SymbolTable
	// FunctionLike has a function_type, and a body unless it is only declared.
	FunctionLike
	// InFunction must be inside a FunctionLike op.
	InFunction
	// InModule must be directly inside a SymbolTable op.
	InModule
	// Unregistered is known by its name alone.
	Unregistered
)

// An OpInfo says what kind of op an [Op] is. Package dialect gives them out.
type OpInfo struct {
	Name   string      // "spirv.FAdd"
	Opcode spec.Opcode // its instruction's, or one of the further codes in package dialect
	Traits Traits

	// Definition is the dialect's row for the op.
	Definition interface{ Info() *OpInfo }
}
