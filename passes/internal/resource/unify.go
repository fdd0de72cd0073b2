package resource

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/layout"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/spec"
)

// A buffer is a variable whose struct holds only a runtime array of scalars or vectors.
type buffer struct {
	variable *ir.Op
	element  *ir.Type
}

type bindingPoint struct{ set, binding *ir.Attr }

// A unifier works on one module.
type unifier struct {
	edit.Expander
	job        *frame.Job
	uses       *symbols.Uses
	aliased    int                   // how many declarations may share memory with a buffer
	successors map[*ir.Attr]*ir.Attr // the symbol that stands in for each erased one
}

// UnifyAliased replaces the aliased buffers at one binding by one of them.
func UnifyAliased(job *frame.Job) error {
	u := &unifier{Expander: edit.Expander{Context: job.Module.Context}, job: job,
		uses: symbols.Find(job.Module.Context, job.Op), successors: map[*ir.Attr]*ir.Attr{}}
	u.aliased = countAliased(u.Context, job.Op)
	var points []bindingPoint
	groups := map[bindingPoint][]*ir.Op{}
	for op := range job.Op.Body().Ops() {
		if op.Opcode() != dialect.OpGlobalVariable || op.Attr("aliased") == nil {
			continue
		}
		if point := (bindingPoint{op.Attr("descriptor_set"), op.Attr("binding")}); point.set != nil && point.binding != nil {
			if groups[point] == nil {
				points = append(points, point)
			}
			groups[point] = append(groups[point], op)
		}
	}
	for _, point := range points {
		if err := u.unify(groups[point]); err != nil {
			return err
		}
	}
	symtab.EditInterfaces(u.Context, job.Op, func(_ *ir.Op, listed []*ir.Attr) []*ir.Attr {
		for i, symbol := range listed {
			listed[i] = cmp.Or(u.successors[symbol], symbol)
		}
		return listed
	})
	return nil
}

// countAliased counts the variables and parameters that are marked as aliased, and the linked
// symbols, through which another module may bring more.
func countAliased(ctx *ir.Context, module *ir.Op) (count int) {
	for op := range module.Body().Ops() {
		if _, _, linked := symtab.LinkageOf(op); linked {
			count++
		}
		if op.Attr("aliased") != nil {
			count++
		}
		for _, parameter := range op.Attr("arg_attrs").Elems() {
			decorations, _ := opdef.DecorationsIn(ctx, parameter)
			if slices.ContainsFunc(decorations, func(d ir.Decoration) bool {
				return d.Kind == spec.DecorationAliased || d.Kind == spec.DecorationAliasedPointer
			}) {
				count++
			}
		}
	}
	return count
}

// unify keeps one of the variables at a binding, if every use of the others can move to it.
//
// A struct without Block comes from a front end that leaves its layout to MLIR's serializer. For
// those, MLIR's tests fix what happens even where that is not exact; a Block is left alone then.
func (u *unifier) unify(variables []*ir.Op) error {
	buffers := u.interchangeable(variables)
	kept, found := narrowest(buffers)
	if !found {
		return nil
	}
	others := slices.DeleteFunc(buffers, func(b buffer) bool { return b == kept })
	for _, other := range others {
		switch obstacle := u.obstacle(other, kept); {
		case obstacle.Opcode() == spec.OpStore && !layout.IsBlock(kept.block()):
			return failedToLegalize(u.job, obstacle)
		case obstacle != nil || layout.IsBlock(kept.block()) && !other.movesExactlyTo(kept):
			return nil
		}
	}
	for _, other := range others {
		if other.isMisreadThrough(kept) {
			u.job.Warnf(other.variable, "is read through @%s at other bytes than before, as in MLIR", kept.variable.SymbolName())
		}
		u.redirect(other, kept)
	}
	// Otherwise it may alias a physical pointer, a parameter or a buffer at another binding.
	isLogical := spec.AddressingModel(u.job.Op.Attr("addressing_model").Enum()) == spec.AddressingModelLogical
	if isLogical && (!layout.IsBlock(kept.block()) || u.aliased == len(variables)) {
		kept.variable.SetAttr(u.Context, "aliased", nil)
	}
	return nil
}

// interchangeable returns the variables as buffers if they differ in their elements alone, and otherwise nil.
func (u *unifier) interchangeable(variables []*ir.Op) []buffer {
	var buffers []buffer
	for _, variable := range variables {
		t := dialect.SymbolType(variable).Elem()
		if t.Kind() != ir.TypeStruct || t.Len() != 1 || t.At(0).Kind() != ir.TypeRuntimeArray {
			return nil
		}
		b := buffer{variable, t.At(0).Elem()}
		if scalar := b.element.Scalar(); !scalar.IsInt() && !scalar.IsFloat() || scalar.Width()%8 != 0 || scalar.Width() == 0 {
			return nil
		}
		if buffers = append(buffers, b); u.outline(b) != u.outline(buffers[0]) {
			return nil
		}
	}
	return buffers
}

// outline returns all that a buffer's declaration says but for its names and its array.
func (u *unifier) outline(b buffer) *ir.Attr {
	c, pointer := u.Context, dialect.SymbolType(b.variable)
	member := pointer.Elem().Members()[0]
	member.Name, member.Type = "", c.I32()
	block := c.Type(ir.TypeSpec{Kind: ir.TypeStruct, Members: []ir.Member{member}, Decorations: pointer.Elem().Decorations()})
	return c.With(symtab.WithoutNames(c, b.variable), "type", c.TypeAttr(c.Pointer(block, pointer.Storage())))
}

// bytesOf returns the size of a scalar or a vector.
func bytesOf(t *ir.Type) int64 { return t.Len() * int64(t.Scalar().Width()) / 8 }

func (b buffer) isVector() bool { return b.element.Kind() == ir.TypeVector }

func (b buffer) block() *ir.Type { return dialect.SymbolType(b.variable).Elem() }

func (b buffer) isPacked() bool {
	stride := int64(b.block().At(0).Stride())
	return stride == 0 || stride == bytesOf(b.element)
}

// narrowest picks the buffer with the smallest vectors, or else scalars, if the others' elements are made of its.
func narrowest(buffers []buffer) (kept buffer, found bool) {
	for _, b := range buffers {
		if !found || b.isVector() && !kept.isVector() || b.isVector() == kept.isVector() && bytesOf(b.element) < bytesOf(kept.element) {
			kept, found = b, true
		}
	}
	return kept, found && !slices.ContainsFunc(buffers, func(b buffer) bool {
		whole, unit := max(bytesOf(b.element), bytesOf(kept.element)), min(bytesOf(b.element), bytesOf(kept.element))
		return b.isVector() && b.element.Len()%2 != 0 || whole%unit != 0 || bytesOf(b.element)%bytesOf(b.unitIn(kept)) != 0
	})
}

// unitIn returns what one access to kept gives when it stands in for b: an element, or a component of one.
func (b buffer) unitIn(kept buffer) *ir.Type {
	if !b.isVector() && bytesOf(b.element) <= bytesOf(kept.element) {
		return kept.element.Scalar()
	}
	return kept.element
}

// unitsIn returns how many accesses to kept make one to b.
func (b buffer) unitsIn(kept buffer) int64 { return bytesOf(b.element) / bytesOf(b.unitIn(kept)) }

// isMisreadThrough finds padding, which the new indices ignore, and a scalar that spans some of
// a vector's components, whose index MLIR does not scale.
func (b buffer) isMisreadThrough(kept buffer) bool {
	return b.block() != kept.block() && (!b.isPacked() || !kept.isPacked() || b.unitsIn(kept) > 1 && bytesOf(b.element) < bytesOf(kept.element))
}

// movesExactlyTo also rules out casting narrow types, which a module may only be allowed to load and store.
func (b buffer) movesExactlyTo(kept buffer) bool {
	narrow := min(b.element.Scalar().Width(), kept.element.Scalar().Width()) < 32
	return !b.isMisreadThrough(kept) && (!narrow || b.element == kept.element)
}
