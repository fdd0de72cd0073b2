// Package dialect says what the ops of MLIR's SPIR-V dialect mean.
//
// Begin with [EntryPoints] and [Resources] to look at a module, [NewModule] and [Builder] to
// make one, and [Verify] to check one.
// An op is told by its [ir.Op.Opcode]: that of its instruction, or one of the codes here.
package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Lookup returns the kind of op with a name such as "spirv.FAdd", or nil.
func Lookup(name string) *ir.OpInfo {
	if row := opdef.Lookup(name); row != nil {
		return row.Info()
	}
	return nil
}

// Info returns the kind of op with a code, or nil if no op has it.
func Info(code spec.Opcode) *ir.OpInfo {
	if row := opdef.ForOpcode(code); row != nil {
		return row.Info()
	}
	return nil
}

