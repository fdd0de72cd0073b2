package exact

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Marks are the decorations of a result, sorted by what they mean to a rewrite.
type Marks uint8

const (
	Relaxed    Marks = 1 << iota // may be computed less precisely, so also more
	NoWrap                       // a promise, which may be forgotten but not moved
	FastMath                     // see [Evaluator.Allows]
	Precise                      // may not be combined with another operation
	NonUniform                   // must stay on the very value that is used
	Unknown                      // may change the result
)

const fastMathAttr = "fp_fast_math_mode"

// MarksOf returns those of the result of op.
func MarksOf(op *ir.Op) (marks Marks) {
	for _, entry := range op.Attrs().Entries() {
		marks |= MarkNamed(entry.Name)
	}
	return marks
}

// MarkNamed returns the mark that an attribute is, or 0.
func MarkNamed(name string) Marks {
	switch name {
	case "indices", "components":
		return 0
	case fastMathAttr:
		return FastMath
	}
	switch decoration, found := opdef.DecorationNamed(name); {
	case !found:
		return 0
	case decoration == spec.DecorationRelaxedPrecision:
		return Relaxed
	case decoration == spec.DecorationNoSignedWrap, decoration == spec.DecorationNoUnsignedWrap:
		return NoWrap
	case decoration == spec.DecorationNoContraction:
		return Precise
	case decoration == spec.DecorationNonUniform:
		return NonUniform
	}
	return Unknown
}
