package combine

import (
	"slices"

	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

const (
	mostLanes = 16
	mostHops  = 32 // through a chain, so that many looks at a long one stay linear
)

// A lane says where one component of a vector, or a scalar, first comes from. The zero lane is undefined.
type lane struct {
	vector     *ir.Value // that holds it at index; nil if it began as a scalar
	index      int64
	scalar     *ir.Value // that is the same, if there is one
	bits       uint64
	isConstant bool
}

func (l lane) isUndefined() bool { return l == lane{} }

// isAt reports whether the component of v at index will do for l.
func (l lane) isAt(v *ir.Value, index int) bool {
	return l.isUndefined() || l.vector == v && l.index == int64(index)
}

func isVector(t *ir.Type) bool {
	return t.Kind() == ir.TypeVector && t.Len() <= mostLanes && constant.Width(t) > 0
}

func movesParts(op *ir.Op) bool {
	switch op.Opcode() {
	case spec.OpCompositeExtract, spec.OpCompositeInsert, spec.OpCompositeConstruct, spec.OpVectorShuffle:
		return true
	}
	return false
}

// movesLanes reports whether op only moves the components of vectors.
func movesLanes(op *ir.Op) bool {
	if op.Opcode() == spec.OpCompositeExtract {
		return isVector(op.Operand(0).Type())
	}
	return movesParts(op) && isVector(op.Type()) &&
		(op.Opcode() != spec.OpVectorShuffle || isVector(op.Operand(0).Type()) && isVector(op.Operand(1).Type()))
}

func pathOf(op *ir.Op) []*ir.Attr { return op.Attr("indices").Elems() }

// selected returns what a shuffle puts at index, or nil if that is undefined.
func selected(shuffle *ir.Op, index int64) (*ir.Value, int64) {
	index = shuffle.Attr("components").Elems()[index].Int()
	if first := shuffle.Operand(0).Type().Len(); index >= first {
		return shuffle.Operand(1), index - first
	} else if index < 0 {
		return nil, 0
	}
	return shuffle.Operand(0), index
}

// stepBack returns the operand, and its component, that op moves to index.
func stepBack(op *ir.Op, index int64) (*ir.Value, int64) {
	switch op.Opcode() {
	case spec.OpCompositeExtract:
		return op.Operand(0), pathOf(op)[0].Int()
	case spec.OpVectorShuffle:
		return selected(op, index)
	case spec.OpCompositeInsert:
		if pathOf(op)[0].Int() == index {
			return op.Operand(0), 0
		}
		return op.Operand(1), index
	}
	i := 0
	for ; index >= op.Operand(i).Type().Len(); i++ {
		index -= op.Operand(i).Type().Len()
	}
	return op.Operand(i), index
}

// trace follows a component of v back through the ops that move it.
func (c *combiner) trace(v *ir.Value, index int64) (l lane) {
	for hops := 0; v != nil && v.Op().Opcode() != spec.OpUndef; hops++ {
		op, isScalar := v.Op(), v.Type().IsScalar()
		if op.Has(ir.ConstantLike) {
			if bits, known := constant.Lane(c.Constant(v), index); known {
				return lane{bits: bits, isConstant: true}
			}
		}
		if isScalar {
			l.scalar = v
		}
		if hops == mostHops || !movesLanes(op) || !isOpen(op) {
			if !isScalar {
				l.vector, l.index = v, index
			}
			return l
		}
		v, index = stepBack(op, index)
	}
	return lane{}
}

// appendLanes traces all the components of v.
func (c *combiner) appendLanes(lanes []lane, v *ir.Value) []lane {
	for i := range v.Type().Len() {
		lanes = append(lanes, c.trace(v, i))
	}
	return lanes
}

// A laneSet has a bit for each component.
type laneSet uint32

func allLanes(t *ir.Type) laneSet { return 1<<t.Len() - 1 }

// lanesRead returns the components of a vector on which anything may depend.
func (c *combiner) lanesRead(v *ir.Value) (read laneSet) {
	c.seen = c.seen[:0]
	budget := 2 * mostHops
	// hidden is the components that inserts have replaced on the way to v.
	var follow func(v *ir.Value, hidden laneSet)
	follow = func(v *ir.Value, hidden laneSet) {
		all := allLanes(v.Type()) &^ hidden
		for use := range v.Uses() {
			if budget--; budget < 0 {
				read |= all
			}
			if all&^read == 0 {
				return
			}
			switch op := use.Op(); {
			case op.Opcode() == spec.OpCompositeExtract:
				read |= 1 << pathOf(op)[0].Int() & all
			case op.Opcode() == spec.OpVectorShuffle && movesLanes(op):
				for i := range op.Type().Len() {
					if from, index := selected(op, i); from == v {
						read |= 1 << index & all
					}
				}
			case op.Opcode() == spec.OpCompositeInsert && op.Operand(0) != v:
				follow(op.Result(), hidden|1<<pathOf(op)[0].Int())
			case isComponentwise(op) && !mayTrap(op):
				follow(op.Result(), hidden)
			case (op.Opcode() == spec.OpBranch || op.Opcode() == spec.OpBranchConditional) && !isWide(op):
				for _, edge := range op.Edges() {
					for i, passed := range edge.Args() {
						// A phi is followed once, so with nothing hidden.
						if phi := edge.Block().Args()[i]; passed == v && !slices.Contains(c.seen, phi) {
							c.seen = append(c.seen, phi)
							follow(phi, 0)
						}
					}
				}
			default:
				read |= all
			}
		}
	}
	follow(v, 0)
	return read
}
