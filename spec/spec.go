// Package spec holds the facts of the SPIR-V specification as static tables:
// every instruction, operand kind, enumerant and extended instruction set of
// Khronos's grammar, and where MLIR 22 departs from it.
//
// Slices and pointers returned here point into those tables and must not be
// modified. The numbers behind Kind and Class change with the grammar.
package spec

//go:generate go run ../internal/gen/specgen -grammar ../../shared/grammar -out .

import "strconv"

// Version is a SPIR-V version, as in a module's header word.
type Version uint32

// The released versions.
const (
	V1_0 Version = 0x10000 + iota<<8
	V1_1
	V1_2
	V1_3
	V1_4
	V1_5
	V1_6
)

// VersionNone means "in no core version" as a minimum and "no limit" as a maximum.
const VersionNone Version = 0

// String returns MLIR's spelling, such as "v1.3", or "none".
func (v Version) String() string {
	if v == VersionNone {
		return "none"
	}
	return "v" + strconv.Itoa(int(v>>16&0xff)) + "." + strconv.Itoa(int(v>>8&0xff))
}

// Availability says what a module needs to use an instruction or an enumerant.
type Availability struct {
	MinVersion, MaxVersion Version
	// Capabilities lists alternatives. For an enumerant of KindCapability it
	// lists the capabilities which that one implies.
	Capabilities []Capability
	// Extensions lists alternatives.
	Extensions []string
}

// Quantifier says how often an operand occurs.
type Quantifier uint8

// The quantifiers.
const (
	One Quantifier = iota
	Optional
	Variadic
)

// Operand is an operand of an instruction or a parameter of an enumerant.
type Operand struct {
	Kind       Kind
	Quantifier Quantifier
	Name       string // a snake-case identifier, unique within its list
}
