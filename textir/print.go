package textir

import (
	"io"

	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/print"
)

// PrintOptions change how a module is printed. The zero value prints as mlir-opt does.
type PrintOptions struct {
	Generic    bool // every op in the generic form
	DebugInfo  bool // the location of every op and argument
	LocalScope bool // no aliases, for types or for locations
	NoAliases  bool // no aliases for types
	Sequential bool // start no goroutine
	Compact    bool // the text of docs/compact.md, unless Generic is set

	//lint:ignore U1000 private.Of reaches it through an interface
	privateThresholds
}

type privateThresholds = private.Fields[thresholds]

// thresholds are for the flags that MLIR has for long literals.
type thresholds struct {
	ElideFrom int // if not 0, leave out the values of dense literals with this many elements or more
	HexFrom   int // if not 0, write dense literals as bytes from this many elements on, not from 101
}

// Print writes the text of a module, which ends with one newline.
// The module need not be valid. It stops with an error at the limit of docs/limits.md on a text
// that is out of all proportion to its input.
func Print(w io.Writer, m *ir.Module) error { return PrintOptions{}.Print(w, m) }

// Print is the function [Print] with options.
func (o PrintOptions) Print(w io.Writer, m *ir.Module) error {
	long := private.Of(&o)
	return print.Options{Generic: o.Generic, DebugInfo: o.DebugInfo, LocalScope: o.LocalScope, NoAliases: o.NoAliases,
		Sequential: o.Sequential, Compact: o.Compact, ElideFrom: long.ElideFrom, HexFrom: long.HexFrom}.Print(w, m)
}
