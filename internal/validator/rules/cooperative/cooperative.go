// Package cooperative checks cooperative matrices and vectors, and the tensor layouts that address them.
// Arithmetic on them is with that on other types, in package compute.
package cooperative

import (
	"slices"
	"strconv"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	registerTypes(t)
	registerMatrixMemory(t)
	registerMatrixMath(t)
	registerConversions(t)
	registerArrays(t)
	registerVectors(t)
	registerLayouts(t)
	registerTensorMemory(t)
}

const result = shape.Result

var (
	matrixKHR = shape.Of(spec.OpTypeCooperativeMatrixKHR)
	matrixNV  = shape.Of(spec.OpTypeCooperativeMatrixNV)
	buffers   = []spec.StorageClass{spec.StorageClassWorkgroup, spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer}
)

// A trait is an operand of a matrix's type.
type trait int

const (
	scope trait = 1 + iota
	rows
	columns
	use
)

func (t trait) String() string { return [...]string{"", "scope", "rows", "columns", "use"}[t] }

// of returns a trait's value, unless specializing can change it.
func (t trait) of(c *check.Context, matrix stream.Type) (value uint64, known bool) {
	return c.Integer(matrix.ID(int(t)))
}

func (t trait) spell(c *check.Context, matrix stream.Type) string {
	value, _ := t.of(c, matrix)
	switch t {
	case scope:
		return c.Sprintf("the scope %v", spec.Scope(value))
	case use:
		return "the use " + useName(spec.CooperativeMatrixUse(value))
	}
	return c.Sprintf("%d %v", value, t)
}

func useName(u spec.CooperativeMatrixUse) string {
	if enumerant := spec.KindCooperativeMatrixUse.Lookup(uint32(u)); enumerant != nil {
		return enumerant.GrammarName()
	}
	return strconv.Itoa(int(u))
}

const (
	useA spec.CooperativeMatrixUse = iota
	useB
	accumulator
)

// A matrix is the type in one of an instruction's slots, with its name in messages.
type matrix struct {
	stream.Type
	name string
}

func resultOf(c *check.Context, in *stream.Inst) matrix { return matrix{c.Type(in.Type), "the result"} }

// agree reports an error if two traits are known to differ.
func agree(c *check.Context, in *stream.Inst, a matrix, ofA trait, b matrix, ofB trait) {
	if shape.Differ(c, a.ID(int(ofA)), b.ID(int(ofB))) {
		c.Errorf(in, "the matrices of %v do not fit: %s has %s, but %s has %s", in.Opcode, a.name, ofA.spell(c, a.Type), b.name, ofB.spell(c, b.Type))
	}
}

// expectUse reports an error if a matrix is known to have none of the uses.
func expectUse(c *check.Context, in *stream.Inst, m matrix, uses ...spec.CooperativeMatrixUse) {
	if value, known := use.of(c, m.Type); known && !slices.Contains(uses, spec.CooperativeMatrixUse(value)) {
		var names []string
		for _, u := range uses {
			names = append(names, useName(u))
		}
		c.Errorf(in, "%s of %v must have the use %s, but has %s", m.name, in.Opcode, check.Or(names), use.spell(c, m.Type))
	}
}
