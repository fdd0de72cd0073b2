package spec

import (
	"slices"
	"strings"
)

// Implies returns the capabilities that c directly implies by the grammar.
func (c Capability) Implies() []Capability {
	if e := KindCapability.Lookup(uint32(c)); e != nil {
		return e.Availability.Capabilities
	}
	return nil
}

// ImpliesInMLIR is like Implies, but follows MLIR 22 where that knows c.
func (c Capability) ImpliesInMLIR() []Capability {
	if e := KindCapability.Lookup(uint32(c)); e != nil && e.MLIR != nil {
		return e.MLIR.Capabilities
	}
	return c.Implies()
}

// Extension is a SPIR-V extension.
type Extension struct {
	Name   string
	InMLIR bool // MLIR 22 knows it
}

// Extensions returns every extension that the grammar or MLIR 22 names, sorted by name.
func Extensions() []Extension { return extensions }

// FindExtension returns the extension with that name, or nil.
func FindExtension(name string) *Extension {
	i, ok := slices.BinarySearchFunc(extensions, name, func(e Extension, name string) int {
		return strings.Compare(e.Name, name)
	})
	if !ok {
		return nil
	}
	return &extensions[i]
}
