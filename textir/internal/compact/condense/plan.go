// Package condense prints the body of a function as compact text. An op that the rules of
// package compact cannot restore goes to its host, which prints the long form.
package condense

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/names"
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
	known   opdef.Memo[*layout]

	// Of the function:
	module     *Module
	place      int // in the module
	keepNames  bool
	values     ir.ValueTable[valueState]
	layouts    ir.OpTable[*layout] // nil for an op in the long form
	awaited    int                 // how many values have been used but not defined
	dotted     dottedNames
	constructs int

	depth   int
	stopped bool
	text    []byte     // of the fragments
	pending []fragment // the ops that may yet nest in a later one, in their order
	flushed int        // how many of them have been given lines of their own
	run     run
	line    []byte
}

type valueState struct {
	defined, awaited bool  // one that is used above its line has its type at each use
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
	if p.module != module {
		p.known = opdef.Memo[*layout]{} // layouts depend on its defaults and symbols
	}
	p.module, p.place, p.keepNames = module, module.order[function], keepNames
	p.awaited, p.dotted, p.constructs = 0, nil, 0
	p.values.Reset(function)
	p.layouts.Reset(function)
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
	if l := p.layoutOf(op); l != nil {
		p.layouts.Set(op, l)
		for i := range op.NumOperands() {
			p.await(op.Operand(i))
		}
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
		p.values.At(v).inline = false
		p.await(v)
	}
	if op.Opcode() == opdef.OpSpecConstantOperation && p.host.HasShape(op) && conventions.HasPlainBody(op) {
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

func (p *Printer) await(v *ir.Value) {
	if state := p.values.At(v); !state.defined && !state.awaited {
		state.awaited = true
		p.awaited++
	}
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

// location returns the one that is printed after op, or nil.
func (p *Printer) location(op *ir.Op) *ir.Attr {
	if p.keepNames {
		return op.Loc()
	}
	return nil
}
