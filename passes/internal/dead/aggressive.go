package dead

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/spec"
)

// RemoveAll takes everything in a flat module for dead until an effect is found to depend on it.
func RemoveAll(job *frame.Job) error {
	globals := job.Option("globals", "true") == "true"
	memory, isShader := alias.In(job.Op), edit.AllowedIn(job.Op).Structured
	if globals {
		eraseUnreadStores(job.Module.Context, job.Op, memory)
	}
	err := job.EachFunction(func(job *frame.Job) error {
		if job.Op.Opcode() == spec.OpFunction {
			l := liveness{function: job.Op, places: memory.PlacesIn(job.Op), isShader: isShader}
			l.mark()
			l.sweep()
		}
		return nil
	})
	if globals {
		eraseGlobals(job)
	}
	return err
}

// liveness is a mark and sweep of one function. A store to a local variable lives once the
// variable does, and a branch once the construct that it steers holds anything that lives.
type liveness struct {
	builder  ir.Builder
	function *ir.Op
	places   *alias.Places
	isShader bool

	ops     ir.OpTable[bool]
	phis    ir.ValueTable[bool]
	pending []*ir.Value
	writers map[*ir.Op][]*ir.Op // by variable

	graph      *cfg.Graph
	constructs *cfg.Constructs // nil if all control flow must stay
	opened     []*cfg.Construct
	alive      map[*cfg.Construct]bool
}

func (l *liveness) mark() {
	l.ops.Reset(l.function)
	l.phis.Reset(l.function)
	l.findConstructs()
	for block := range l.function.Region().Blocks() {
		for op := block.First(); op != nil; op = op.Next() {
			if l.mustStay(op) {
				l.markOp(op)
			}
		}
	}
	for len(l.pending)+len(l.opened) > 0 {
		if len(l.opened) > 0 {
			l.markBranches(lists.Pop(&l.opened))
		} else if v := lists.Pop(&l.pending); v.Op() != nil {
			l.markOp(v.Op())
		} else {
			l.markPhi(v)
		}
	}
}

func (l *liveness) findConstructs() {
	for block := range l.function.Region().Blocks() {
		if block.Marker() != nil {
			l.graph = edit.PrunedGraph(&l.builder, l.function)
			break
		}
	}
	if l.graph == nil || !l.graph.Constructs().AreRegular() {
		return
	}
	l.constructs, l.alive = l.graph.Constructs(), map[*cfg.Construct]bool{}
	for _, c := range l.constructs.All {
		if c.Kind != cfg.Continue && !l.graph.Reachable(c.Merge) && !l.mayReturnInstead(c) { // going there would be new
			l.markConstruct(c)
		}
	}
}

// mayReturnInstead reports whether a return can stand for a construct that never ends, should it
// have no effect. No shader may run for ever.
func (l *liveness) mayReturnInstead(c *cfg.Construct) bool {
	return l.isShader && !c.Continuing && len(opdef.Signature(l.function).Results()) == 0
}

// mustStay reports whether op lives whatever else does. It notes those that write a local variable.
func (l *liveness) mustStay(op *ir.Op) bool {
	if op.Has(ir.ConstantLike) {
		return false
	}
	if len(op.Edges()) > 0 || op.Opcode() == spec.OpUnreachable {
		return l.constructs == nil || l.constructs.Around(op.Block()) == nil
	}
	effects := opdef.EffectsOf(op)
	switch {
	case effects.Has(opdef.Describes):
		return op.Result() != nil && op.Result().IsUsed()
	case !(opdef.Effects{Effect: effects.Effect}).Removable():
		return true
	case effects.Has(opdef.ReadsOutside) && op.NumOperands() > 0:
		return l.texelsStay(op.Operand(0))
	case effects.Reads|effects.Writes == 0:
		return false
	}
	for pointer := range (effects.Reads | effects.Writes).Of(op) {
		if l.places.Stays(pointer) {
			return true
		}
	}
	for pointer := range effects.Writes.Of(op) {
		variable := alias.Root(pointer).Op()
		if variable.Opcode() != spec.OpVariable || op.Opcode() == spec.OpExtInst {
			return true
		}
		if l.writers == nil {
			l.writers = map[*ir.Op][]*ir.Op{}
		}
		l.writers[variable] = append(l.writers[variable], op)
	}
	return false
}

// texelsStay asks the variable of an image whether it is Volatile or Coherent. An image that comes
// through a parameter or a local variable may be any of the module's.
func (l *liveness) texelsStay(image *ir.Value) bool {
	if load := alias.Root(image).Op(); load.Opcode() == spec.OpLoad && load.Operand(0).Type().Storage() == spec.StorageClassUniformConstant {
		return l.places.Stays(load.Operand(0))
	}
	return l.places.Stays(image)
}

func (l *liveness) markOp(op *ir.Op) {
	if l.ops.Get(op) {
		return
	}
	l.ops.Set(op, true)
	if op.Has(ir.ConstantLike) { // it keeps no construct, and moves out of one that goes
		return
	}
	for i := range op.NumOwnOperands() {
		l.pending = append(l.pending, op.Operand(i))
	}
	if op.Region() != nil {
		for inner := range op.Body().Ops() {
			l.pending = inner.AppendOperands(l.pending)
		}
	}
	if op.Opcode() == spec.OpVariable { // only ever marked from the work list, once all writers are known
		for _, writer := range l.writers[op] {
			l.markOp(writer)
		}
	}
	l.markBlock(op.Block())
}

func (l *liveness) markPhi(arg *ir.Value) {
	if l.phis.Get(arg) {
		return
	}
	l.phis.Set(arg, true)
	for edge := range arg.Block().References() {
		if edge.IsBranch() {
			l.pending = append(l.pending, edge.Arg(arg.Index()))
			l.markOp(edge.Op())
		}
	}
}

// markBlock keeps the constructs around a block. What the header of a selection computes comes before it.
func (l *liveness) markBlock(block *ir.Block) {
	if l.constructs == nil {
		return
	}
	c := l.constructs.Around(block)
	if c != nil && c.Header == block && (c.Kind == cfg.Selection || c.Kind == cfg.Switch) && !l.ops.Get(block.Last()) {
		c = c.Parent
	}
	l.markConstruct(c)
}

func (l *liveness) markConstruct(c *cfg.Construct) {
	for ; c != nil && !l.alive[c]; c = c.Parent {
		l.alive[c], l.opened = true, append(l.opened, c)
	}
}

// markBranches keeps those that lie directly in c, and its breaks and continues from further in.
func (l *liveness) markBranches(c *cfg.Construct) {
	blocks, children := c.Blocks(), c.Children
	for i := 0; i < len(blocks); i++ {
		if len(children) > 0 && children[0].Header == blocks[i] {
			i, children = i+len(children[0].Blocks())-1, children[1:]
		} else if l.constructs.Around(blocks[i]) == c {
			l.markOp(blocks[i].Last())
		}
	}
	for _, exit := range [...]*ir.Block{c.Merge, c.ContinueTarget, c.Header} {
		if exit == nil || exit == c.Header && c.Kind != cfg.Loop {
			continue
		}
		for from := range exit.Predecessors() {
			if c.Contains(from) {
				l.markOp(from.Last())
			}
		}
	}
}

func (l *liveness) isDead(v *ir.Value) bool {
	if v.Op() != nil {
		return !l.ops.Get(v.Op())
	}
	return !l.phis.Get(v) && v.Block() != l.function.Body()
}

func (l *liveness) sweep() {
	var withPhis []*ir.Block
	var descriptions []*ir.Op
	for block := range l.function.Region().Blocks() {
		if len(block.Args()) > 0 && block != l.function.Body() {
			withPhis = append(withPhis, block)
		}
		for op := range block.Ops() {
			switch {
			case l.ops.Get(op) || len(op.Edges()) > 0 || op.Has(ir.Terminator):
			case op.Has(ir.ConstantLike) && op.Result().IsUsed() && isDescribed(op.Result()):
				l.ops.Set(op, true)
			case op.NumResults() == 0 && opdef.EffectsOf(op).Has(opdef.Describes):
				descriptions = append(descriptions, op)
			default:
				op.Erase()
			}
		}
	}
	for _, op := range descriptions {
		l.forgetDeadOperands(op)
	}
	edit.RemoveArguments(withPhis, l.isDead)
	if l.constructs != nil {
		l.skipDeadConstructs()
	}
	if len(descriptions) > 0 {
		for block := range l.function.Region().Blocks() {
			eraseIdleDebugInfo(block)
		}
	}
}

func isDescribed(v *ir.Value) bool {
	for use := range v.Uses() {
		if use.Op().Opcode() == spec.OpExtInst && opdef.IsDebugInfo(use.Op()) {
			return true
		}
	}
	return false
}

// forgetDeadOperands makes a debug instruction say that a value is gone, and erases one about a dead variable.
func (l *liveness) forgetDeadOperands(op *ir.Op) {
	for i, v := range op.Operands() {
		switch {
		case !l.isDead(v):
		case v.Type().Scalar().IsBool() || v.Type().Scalar().Width() == 32:
			op.SetOperand(i, edit.Undef(&l.builder, l.function, v.Type()))
		default:
			op.Erase()
			return
		}
	}
}

// skipDeadConstructs leads from the header of each outermost dead construct straight to its merge block.
func (l *liveness) skipDeadConstructs() {
	for _, c := range l.constructs.All {
		if l.alive[c] || c.Parent != nil && !l.alive[c.Parent] || c.Kind == cfg.Continue {
			continue
		}
		c.Header.Marker().Erase()
		edit.Jump(&l.builder, c.Header, ir.Target{Block: c.Merge})
		for _, block := range c.Blocks()[1:] {
			edit.Vacate(block)
		}
		if last := c.Merge.Last(); !l.graph.Reachable(c.Merge) && last.Opcode() == spec.OpUnreachable {
			last.SetInfo(ops.Info(spec.OpReturn))
			last.SetAttrs(nil)
		}
	}
}
