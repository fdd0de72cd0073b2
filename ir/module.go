// Package ir is the in-memory form of a program: ops that hold regions of blocks of ops,
// the values that flow between them, and their types and attributes.
//
// Begin with [Module], which textir and spvbin read and write, and [Op.Walk]. Package
// dialect says what each op means, and has the convenient way to create one.
//
// Types and attributes are immutable and belong to a [Context]; two are equal if their
// pointers are. Values never cross a function's edge: what lives at module scope is a
// symbol, named by an attribute. A module is for one goroutine at a time, even to be
// printed or verified; separate modules share nothing. To note something about each value,
// op or block of a function, use a [ValueTable].
package ir

import (
	"cmp"

	"github.com/spvir/spvir/diag"
)

// A Module is one tree of ops, with the context of its types and the input it came from.
type Module struct {
	Context *Context
	Source  *diag.Source // what the ops' positions refer to; nil for a module built in memory
	Root    *Op          // a spirv.module, or a builtin module around other ops

	metadata *[]Resource // a pointer, so that modules stay comparable
}

// Metadata returns what a text has between {-# and #-}. A binary has no place for it.
func (m *Module) Metadata() []Resource {
	if m.metadata == nil {
		return nil
	}
	return *m.metadata
}

// SetMetadata replaces what [Module.Metadata] returns.
func (m *Module) SetMetadata(entries []Resource) { m.metadata = &entries }

// A Resource is one entry of a text's metadata, such as the bytes of a dense_resource.
type Resource struct {
	Section    string // dialect_resources or external_resources
	Group, Key string
	Value      *Attr // a string or a bool
	Pos        diag.Pos
}

// Errorf returns an error at the position of op. The module that a text only implies
// stands where its first op does.
func (m *Module) Errorf(op *Op, format string, args ...any) *diag.Diagnostic {
	pos := op.pos
	if body := op.Body(); pos == 0 && body != nil && body.First() != nil {
		pos = body.First().pos
	}
	return m.Source.Errorf(cmp.Or(pos, diag.At(0)), format, args...)
}
