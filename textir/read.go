// Package textir reads and prints MLIR text.
//
// Begin with [Read] and [Print]. The text is that of MLIR 22's spirv dialect, with the
// extensions of docs/syntax.md for what MLIR cannot say. The spellings that MLIR used from
// 2019 to 2022 are read too.
package textir

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/verify"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/read"
)

// ReadOptions change how text is read. The zero value reads as mlir-opt does.
type ReadOptions struct {
	AllowUnregistered bool // accept the ops, types and attributes of unknown dialects
	NoImplicitModule  bool // the text must be one op, which becomes the root
	Sequential        bool // start no goroutine

	// Warnings, if not nil, gets one for each number that stands for another: a float that
	// its type cannot hold, or a negative number where the binary has no sign.
	Warnings *diag.List
}

// Read parses and verifies the content of a file; messages call it name. If the text is
// one module, that is the root. Anything else is put in a builtin.module.
func Read(name string, data []byte) (*ir.Module, error) {
	text, err := textfile.Decode(data)
	source := diag.TextSource(name, string(text))
	if err != nil {
		return nil, source.Errorf(0, "%v", err)
	}
	return ReadOptions{}.read(source, 0, len(text), func(only *ir.Op) bool { return only.Has(ir.SymbolTable) })
}

// Read parses and verifies the part of a source's text from offset start to end.
func (o ReadOptions) Read(source *diag.Source, start, end int) (*ir.Module, error) {
	return o.read(source, start, end, o.canBeRoot)
}

func (o ReadOptions) canBeRoot(only *ir.Op) bool {
	return o.NoImplicitModule || only.Opcode() == opdef.OpBuiltinModule
}

func (o ReadOptions) read(source *diag.Source, start, end int, canBeRoot func(*ir.Op) bool) (*ir.Module, error) {
	if err := checkLength(source, end); err != nil {
		return nil, err
	}
	m, err := o.parser().Parse(source, start, end)
	if err == nil {
		err = o.finish(m, start, canBeRoot)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func checkLength(source *diag.Source, end int) error {
	if end > limit.InputBytes {
		return source.Errorf(diag.At(0), "the text is longer than the limit of %d bytes", limit.InputBytes)
	}
	return nil
}

func (o ReadOptions) parser() read.Options {
	return read.Options{AllowUnregistered: o.AllowUnregistered, Sequential: o.Sequential, Warnings: o.Warnings}
}

// finish takes away the module that the parser has put around the text, if it is not needed, and verifies.
func (o ReadOptions) finish(m *ir.Module, start int, canBeRoot func(*ir.Op) bool) error {
	switch first := m.Root.Body().First(); {
	case first != nil && first.Next() == nil && canBeRoot(first):
		first.Detach()
		m.Root = first
	case o.NoImplicitModule:
		return notOneOp(m.Source, start, m.Root.Body())
	}
	return verify.Module(m, verify.Options{Sequential: o.Sequential})
}

func notOneOp(source *diag.Source, start int, top *ir.Block) error {
	count, pos := 0, diag.At(start)
	for op := range top.Ops() {
		if count++; count == 2 {
			pos = op.Pos()
		}
	}
	return source.Errorf(pos, "source must contain a single top-level operation, found: %d", count)
}
