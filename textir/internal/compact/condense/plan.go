// Package condense prints the body of a function as compact text. An op that the rules of
// package compact cannot restore goes to its host, which prints the long form.
package condense

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/names"
	"github.com/spvir/spvir/textir/internal/syntax"
)

// A Host prints lines. Its methods take the depth of their indentation.
type Host interface {
	// HasShape reports whether op has the parts that its row lists.
	HasShape(op *ir.Op) bool
	// IsWrapper reports whether a spirv.SpecConstantOperation holds just one plain op.
	IsWrapper(op *ir.Op) bool
	// Long prints an op in the long form, and calls [Printer.Blocks] for its regions.
	Long(depth int, op *ir.Op)
	Header(depth int, block *ir.Block)
	// Line reports whether it is worth going on.
	Line(depth int, text []byte, location *ir.Attr) bool
}

// A Printer is for one goroutine.
type Printer struct {
	host    Host
	names   *names.Namer
	speller *ir.Speller
	scope   opdef.Scope
	room    int // what no text need pass
	f32     *ir.Type
	i32     *ir.Type
	members compact.Members

	// Of the function:
	module     *Module
	place      int // in the module
	keepNames  bool
	values     ir.ValueTable[valueState]
	forms      ir.OpTable[*compact.Form] // nil for an op in the long form
	awaited    int                       // how many values have been used but not defined
	dotted     dottedNames
	constructs int

	depth     int
	stopped   bool
	text      []byte     // of the fragments
	pending   []fragment // the ops that may yet nest in a later one, in their order
	flushed   int        // how many of them have been given lines of their own
	line      []byte
	arguments []argument
	others    []ir.NamedAttr
}

type valueState struct {
	defined, awaited bool
	inline           bool  // a leaf that is written at each use
	fragment         int32 // in Printer.pending, counted from 1
}

// New returns a printer for the functions of one context.
func New(ctx *ir.Context, host Host, namer *names.Namer, speller *ir.Speller, room int) *Printer {
	return &Printer{host: host, names: namer, speller: speller, scope: opdef.Scope{Context: ctx}, room: room, f32: ctx.Float(32), i32: ctx.I32()}
}

// Plan decides the form of each op in a function, and has its values and blocks named. It
// declines one that is no closed piece of SPIR-V.
func (p *Printer) Plan(function *ir.Op, module *Module, keepNames bool) bool {
	if !function.Has(ir.Isolated) || function.Has(ir.SymbolTable) || len(function.Regions()) != 1 || function.NumOperands()+function.NumResults() > 0 {
		return false
	}
	p.module, p.place, p.keepNames = module, module.order[function], keepNames
	p.awaited, p.dotted, p.constructs = 0, nil, 0
	p.values.Reset(function)
	p.forms.Reset(function)
	if !p.planRegion(function.Region()) || p.awaited > 0 {
		return false
	}
	p.names.NameOnDemand(function, keepNames)
	p.labelRegion(function.Region())
	return true
}

func (p *Printer) planRegion(region *ir.Region) bool {
	for block := region.First(); block != nil; block = block.Next() {
		for _, arg := range block.Args() {
			p.define(arg)
		}
		for op := block.First(); op != nil; op = op.Next() {
			if !p.planOp(op) {
				return false
			}
		}
	}
	return true
}

func (p *Printer) planOp(op *ir.Op) bool {
	form := p.formOf(op)
	if form != nil {
		p.forms.Set(op, form)
	} else if !p.planLong(op) {
		return false
	}
	if standsAlone(op) {
		for _, v := range op.Operands() {
			p.values.At(v).inline = false
		}
	}
	for i := range op.NumResults() {
		p.define(op.ResultAt(i))
	}
	if op.Has(ir.ConstantLike) && op.NumResults() == 1 && !p.values.Get(op.Result()).awaited {
		p.values.At(op.Result()).inline = p.isLeaf(op)
	}
	return true
}

// standsAlone reports whether op is in a block that has no room for the leaves that it uses.
func standsAlone(op *ir.Op) bool {
	return op.Opcode() == opdef.OpMerge || op.Opcode() == spec.OpBranch && op.Block().Prev() == nil && op.Parent().Opcode() == opdef.OpLoop
}

// planLong keeps the lines of the leaves that op uses, since it needs their names.
func (p *Printer) planLong(op *ir.Op) bool {
	for _, v := range op.Operands() {
		if v == nil || !p.values.Get(v).defined && !isInFunctionOf(v, op) {
			return false
		}
		state := p.values.At(v)
		if state.inline = false; !state.defined && !state.awaited {
			state.awaited = true
			p.awaited++
		}
	}
	if op.Opcode() == opdef.OpSpecConstantOperation && p.host.HasShape(op) && syntax.HasPlainBody(op) {
		for inner := range op.Body().Ops() {
			if !p.planLong(inner) {
				return false
			}
			for _, result := range inner.Results() {
				p.define(result)
			}
		}
		return true
	}
	return op.Region() == nil || isConstruct(op) && len(op.Regions()) == 1 && p.planRegion(op.Region())
}

func isInFunctionOf(v *ir.Value, user *ir.Op) bool {
	holder := v.Block().Parent()
	if holder != nil && !holder.Has(ir.Isolated) {
		holder = holder.Enclosing(ir.Isolated)
	}
	return holder == user.Enclosing(ir.Isolated)
}

func isConstruct(op *ir.Op) bool {
	return op.Opcode() == opdef.OpSelection || op.Opcode() == opdef.OpLoop
}

func (p *Printer) define(v *ir.Value) {
	state := p.values.At(v)
	if state.defined = true; state.awaited {
		p.awaited--
	}
	if p.keepNames {
		p.dotted.add(v.Name())
	}
}

// formOf returns nil if an expression cannot say all there is to say of op.
func (p *Printer) formOf(op *ir.Op) *compact.Form {
	if op.Has(ir.ConstantLike|ir.Unregistered) || op.NumResults() > 1 {
		return nil
	}
	form := compact.FormOf(opdef.Of(op))
	if form == nil || !p.host.HasShape(op) {
		return nil
	}
	if op.Opcode() == opdef.OpSpecConstantOperation {
		if !syntax.HasPlainBody(op) || !p.host.IsWrapper(op) {
			return nil
		}
		inner := p.formOf(op.Body().First())
		if inner == nil {
			return nil
		}
		p.forms.Set(op.Body().First(), inner)
		return form
	}
	for i := range op.NumOperands() {
		if v := op.Operand(i); v == nil || !p.values.Get(v).defined {
			return nil
		}
	}
	if _, err := form.Misfit(op); err != nil || !p.split(op, form) {
		return nil
	}
	return form
}

// An argument is what stands between two commas: an attribute, or else an operand.
type argument struct {
	attr    *ir.Attr
	operand int
}

// split sets p.arguments, and p.others to the attributes that follow as a dictionary.
func (p *Printer) split(op *ir.Op, form *compact.Form) bool {
	p.arguments, p.others = p.arguments[:0], append(p.others[:0], op.Attrs().Entries()...)
	if form.Row.Syntax == opdef.SyntaxUniform {
		return p.splitUniform(op, form)
	}
	var skipped [compact.SlotIntegers + 1]bool // an optional slot that would take the next argument of its kind
	for _, slot := range form.Slots {
		if slot.Kind == compact.SlotValues {
			for i, end := form.Shape.Span(slot.Operand, op.NumOwnOperands()); i < end; i++ {
				p.arguments = append(p.arguments, argument{operand: i})
			}
			continue
		}
		attr := op.Attr(slot.Name)
		if skipped[slot.Kind] = skipped[slot.Kind] || attr == nil; skipped[slot.Kind] {
			continue
		}
		if slot.Kind == compact.SlotInteger && attr.Type() != p.i32 || slot.Kind == compact.SlotIntegers && !p.isIndexList(attr) {
			return false
		}
		p.arguments = append(p.arguments, argument{attr: p.take(slot.Name)})
	}
	return p.takeImplied(op, form)
}

// takeImplied takes the attributes that the few ops with a spelling of their own say in that.
func (p *Printer) takeImplied(op *ir.Op, form *compact.Form) bool {
	switch op.Opcode() {
	case spec.OpVariable:
		t := op.Type()
		return p.take("storage_class").Enum() == uint32(spec.StorageClassFunction) && t.Kind() == ir.TypePointer &&
			t == p.scope.Context.Pointer(t.Elem(), spec.StorageClassFunction)
	case spec.OpFunctionCall:
		return len(p.take("callee").Elems()) == 0
	case spec.OpSwitch:
		selector, literals, cases := op.Operand(0).Type(), p.take("literals"), int64(len(op.Edges())-1)
		return len(p.others) == 0 && selector.IsInt() && isWritable(selector) && (literals == nil) == (cases == 0) &&
			(cases == 0 || literals.Type() == p.scope.Context.Vector(selector, cases))
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		control, _ := syntax.ControlFields(form.Row)
		return p.take(control.Name).Enum() == 0 && len(p.others) == 0 && op.NumOperands() == 0
	}
	return true
}

func (p *Printer) splitUniform(op *ir.Op, form *compact.Form) bool {
	var cursor stream.Cursor
	cursor.Reset(form.Row.Inst.Operands)
	arguments, count, values := p.take(opdef.Arguments), op.NumOperands(), 0
	if arguments != nil {
		count = len(arguments.Elems())
	}
	for i := range count {
		kind := cursor.Next()
		isID := kind.Category() == spec.CategoryID
		if arguments == nil || arguments.Elems()[i].Kind() == ir.AttrUnit {
			if !isID {
				return false
			}
			p.arguments = append(p.arguments, argument{operand: values})
			values++
			continue
		}
		attr := arguments.Elems()[i]
		if !syntax.FitsOperand(kind, attr) || isID && attr.Kind() != ir.AttrString && !isPlainType(attr) { // which would be read as a value
			return false
		}
		if stream.IsEnum(kind) {
			cursor.Enum(kind, attr.Enum())
		}
		p.arguments = append(p.arguments, argument{attr: attr})
	}
	return values == op.NumOperands() && cursor.Missing() == nil && (arguments == nil || values < count)
}

// isPlainType leaves out the types that begin like an expression, or are another dialect's.
func isPlainType(a *ir.Attr) bool {
	return a.Kind() == ir.AttrType && a.Type().Kind() != ir.TypeFunction && a.Type().Kind() != ir.TypeForeign
}

func (p *Printer) isIndexList(list *ir.Attr) bool {
	for _, index := range list.Elems() {
		if index.Kind() != ir.AttrInt || index.Type() != p.i32 {
			return false
		}
	}
	return true
}

// take removes an attribute from p.others, and returns it or nil.
func (p *Printer) take(name string) *ir.Attr {
	for i, entry := range p.others {
		if entry.Name == name {
			p.others = append(p.others[:i], p.others[i+1:]...)
			return entry.Value
		}
	}
	return nil
}

// location returns the one that is printed after op, or nil.
func (p *Printer) location(op *ir.Op) *ir.Attr {
	if p.keepNames {
		return op.Loc()
	}
	return nil
}
