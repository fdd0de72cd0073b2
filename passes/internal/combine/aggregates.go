package combine

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/spec"
)

// combineParts serves extracts, inserts, constructs and shuffles.
func (c *combiner) combineParts(op *ir.Op) bool {
	if movesLanes(op) {
		if !greedy.MayBeConstant(op) {
			return false
		}
		if c.regather(op) {
			return true
		}
	}
	switch op.Opcode() {
	case spec.OpVectorShuffle:
		return movesLanes(op) && c.narrow(op)
	case spec.OpCompositeExtract:
		return c.extractFromSource(op) || movesLanes(op) && c.narrow(op)
	case spec.OpCompositeInsert:
		return c.dropReinsertion(op) || c.constructFromInserts(op)
	}
	return c.reuseWhole(op) || movesLanes(op) && c.vectorize(op) || c.transposeWhole(op)
}

// hasParts reports whether a construct of type t has one operand for each index.
func hasParts(t *ir.Type) bool {
	kind := t.Kind()
	return (kind == ir.TypeStruct || kind == ir.TypeArray || kind == ir.TypeMatrix) && t.Len() > 0
}

// mayBeUndefined reports whether every module may have an OpUndef of type t.
func mayBeUndefined(at *ir.Op, t *ir.Type) bool {
	budget := 4 * mostHops
	var may func(t *ir.Type) bool
	may = func(t *ir.Type) bool {
		if budget--; budget < 0 || !hasParts(t) {
			return budget >= 0 && (t.IsScalar() || isVector(t)) && greedy.Computes(at, t)
		}
		if t.Kind() != ir.TypeStruct {
			return may(t.Elem())
		}
		return !slices.ContainsFunc(t.Members(), func(m ir.Member) bool { return !may(m.Type) })
	}
	return may(t)
}

func (c *combiner) fixIndex(op *ir.Op) bool {
	vector := op.Operand(0)
	index, known := constant.Uniform(c.Constant(op.Operand(op.NumOperands() - 1)))
	if !known || !isVector(vector.Type()) || index >= uint64(vector.Type().Len()) {
		return false
	}
	at := c.r.Context.I32Attr(int64(index))
	if op.Opcode() == spec.OpVectorExtractDynamic {
		return c.becomeStep(op, c.extraction(vector, at))
	}
	return c.becomeStep(op, c.insertion(op.Operand(1), vector, at))
}

// extractFromSource takes a part from where it was put, or from the composite around.
func (c *combiner) extractFromSource(op *ir.Op) bool {
	from, path := op.Operand(0), pathOf(op)
search:
	for hops := 0; len(path) > 0 && hasParts(from.Type()) && movesOrCopies(from.Op()); hops++ {
		if hops == mostHops {
			return false
		}
		inner := from.Op()
		at := pathOf(inner)
		shared := min(len(at), len(path))
		switch code := inner.Opcode(); {
		case code == spec.OpCompositeConstruct:
			from, path = inner.Operand(int(path[0].Int())), path[1:]
		case code == spec.OpCopyLogical && typeAt(inner.Operand(0).Type(), path) == op.Type():
			from = inner.Operand(0)
		case code == spec.OpCompositeExtract && len(at)+len(path) <= limit.Indices:
			from, path = inner.Operand(0), slices.Concat(at, path)
		case code == spec.OpCompositeInsert && !slices.Equal(at[:shared], path[:shared]):
			from = inner.Operand(1)
		case code == spec.OpCompositeInsert && len(at) <= len(path):
			from, path = inner.Operand(0), path[shared:]
		case code == spec.OpCompositeInsert && from == op.Operand(0) && from.HasOneUse():
			old := c.create(op, op.Type(), c.extraction(inner.Operand(1), path...))
			return c.becomeStep(op, c.insertion(inner.Operand(0), old, at[shared:]...))
		default:
			break search
		}
	}
	switch {
	case len(path) == 0:
		return c.replace(op, from)
	case from.Op().Opcode() == spec.OpUndef && mayBeUndefined(op, op.Type()):
		return c.replace(op, c.undefined(op, op.Type()))
	case from != op.Operand(0):
		return c.becomeStep(op, c.extraction(from, path...))
	}
	// A vector with other users stays, so that they can be seen to share it.
	inner := source(from, spec.OpCompositeExtract)
	if inner != nil && inner != op && movesLanes(op) && from.HasOneUse() && len(pathOf(inner))+len(path) <= limit.Indices {
		return c.becomeStep(op, c.extraction(inner.Operand(0), slices.Concat(pathOf(inner), path)...))
	}
	return false
}

func movesOrCopies(op *ir.Op) bool {
	return (movesParts(op) || op.Opcode() == spec.OpCopyLogical) && isOpen(op)
}

func typeAt(t *ir.Type, path []*ir.Attr) *ir.Type {
	for _, index := range path {
		t = t.At(index.Int())
	}
	return t
}

// dropReinsertion removes an insert of what is there already, of nothing, or that the next one overwrites.
func (c *combiner) dropReinsertion(op *ir.Op) bool {
	part, whole, path := op.Operand(0), op.Operand(1), pathOf(op)
	if taken := source(part, spec.OpCompositeExtract); part.Op().Opcode() == spec.OpUndef ||
		taken != nil && taken.Operand(0) == whole && slices.Equal(pathOf(taken), path) {
		return c.replace(op, whole)
	}
	later := op
	for range mostHops {
		earlier := source(later.Operand(1), spec.OpCompositeInsert)
		if earlier == nil || !earlier.Result().HasOneUse() {
			break
		}
		if at := pathOf(earlier); len(at) >= len(path) && slices.Equal(at[:len(path)], path) {
			c.r.Revisit(op)
			return c.replace(earlier, earlier.Operand(1))
		}
		later = earlier
	}
	return false
}

// constructFromInserts makes one construct of a chain of inserts that ends in op.
func (c *combiner) constructFromInserts(op *ir.Op) bool {
	t := op.Type()
	if !hasParts(t) || continuesInInsert(op.Result()) {
		return false
	}
	chain := []*ir.Op{op}
	base := op.Operand(1)
	for source(base, spec.OpCompositeInsert) != nil && base.HasOneUse() {
		chain, base = append(chain, base.Op()), base.Op().Operand(1)
	}
	if t.Len() > int64(min(max(mostLanes, 2*len(chain)), limit.InstructionWords-3)) {
		return false
	}
	// An insert deep into a part stays, as one into that part.
	gain, replaced, entered := -1, make([]bool, t.Len()), make([]bool, t.Len())
	for _, insert := range chain {
		path := pathOf(insert)
		if i := path[0].Int(); len(path) == 1 {
			gain, replaced[i] = gain+1, true
		} else if entered[i] {
			gain++ // it is likely to join the other
		} else {
			entered[i] = true
		}
	}
	made, known := source(base, spec.OpCompositeConstruct), c.Constant(base)
	if made != nil && base.HasOneUse() {
		gain++
	}
	if gain < 1 && (made == nil || gain < 0) {
		return false
	}
	values := make([]*ir.Attr, t.Len())
	for i := range t.Len() {
		if known != nil {
			values[i] = constant.Extract(known, t, []*ir.Attr{c.r.Context.I32Attr(i)})
		}
		if !replaced[i] && made == nil && (values[i] == nil && base.Op().Opcode() != spec.OpUndef || !mayBeUndefined(op, t.At(i))) {
			return false
		}
	}
	parts := make([]*ir.Value, t.Len())
	for i := range parts {
		switch {
		case replaced[i]:
		case made != nil:
			parts[i] = made.Operand(i)
		case known != nil:
			parts[i] = c.r.Constant(op, t.At(int64(i)), values[i])
		default:
			parts[i] = c.undefined(op, t.At(int64(i)))
		}
	}
	for _, insert := range slices.Backward(chain) {
		path := pathOf(insert)
		if part := &parts[path[0].Int()]; len(path) == 1 {
			*part = insert.Operand(0)
		} else if *part != nil {
			*part = c.create(op, (*part).Type(), c.insertion(insert.Operand(0), *part, path[1:]...))
		}
	}
	return c.becomeStep(op, construction(parts))
}

func continuesInInsert(v *ir.Value) bool {
	for use := range v.Uses() {
		next := use.Op()
		return v.HasOneUse() && next.Opcode() == spec.OpCompositeInsert && next.Operand(1) == v && isOpen(next)
	}
	return false
}

// reuseWhole finds the composite whose parts a construct puts together again, all or all but one.
func (c *combiner) reuseWhole(op *ir.Op) bool {
	t := op.Type()
	if int64(op.NumOperands()) != t.Len() || !hasParts(t) && !isVector(t) {
		return false
	}
	var whole *ir.Value
	var prefix []*ir.Attr
	odd := -1
	for i, part := range op.Operands() {
		taken := source(part, spec.OpCompositeExtract)
		if taken != nil {
			path := pathOf(taken)
			last := len(path) - 1
			if whole == nil && path[last].Int() == int64(i) {
				whole, prefix = taken.Operand(0), path[:last]
			}
			if taken.Operand(0) == whole && path[last].Int() == int64(i) && slices.Equal(path[:last], prefix) {
				continue
			}
		}
		if odd >= 0 {
			return false
		}
		odd = i
	}
	if whole == nil {
		return false
	}
	switch found := typeAt(whole.Type(), prefix); {
	case found == t && odd < 0 && len(prefix) == 0:
		return c.replace(op, whole)
	case found == t && odd < 0:
		return c.becomeStep(op, c.extraction(whole, prefix...))
	case len(prefix) > 0 || !hasParts(t) || whole.Op().Opcode() == spec.OpCompositeConstruct:
	case found == t:
		return c.becomeStep(op, c.insertion(op.Operand(odd), whole, c.r.Context.I32Attr(int64(odd))))
	case odd < 0 && c.Version >= spec.V1_4 && found.Kind() == t.Kind() && t.Kind() != ir.TypeMatrix && found.Len() == t.Len() && mayBeUndefined(op, t):
		return c.becomeStep(op, step{info: dialect.Info(spec.OpCopyLogical), operands: []*ir.Value{whole}})
	}
	return false
}
