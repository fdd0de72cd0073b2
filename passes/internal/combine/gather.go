package combine

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A plan is the way to put lanes together with the fewest instructions.
type plan struct {
	lanes []lane
	way   way
	cost  int          // in instructions
	from  [2]*ir.Value // the value that exists, the vector to insert into, or those to shuffle
	at    int          // where to insert
}

type way uint8

const (
	asConstant way = iota // or undefined
	asItIs
	byExtracting
	byInserting
	byShuffling
	byConstructing
)

func planFor(lanes []lane) plan {
	p := plan{lanes: lanes, cost: 1}
	vectors, loose, constants := 0, 0, 0
	for _, l := range lanes {
		switch {
		case l.isConstant:
			constants = 1
		case l.vector == nil && l.scalar != nil:
			loose++
		case l.vector != nil && l.vector != p.from[0] && l.vector != p.from[1]:
			if vectors++; vectors <= len(p.from) {
				p.from[vectors-1] = l.vector
			}
		}
	}
	misplaced := 0
	for i, l := range lanes {
		if !l.isAt(p.from[0], i) {
			misplaced, p.at = misplaced+1, i
		}
	}
	fits := vectors == 1 && p.from[0].Type().Len() == int64(len(lanes))
	switch {
	case vectors+loose == 0:
		return plan{lanes: lanes, way: asConstant}
	case len(lanes) == 1 && lanes[0].scalar != nil:
		return plan{lanes: lanes, way: asItIs, from: [2]*ir.Value{lanes[0].scalar}}
	case len(lanes) == 1:
		p.way = byExtracting
	case fits && misplaced == 0:
		p.way, p.cost = asItIs, 0
	case fits && misplaced == 1 && lanes[p.at].vector == nil:
		p.way = byInserting
	default:
		p.way = byConstructing
		extracted := false
		for rest := lanes; len(rest) > 0; {
			part := rest[:partLength(rest)]
			p.cost += planForPart(part).cost
			extracted = extracted || len(part) == 1 && part[0].vector != nil
			rest = rest[len(part):]
		}
		if (p.cost > 1 || extracted) && loose == 0 && vectors+constants <= len(p.from) {
			p.way, p.cost = byShuffling, 1
		}
	}
	return p
}

// partLength returns how many lanes make the next operand of a construct.
func partLength(lanes []lane) int {
	const longest = 4 // other lengths need a capability
	n := 1
	for n < min(len(lanes), longest) && lanes[0].vector != nil && lanes[n].vector == lanes[0].vector {
		n++
	}
	return n
}

// planForPart is [planFor] for one lane, or for several of one vector.
func planForPart(lanes []lane) plan {
	if len(lanes) == 1 {
		return planFor(lanes)
	}
	p := plan{lanes: lanes, way: asItIs, from: [2]*ir.Value{lanes[0].vector}}
	for i, l := range lanes {
		if !l.isAt(p.from[0], i) || p.from[0].Type().Len() != int64(len(lanes)) {
			p.way, p.cost = byShuffling, 1
		}
	}
	return p
}

// uses reports whether the plan takes v as an operand.
func (p plan) uses(v *ir.Value) bool {
	for i, l := range p.lanes {
		alone := (i == 0 || p.lanes[i-1].vector != l.vector) && partLength(p.lanes[i:]) == 1
		if l.vector == v || l.scalar == v && (l.vector == nil || alone && p.way != byShuffling) {
			return true
		}
	}
	return false
}

// freedBy counts the ops that move lanes to op, and go with it although the plans are carried out.
func freedBy(op *ir.Op, plans ...plan) (count int) {
	var buffer [mostHops]*ir.Op
	going := append(buffer[:0], op)
	for next := 0; next < len(going); next++ {
		for _, v := range going[next].Operands() {
			inner := v.Op()
			if len(going) < cap(going) && movesLanes(inner) && usedOnlyBy(v, going[next]) && !slices.Contains(going, inner) &&
				!slices.ContainsFunc(plans, func(p plan) bool { return p.uses(v) }) {
				going = append(going, inner)
			}
		}
	}
	return len(going) - 1
}

// typeFor returns the scalar or the vector with so many lanes.
func typeFor(scalar *ir.Type, lanes int) *ir.Type {
	if lanes == 1 {
		return scalar
	}
	return scalar.Context().Vector(scalar, int64(lanes))
}

// gather carries out a plan before at.
func (c *combiner) gather(at *ir.Op, scalar *ir.Type, p plan) *ir.Value {
	if p.way == asItIs {
		return p.from[0]
	}
	t := typeFor(scalar, len(p.lanes))
	switch {
	case p.way != asConstant:
		return c.create(at, t, c.lastStep(at, scalar, p))
	case slices.ContainsFunc(p.lanes, func(l lane) bool { return l.isConstant }):
		return c.constantOf(at, t, p.lanes)
	}
	return c.undefined(at, t)
}

// constantOf has zeros for the lanes that are not constants.
func (c *combiner) constantOf(at *ir.Op, t *ir.Type, lanes []lane) *ir.Value {
	return c.r.Constant(at, t, constant.Build(t, func(i int64) (uint64, bool) { return lanes[i].bits, true }))
}

// lastStep carries out a plan that costs something, but for its last instruction.
func (c *combiner) lastStep(at *ir.Op, scalar *ir.Type, p plan) step {
	ctx := c.r.Context
	switch p.way {
	case byExtracting:
		return c.extraction(p.from[0], ctx.I32Attr(p.lanes[0].index))
	case byInserting:
		return c.insertion(c.gather(at, scalar, planFor(p.lanes[p.at:][:1])), p.from[0], ctx.I32Attr(int64(p.at)))
	case byShuffling:
		first, second := p.from[0], p.from[1]
		selectors := make([]*ir.Attr, len(p.lanes))
		for i, l := range p.lanes {
			if l.isConstant {
				if l.index = int64(i); second == nil {
					second = c.constantOf(at, typeFor(scalar, len(p.lanes)), p.lanes)
				}
			}
			if l.vector != first && !l.isUndefined() {
				l.index += first.Type().Len()
			}
			selectors[i] = ctx.I32Attr(l.index)
		}
		if second == nil {
			second = first
		}
		return step{dialect.Info(spec.OpVectorShuffle), []*ir.Value{first, second}, ir.NamedAttr{Name: "components", Value: ctx.ArrayAttr(selectors...)}}
	}
	var parts []*ir.Value
	for rest := p.lanes; len(rest) > 0; {
		n := partLength(rest)
		parts, rest = append(parts, c.gather(at, scalar, planForPart(rest[:n]))), rest[n:]
	}
	return construction(parts)
}

func (c *combiner) extraction(from *ir.Value, path ...*ir.Attr) step {
	return step{dialect.Info(spec.OpCompositeExtract), []*ir.Value{from}, ir.NamedAttr{Name: "indices", Value: c.r.Context.ArrayAttr(path...)}}
}

func (c *combiner) insertion(part, into *ir.Value, path ...*ir.Attr) step {
	return step{dialect.Info(spec.OpCompositeInsert), []*ir.Value{part, into}, ir.NamedAttr{Name: "indices", Value: c.r.Context.ArrayAttr(path...)}}
}

func construction(parts []*ir.Value) step {
	return step{info: dialect.Info(spec.OpCompositeConstruct), operands: parts}
}

// regather makes the result of an op that moves lanes from where they first come from, if that is no dearer.
func (c *combiner) regather(op *ir.Op) bool {
	t := op.Type()
	read := laneSet(1)
	if !t.IsScalar() {
		read = c.lanesRead(op.Result())
	}
	var buffer [4]lane
	lanes := buffer[:0]
	for i := range t.Len() {
		if lanes = append(lanes, lane{}); read>>i&1 != 0 {
			lanes[i] = c.trace(stepBack(op, i))
		}
	}
	p := planFor(lanes)
	if p.cost == 0 {
		return c.replace(op, c.gather(op, t.Scalar(), p))
	}
	skipsOperand := false
	for _, v := range op.Operands() {
		skipsOperand = skipsOperand || !v.Op().Has(ir.ConstantLike) && !p.uses(v)
	}
	if skipsOperand && (p.cost == 1 || freedBy(op, p) >= p.cost) {
		return c.becomeStep(op, c.lastStep(op, t.Scalar(), p))
	}
	return op.Opcode() == spec.OpCompositeInsert && read>>pathOf(op)[0].Int()&1 == 0 && c.replace(op, op.Operand(1))
}
