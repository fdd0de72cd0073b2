package spvbin

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spvbin/internal/decode"
)

// DecodeOptions say how a binary is read. The zero value keeps everything and verifies.
type DecodeOptions struct {
	// Portable leaves out the names and lines that MLIR 22 has no place for, and makes it an
	// error if the module's meaning needs more than MLIR 22 can read and serialize.
	Portable bool
	// Flat leaves every merge instruction as a marker, and makes no selection or loop region.
	Flat bool
	// Tolerate, if set, is given the verifier's faults, which then are no error.
	Tolerate func(*diag.Diagnostic)
}

// Decode reads and verifies a binary of either byte order. name is for messages.
// The root of the result is the spirv.module.
func Decode(name string, data []byte) (*ir.Module, error) { return DecodeOptions{}.Decode(name, data) }

// Decode is like the function [Decode], with options.
func (o DecodeOptions) Decode(name string, data []byte) (*ir.Module, error) {
	return decode.Module(name, data, decode.Options(o))
}
