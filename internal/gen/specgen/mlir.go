package main

import (
	_ "embed"
	"slices"
)

// mlirJSON holds what mlirFacts describes, taken from the TableGen records of MLIR 22.1.
//
//go:embed mlir22.json
var mlirJSON []byte

// mlirFacts is where MLIR 22's enums depart from the grammar.
type mlirFacts struct {
	Kinds      map[string]mlirKind // by the grammar's name
	Extensions []string            // all that MLIR knows
}

type mlirKind struct {
	// Known lists inclusive ranges of the values that MLIR has, rather than
	// those it lacks, so that it stays true with a newer grammar.
	Known        [][2]number
	PrintOrder   []number                // of the bits, if not ascending
	Names        map[uint32]string       // if not the grammar's
	Availability map[uint32]availability // if not the grammar's
}

func (k mlirKind) knows(value number) bool {
	return slices.ContainsFunc(k.Known, func(r [2]number) bool { return r[0] <= value && value <= r[1] })
}

// spellings returns the enumerant's name, MLIR's if it has one, and then its aliases.
func (k mlirKind) spellings(e enumerant) []string {
	names := append([]string{e.Name}, e.Aliases...)
	preferred, ok := k.Names[uint32(e.Value)]
	if !ok {
		return names
	}
	return append([]string{preferred}, slices.DeleteFunc(names, func(n string) bool { return n == preferred })...)
}
