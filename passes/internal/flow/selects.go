package flow

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// mostSpeculated is how many instructions of its two arms a select may make run on every path.
const mostSpeculated = 12

// selectBefore turns the small diamonds and triangles that end in a block into selects.
func (s *simplifier) selectBefore(end *ir.Block) (changed bool) {
	for _, from := range slices.Collect(end.Predecessors()) {
		for from != nil && from.Region() != nil {
			if way := from.OnlyReference(); from.Last().Opcode() == spec.OpBranch && way != nil {
				from = way.Op().Block()
			}
			if !s.makeSelects(from, end) {
				break
			}
			changed = true
		}
	}
	return changed
}

// An arm is one way from a conditional branch to the end of its diamond.
type arm struct {
	block *ir.Block // nil if the branch leads there at once
	edge  *ir.Edge  // to the end
	work  []*ir.Op
}

func (s *simplifier) makeSelects(header, end *ir.Block) bool {
	branch, marker := header.Last(), header.Marker()
	if branch.Opcode() != spec.OpBranchConditional || marker != nil && (marker.Opcode() != spec.OpSelectionMerge || mergeOf(marker) != end ||
		marker.Attr("selection_control").Enum()&uint32(spec.SelectionControlDontFlatten) != 0) {
		return false
	}
	then, thenFits := s.armOf(&branch.Edges()[0], end)
	otherwise, otherwiseFits := s.armOf(&branch.Edges()[1], end)
	if !thenFits || !otherwiseFits || len(then.work)+len(otherwise.work) > mostSpeculated {
		return false
	}
	for i, arg := range end.Args() {
		if !same(then.edge.Arg(i), otherwise.edge.Arg(i)) && !s.canSelect(arg.Type()) {
			return false
		}
	}
	if marker != nil {
		marker.Erase()
		s.namedBy.Set(end, nil)
	}
	for _, op := range slices.Concat(then.work, otherwise.work) {
		header.Insert(op, branch)
	}
	s.builder.At(branch)
	chosen, conditions := then.edge.Target(), map[int64]*ir.Value{}
	for i, arg := range end.Args() {
		if other := otherwise.edge.Arg(i); !same(chosen.Args[i], other) {
			condition := s.conditionFor(arg.Type(), branch.Operand(0), conditions)
			chosen.Args[i] = s.builder.Simple(ops.Info(spec.OpSelect), arg.Type(), arg.Attrs(), condition, chosen.Args[i], other).Result()
			chosen.Args[i].SetName(arg.Name())
		}
	}
	edit.Jump(&s.builder, header, chosen)
	for _, block := range [...]*ir.Block{then.block, otherwise.block} {
		if block != nil {
			edit.Vacate(block)
		}
	}
	return true
}

// armOf follows an edge to end, and reports whether all on the way may run on other paths too.
func (s *simplifier) armOf(edge *ir.Edge, end *ir.Block) (a arm, fits bool) {
	block := edge.Block()
	if block == end {
		return arm{edge: edge}, true
	}
	exit := block.Last()
	if block.OnlyReference() == nil || len(block.Args()) > 0 || exit.Opcode() != spec.OpBranch || exit.Edges()[0].Block() != end {
		return a, false
	}
	a = arm{block: block, edge: &exit.Edges()[0]}
	for op := block.First(); op != exit; op = op.Next() {
		if isFree(op) {
			continue
		}
		if a.work = append(a.work, op); len(a.work) > mostSpeculated || !s.maySpeculate(op) {
			return a, false
		}
	}
	return a, true
}

// maySpeculate allows, of memory, only the inputs and push constants: a descriptor need not be bound on a path that does not use it.
func (s *simplifier) maySpeculate(op *ir.Op) bool {
	effects, pointer := opdef.EffectsOf(op), op.Result()
	if op.Opcode() == spec.OpLoad {
		pointer = op.Operand(0)
	} else if !alias.Derives(op) || pointer.Type().Kind() != ir.TypePointer {
		return effects.Speculatable()
	}
	place := s.places.Of(pointer)
	return effects.Removable() && place.ReadOnly && place.IsFixed() && !s.places.Stays(pointer) &&
		(place.Storage == spec.StorageClassInput || place.Storage == spec.StorageClassPushConstant)
}

func (s *simplifier) canSelect(t *ir.Type) bool {
	// An array or a struct would be copied whole.
	return s.allowed.Chooses(t) && (t.Scalar().IsScalar() || t.Kind() == ir.TypeMatrix && s.allowed.SelectsComposites)
}

// conditionFor gives a vector a condition for each component where the module's version asks for that.
func (s *simplifier) conditionFor(t *ir.Type, condition *ir.Value, byLength map[int64]*ir.Value) *ir.Value {
	if t.Kind() != ir.TypeVector || s.allowed.SelectsComposites {
		return condition
	}
	if byLength[t.Len()] == nil {
		copies := slices.Repeat([]*ir.Value{condition}, int(t.Len()))
		byLength[t.Len()] = s.builder.Simple(ops.Info(spec.OpCompositeConstruct), s.ctx.Vector(s.ctx.Bool(), t.Len()), nil, copies...).Result()
	}
	return byLength[t.Len()]
}
