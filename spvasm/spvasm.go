// Package spvasm reads and writes Khronos's assembly, the text of spirv-as and spirv-dis.
// It works on words and judges only the syntax, so it takes invalid modules too.
package spvasm

import (
	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/spec"
)

// AssembleOptions change how text is assembled. The zero value is what [Assemble] uses.
type AssembleOptions struct {
	// Version goes into the header. If it is zero, a comment such as "; Version: 1.3"
	// before the first instruction gives it, or else it is 1.6.
	Version spec.Version
	// PreserveNumericIDs makes %7 the id 7. Other names take the numbers that are left.
	PreserveNumericIDs bool
}

// Assemble turns assembly into a binary. An error holds diagnostics in a source of that name.
func Assemble(name, text string) ([]byte, error) { return AssembleOptions{}.Assemble(name, text) }

// Assemble is [Assemble] with options.
func (o AssembleOptions) Assemble(name, text string) ([]byte, error) {
	program, err := assembly.Assemble(name, text, assembly.Options{Version: o.Version, PreserveNumericIDs: o.PreserveNumericIDs})
	if err != nil {
		return nil, err
	}
	return program.Bytes(), nil
}

// Disassemble lists a binary with friendly names. The text assembles to the same
// instructions, here and with spirv-as, though ids may get other numbers.
func Disassemble(name string, data []byte) (string, error) {
	return DisassembleOptions{}.Disassemble(name, data)
}

// DisassembleOptions change a listing. The zero value is what [Disassemble] uses.
type DisassembleOptions struct {
	// RawIDs gives every id by its number, in place of a friendly name.
	RawIDs bool
}

// Disassemble is [Disassemble] with options.
func (o DisassembleOptions) Disassemble(name string, data []byte) (string, error) {
	text, err := assembly.Disassemble(name, data, o.RawIDs)
	return string(text), err
}
