package memory

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Split is scalar replacement of aggregates: a struct or an array whose parts are only picked by
// constants becomes a variable for each part that is used, and so on inwards. So does a phi.
func Split(job *frame.Job) error {
	m := newModule(job)
	m.localize(func(pointers []*ir.Value, _ *alias.Uses) bool {
		return !slices.ContainsFunc(pointers, func(pointer *ir.Value) bool { return !m.hasFixedParts(pointer) })
	})
	return m.eachFunction(job, func(e *editor) {
		s := splitter{editor: e}
		e.gatherVariables()
		s.waiting.Reset(e.function)
		for _, variable := range e.variables() {
			s.revisit(variable)
		}
		for i := 0; i < len(s.work); i++ {
			s.waiting.Set(s.work[i], false)
			s.try(s.work[i])
		}
		e.splitPhis()
	})
}

// hasFixedParts reports whether a pointer is to an aggregate, and its access chains start with a constant.
func (m *module) hasFixedParts(pointer *ir.Value) bool {
	t := pointer.Type().Elem()
	if !isAggregate(t) || t.Len() < 1 {
		return false
	}
	for use := range pointer.Uses() {
		if op := use.Op(); alias.Derives(op) && (op.NumOperands() < 2 || m.Index(t, op.Operand(1)) == alias.Unknown) {
			return false
		}
	}
	return true
}

type splitter struct {
	*editor
	work    []*ir.Op
	waiting ir.OpTable[bool]
	uses    alias.Uses
}

func (s *splitter) revisit(op *ir.Op) {
	if op.Opcode() == spec.OpVariable && isAggregate(op.Type().Elem()) && isOrdinary(op) && !s.waiting.Get(op) {
		s.waiting.Set(op, true)
		s.work = append(s.work, op)
	}
}

func (s *splitter) try(variable *ir.Op) {
	if !s.hasFixedParts(variable.Result()) || !s.uses.Collect(variable.Result()) ||
		slices.ContainsFunc(s.uses.Notes, func(note *ir.Op) bool { return declares(note, variable) && !takesIndices(note) }) {
		return
	}
	indices := s.partsToMake(variable)
	if indices == nil {
		return
	}
	parts := s.makeParts(variable, indices)
	if parts == nil {
		return
	}
	s.expandCopies(&s.uses, variable)
	for _, access := range s.uses.Accesses { // a part need not be aligned as it was in the whole
		access.SetAttrs(s.inherited(access))
	}
	for _, note := range s.uses.Notes {
		if declares(note, variable) {
			for _, index := range indices {
				s.declarePart(note, index, parts[index])
			}
		}
	}
	eraseAll(s.uses.Notes)
	for use := range variable.Result().Uses() {
		switch op := use.Op(); op.Opcode() {
		case spec.OpLoad:
			s.splitLoad(op, parts)
		case spec.OpStore:
			s.splitStore(op, indices, parts)
		default:
			s.shorten(op, parts[s.Index(variable.Type().Elem(), op.Operand(1))])
		}
	}
	variable.Erase()
}

// partsToMake returns the indices of the parts that are used. It is nil if none is used on its own,
// or if copying part by part would cost far more than there is to gain: [Promote] takes those whole.
func (s *splitter) partsToMake(variable *ir.Op) []int64 {
	const free, perUse = 256, 16
	t, used := variable.Type().Elem(), map[int64]bool{}
	var single, whole int64
	readWhole := false
	for use := range variable.Result().Uses() {
		switch op := use.Op(); {
		case alias.Derives(op):
			used[s.Index(t, op.Operand(1))] = true
			single++
		case op.Opcode() == spec.OpLoad:
			for use := range op.Result().Uses() {
				if use.Op().Opcode() == spec.OpCompositeExtract {
					used[firstIndex(use.Op())] = true
					single++
				} else {
					readWhole = true
					whole++
				}
			}
		case op.Opcode() == spec.OpStore, op.Opcode() == spec.OpCopyMemory:
			readWhole = readWhole || op.Operand(1) == variable.Result()
			whole++
		}
	}
	count := int64(len(used))
	if readWhole {
		count = t.Len()
	}
	if budget := free + perUse*single; single == 0 || count > budget || whole*count > budget+perUse*whole {
		return nil
	}
	for index := int64(0); readWhole && index < count; index++ {
		used[index] = true
	}
	return slices.Sorted(maps.Keys(used))
}

func firstIndex(extract *ir.Op) int64 { return extract.Attr("indices").Elems()[0].Int() }

// makeParts returns nil if the initializer cannot be taken apart.
func (s *splitter) makeParts(variable *ir.Op, indices []int64) map[int64]*ir.Value {
	t, initial := variable.Type().Elem(), make([]*ir.Attr, len(indices))
	if variable.NumOperands() > 0 {
		whole := variable.Operand(0).Op().Attr("value")
		for i, index := range indices {
			if initial[i] = constant.Extract(whole, t, []*ir.Attr{s.ctx.I32Attr(index)}); initial[i] == nil {
				return nil
			}
		}
	}
	parts := make(map[int64]*ir.Value, len(indices))
	s.At(variable)
	for i, index := range indices {
		var initializer *ir.Value
		if initial[i] != nil {
			initializer = s.constant(t.At(index), initial[i])
		}
		part := s.variable(t.At(index), variable, initializer)
		if t.Kind() == ir.TypeStruct && slices.ContainsFunc(t.Members()[index].Decorations, isRelaxed) {
			part.Op().SetAttr(s.ctx, relaxed, s.ctx.UnitAttr())
		}
		part.SetName(partName(variable.Result().Name(), t, index))
		parts[index] = part
		s.revisit(part.Op())
	}
	return parts
}

func isRelaxed(d ir.Decoration) bool { return d.Kind == spec.DecorationRelaxedPrecision }

func partName(whole string, t *ir.Type, index int64) string {
	switch {
	case whole == "":
		return ""
	case t.Kind() == ir.TypeStruct && t.Members()[index].Name != "":
		return whole + "." + t.Members()[index].Name
	}
	return fmt.Sprint(whole, ".", index)
}

// shorten starts an access chain at the part that its first index picks.
func (s *splitter) shorten(chain *ir.Op, part *ir.Value) {
	if chain.NumOperands() == 2 {
		chain.Result().ReplaceUsesWith(part)
		chain.Erase()
		return
	}
	operands := chain.AppendOperands(nil)[1:]
	operands[0] = part
	chain.SetOperands(operands)
}

func (s *splitter) splitLoad(load *ir.Op, parts map[int64]*ir.Value) {
	s.At(load)
	loaded := map[int64]*ir.Value{}
	part := func(index int64) *ir.Value {
		if loaded[index] == nil {
			loaded[index] = s.create(spec.OpLoad, load.Type().At(index), load.Attrs(), parts[index])
		}
		return loaded[index]
	}
	for use := range load.Result().Uses() {
		extract := use.Op()
		if extract.Opcode() != spec.OpCompositeExtract {
			continue
		}
		s.extractFrom(extract, part(firstIndex(extract)))
	}
	if !load.Result().IsUsed() {
		load.Erase()
		return
	}
	all := make([]*ir.Value, load.Type().Len())
	for i := range all {
		all[i] = part(int64(i))
	}
	edit.ReplaceRead(&s.Builder, load, s.create(spec.OpCompositeConstruct, load.Type(), load.Attrs(), all...), nil)
}

func (s *splitter) splitStore(store *ir.Op, indices []int64, parts map[int64]*ir.Value) {
	s.At(store)
	whole := store.Operand(1)
	source := whole.Op()
	for _, index := range indices {
		s.create(spec.OpStore, nil, nil, parts[index], s.partOf(whole, index, s.inherited(parts[index].Op())))
	}
	store.Erase()
	switch {
	case source.Opcode() == spec.OpLoad: // whose parts are now used on their own
		s.revisit(source.Operand(0).Op())
	case source.Opcode() == spec.OpCompositeConstruct && !whole.IsUsed():
		source.Erase()
	}
}
