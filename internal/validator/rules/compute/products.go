package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// A dimension is a size in the type of one of an instruction's slots.
type dimension struct {
	slot shape.Slot
	rows bool // of a matrix; else its columns, or the components of a vector
}

func rows(slot shape.Slot) dimension   { return dimension{slot, true} }
func length(slot shape.Slot) dimension { return dimension{slot, false} }

func registerProducts(t *check.Table) {
	vector := shape.Float.Vector()
	matrix := vector.Matrix()
	vectorOperand, matrixOperand := vector.Like(result, shape.Component), matrix.Like(result, shape.Component)
	t.On(shape.Signature(vector, likeResult, shape.ComponentOf(result)), spec.OpVectorTimesScalar)
	t.On(shape.Signature(shape.Either(matrix, shape.Number.Cooperative()), likeResult, shape.ComponentOf(result)), spec.OpMatrixTimesScalar)
	for _, product := range []struct {
		opcode spec.Opcode
		types  check.Rule
		equal  [][2]dimension
	}{
		{spec.OpVectorTimesMatrix, shape.Signature(vector, vectorOperand, matrixOperand),
			[][2]dimension{{length(result), length(1)}, {length(0), rows(1)}}},
		{spec.OpMatrixTimesVector, shape.Signature(vector, matrixOperand, vectorOperand),
			[][2]dimension{{length(result), rows(0)}, {length(0), length(1)}}},
		{spec.OpMatrixTimesMatrix, shape.Signature(matrix, matrixOperand, matrixOperand),
			[][2]dimension{{rows(result), rows(0)}, {length(result), length(1)}, {length(0), rows(1)}}},
		{spec.OpOuterProduct, shape.Signature(matrix, vectorOperand, vectorOperand),
			[][2]dimension{{rows(result), length(0)}, {length(result), length(1)}}},
		{spec.OpTranspose, shape.Signature(matrix, matrixOperand),
			[][2]dimension{{rows(result), length(0)}, {length(result), rows(0)}}},
	} {
		t.On(product.types, product.opcode)
		t.On(equalDimensions(product.equal), product.opcode)
	}
	t.On(computable, spec.OpTranspose)
}

func equalDimensions(pairs [][2]dimension) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		for _, pair := range pairs {
			if differ(pair[0].counted(c, in), pair[1].counted(c, in)) {
				c.Errorf(in, "the sizes of %v do not fit: %s, but %s", in.Opcode, pair[0].describe(c, in), pair[1].describe(c, in))
			}
		}
	}
}

func (d dimension) whole(c *check.Context, in *stream.Inst) stream.Type {
	if d.slot == result {
		return c.Type(in.Type)
	}
	return c.TypeOf(in.ID(int(d.slot)))
}

// counted returns the type whose count is the dimension.
func (d dimension) counted(c *check.Context, in *stream.Inst) stream.Type {
	if d.rows {
		return d.whole(c, in).Element()
	}
	return d.whole(c, in)
}

func (d dimension) describe(c *check.Context, in *stream.Inst) string {
	count, _ := d.counted(c, in).Count()
	unit := "components"
	if d.rows {
		unit = "rows"
	} else if d.whole(c, in).IsMatrix() {
		unit = "columns"
	}
	return c.Sprintf("%s, %v, has %d %s", [...]string{"the result", "the first operand", "the second operand"}[d.slot+1], d.whole(c, in), count, unit)
}
