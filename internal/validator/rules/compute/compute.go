// Package compute checks the core instructions that make values from values: arithmetic,
// bits, comparisons, conversions, composites and derivatives.
package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	registerArithmetic(t)
	registerProducts(t)
	registerDotProducts(t)
	registerBits(t)
	registerLogic(t)
	registerConversions(t)
	registerPointerCasts(t)
	registerVectors(t)
	registerComposites(t)
	registerCopies(t)
	registerVendors(t)
	registerEncodings(t)
}

const result = shape.Result

var (
	floats     = shape.Float.OrVector()
	ints       = shape.Int.OrVector()
	unsigneds  = shape.Unsigned.OrVector()
	bools      = shape.Bool.OrVector()
	numbers    = shape.Number.OrVector()
	likeResult = shape.Same(result)
)

// alike is the rule that all operands have the result's type.
func alike(s shape.Shape) check.Rule { return shape.Signature(s, likeResult.Repeated()) }

// orCooperative chooses between two rules by whether the result is a cooperative matrix.
func orCooperative(plain, cooperative check.Rule) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if c.Type(in.Type).IsCooperativeMatrix() {
			cooperative(c, in)
		} else {
			plain(c, in)
		}
	}
}

// computable refuses a result that the module can only load, store, copy and convert.
func computable(c *check.Context, in *stream.Inst) {
	if t := c.Type(in.Type); c.HoldsStorageOnly(t) {
		c.Errorf(in, "%v cannot make a %v: that needs the capability Int8, Int16 or Float16, beyond those for storage", in.Opcode, t)
	} else if pointsToStorageOnly(c, t) {
		c.Errorf(in, "%v cannot make a %v: without the capability Int8, Int16 or Float16, a pointer to such numbers needs an OpTypeForwardPointer", in.Opcode, t)
	}
}

// differ reports whether two types are known to have different counts.
func differ(a, b stream.Type) bool {
	x, knownX := a.Count()
	y, knownY := b.Count()
	return knownX && knownY && x != y
}
