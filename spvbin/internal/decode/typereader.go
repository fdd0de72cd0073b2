package decode

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A typeReader reads the operands of one OpType instruction. It keeps its first error,
// and gives zero values after that.
type typeReader struct {
	*decoder
	inst     *stream.Inst
	operands []rawOperand
	err      error
}

func (r *typeReader) require(holds bool, message string) {
	if !holds && r.err == nil {
		r.err = errors.New(message)
	}
}

func (r *typeReader) word(i int) uint32 { return r.operands[i].word }

func (r *typeReader) id(i int) stream.ID { return r.operands[i].id() }

func (r *typeReader) typ(i int) (t *ir.Type) {
	if r.err == nil {
		t, r.err = r.typeBefore(r.id(i), r.inst)
		r.types.forward.meet(r.types.open[r.find(r.id(i))])
	}
	return t
}

// part is typ for an element or a parameter.
func (r *typeReader) part(i int) *ir.Type {
	t := r.typ(i)
	r.require(holdsData(t), "void and function types cannot be elements or parameters")
	return t
}

func (r *typeReader) parts(from, to int) (types []*ir.Type) {
	for i := from; i < to; i++ {
		types = append(types, r.part(i))
	}
	return types
}

func holdsData(t *ir.Type) bool { return t.Kind() != ir.TypeNone && t.Kind() != ir.TypeFunction }

// size reads an integer constant, or the symbol of a specialization constant.
func (r *typeReader) size(i int) ir.Size {
	if r.err != nil {
		return ir.Size{}
	}
	declared, err := r.valueBefore(r.id(i), r.inst)
	if r.err = err; err != nil {
		return ir.Size{}
	}
	r.require(declared.typ.IsInt(), "a size in a type must be an integer")
	if value, known := r.integer(r.id(i)); known {
		r.require(value <= math.MaxInt64, "a size in a type must be below 2^63")
		return ir.Size{N: int64(value)}
	}
	r.require(declared.literal == nil && r.binary.Def(r.id(i)).Opcode != spec.OpUndef, "a size in a type must be a constant")
	var symbol *ir.Attr
	if r.err == nil {
		symbol, r.err = r.promote(r.id(i))
	}
	return ir.Size{Symbol: symbol.Text()}
}

func (r *typeReader) count(i int) ir.Size {
	size := r.size(i)
	r.require(size != ir.Size{}, "a length in a type must be at least 1")
	return size
}

func (r *typeReader) enumSize(i int, kind spec.Kind) ir.Size {
	size := r.size(i)
	r.require(size.Symbol != "" || size.N <= math.MaxUint32 && kind.Known(uint32(size.N)), fmt.Sprintf("unknown %v %d", kind, size.N))
	return size
}

func (r *typeReader) read() ir.TypeSpec {
	switch r.inst.Opcode {
	case spec.OpTypeVoid:
		return ir.TypeSpec{Kind: ir.TypeNone}
	case spec.OpTypeBool:
		return ir.TypeSpec{Kind: ir.TypeInt, Width: 1}
	case spec.OpTypeInt:
		return r.integerType()
	case spec.OpTypeFloat:
		return r.floatType()
	case spec.OpTypeVector:
		return r.vector()
	case spec.OpTypeMatrix:
		return r.matrix()
	case spec.OpTypeArray:
		return ir.TypeSpec{Kind: ir.TypeArray, Elem: r.part(0), Len: r.count(1)}
	case spec.OpTypeRuntimeArray:
		return ir.TypeSpec{Kind: ir.TypeRuntimeArray, Elem: r.part(0)}
	case spec.OpTypePointer:
		return ir.TypeSpec{Kind: ir.TypePointer, Storage: spec.StorageClass(r.word(0)), Elem: r.typ(1)}
	case spec.OpTypeFunction:
		return r.function()
	case spec.OpTypeGraphARM:
		return r.graph()
	case spec.OpTypeImage:
		return r.image()
	case spec.OpTypeSampledImage:
		image := r.typ(0)
		r.require(image.Kind() == ir.TypeImage, "the operand must be an image type")
		return ir.TypeSpec{Kind: ir.TypeSampledImage, Elem: image}
	case spec.OpTypeCooperativeMatrixKHR:
		return r.cooperativeMatrix()
	case spec.OpTypeTensorARM:
		return r.tensor()
	}
	return r.asInstruction()
}

func (r *typeReader) integerType() ir.TypeSpec {
	r.require(r.word(0) > 0 && r.word(0) <= limit.IntegerBits, fmt.Sprintf("an integer cannot have %d bits", r.word(0)))
	r.require(r.word(1) <= 1, "the signedness must be 0 or 1")
	s := ir.TypeSpec{Kind: ir.TypeInt, Width: int(r.word(0)), Sign: ir.Signedness(r.word(1))}
	if s.Width == 1 && s.Sign == ir.Signless { // i1 is the bool
		s.Sign = ir.Unsigned
	}
	return s
}

func (r *typeReader) floatType() ir.TypeSpec {
	s := ir.TypeSpec{Kind: ir.TypeFloat, Width: int(r.word(0)), Encoded: len(r.operands) > 1}
	fits := s.Width == 16 || s.Width == 32 || s.Width == 64
	if s.Encoded {
		s.Encoding = spec.FPEncoding(r.word(1))
		fits = s.Width == 16
		if s.Encoding != spec.FPEncodingBFloat16KHR {
			fits = s.Width == 4 || s.Width == 6 || s.Width == 8
		}
	}
	r.require(fits, fmt.Sprintf("a float of this encoding cannot have %d bits", r.word(0)))
	return s
}

func (r *typeReader) vector() ir.TypeSpec {
	component := r.typ(0)
	r.require(component.IsScalar() || component.Kind() == ir.TypePointer, "the components of a vector must be scalars")
	r.require(r.word(1) > 0, "a vector must have a component")
	if r.word(1) == 1 { // of SPV_EXT_long_vector; MLIR's vector<1xf32> is no SPIR-V type
		return r.asInstruction()
	}
	return ir.TypeSpec{Kind: ir.TypeVector, Elem: component, Shape: []int64{int64(r.word(1))}}
}

func (r *typeReader) matrix() ir.TypeSpec {
	column := r.typ(0)
	r.require(column.Kind() == ir.TypeVector && column.Elem().IsFloat(), "the columns of a matrix must be vectors of floats")
	r.require(r.word(1) >= 2 && r.word(1) <= 4, "a matrix must have 2, 3 or 4 columns")
	return ir.TypeSpec{Kind: ir.TypeMatrix, Elem: column, Len: ir.Size{N: int64(r.word(1))}}
}

func (r *typeReader) function() ir.TypeSpec {
	s := ir.TypeSpec{Kind: ir.TypeFunction, Inputs: r.parts(1, len(r.operands))}
	if r.typ(0).Kind() != ir.TypeNone {
		s.Results = r.parts(0, 1)
	}
	return s
}

func (r *typeReader) graph() ir.TypeSpec {
	inputs := min(uint64(r.word(0)), uint64(len(r.operands)-1))
	r.require(inputs == uint64(r.word(0)), "the graph type has fewer types than inputs")
	return ir.TypeSpec{Kind: ir.TypeFunction, Inputs: r.parts(1, 1+int(inputs)), Results: r.parts(1+int(inputs), len(r.operands))}
}

func (r *typeReader) image() ir.TypeSpec {
	sampled := r.typ(0)
	image := ir.Image{Dim: spec.Dim(r.word(1)), Depth: r.word(2), Arrayed: r.word(3), Multisampled: r.word(4), Sampled: r.word(5),
		Format: spec.ImageFormat(r.word(6)), HasAccess: len(r.operands) > 7}
	if image.HasAccess {
		image.Access = spec.AccessQualifier(r.word(7))
	}
	r.require(sampled.IsScalar() || sampled.Kind() == ir.TypeNone, "the sampled type of an image must be a scalar or void")
	r.require(image.Depth <= 2 && image.Sampled <= 2, "the operands 'depth' and 'sampled' must be 0, 1 or 2")
	r.require(image.Arrayed <= 1 && image.Multisampled <= 1, "the operands 'arrayed' and 'ms' must be 0 or 1")
	return ir.TypeSpec{Kind: ir.TypeImage, Elem: sampled, Image: image}
}

func (r *typeReader) cooperativeMatrix() ir.TypeSpec {
	component := r.typ(0)
	r.require(component.IsScalar(), "the components of a cooperative matrix must be scalars")
	return ir.TypeSpec{Kind: ir.TypeCoopMatrix, Elem: component, Coop: ir.Coop{Scope: r.enumSize(1, spec.KindScope),
		Rows: r.count(2), Columns: r.count(3), Use: r.enumSize(4, spec.KindCooperativeMatrixUse)}}
}

// tensor gives MLIR's type if serializing that leads back to the same rank and shape.
func (r *typeReader) tensor() ir.TypeSpec {
	const highestRank = 1 << 10 // that is written out as dimensions
	s := ir.TypeSpec{Kind: ir.TypeTensorARM, Elem: r.typ(0)}
	r.require(s.Elem.IsScalar(), "the elements of a tensor must be scalars")
	if len(r.operands) == 1 {
		return s
	}
	rank := r.count(1)
	if r.err != nil || rank.Symbol != "" || rank.N > highestRank {
		return r.asInstruction()
	}
	s.Shape = slices.Repeat([]int64{ir.Dynamic}, int(rank.N))
	if len(r.operands) == 2 {
		return s
	}
	shape, err := r.valueBefore(r.id(2), r.inst)
	if r.err = err; err != nil || shape.typ != r.ctx.Array(r.ctx.I32(), rank.N, 0) || shape.literal.Kind() != ir.AttrArray {
		return r.asInstruction()
	}
	for i, extent := range shape.literal.Elems() {
		if s.Shape[i] = int64(extent.Bits()); extent.Kind() != ir.AttrInt || s.Shape[i] == 0 {
			return r.asInstruction()
		}
	}
	return s
}

func (r *typeReader) asInstruction() ir.TypeSpec {
	s := ir.TypeSpec{Kind: ir.TypeInstruction, Opcode: r.inst.Opcode}
	if r.err == nil {
		s.Params, r.err = r.operandAttrs(r.operands, func(id stream.ID) (*ir.Attr, error) {
			if _, err := r.declarationBefore(id, r.inst); err != nil {
				return nil, err
			}
			return r.argument(id)
		})
	}
	return s
}
