package condense

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The width of a line, and what is left of it however deep it is indented.
const lineWidth, leastWidth = 128, 72

// A fragment is the text of an op, with those nested in it.
type fragment struct {
	op         *ir.Op
	start, end int
	ending     ending
}

// An ending says whether the steps of a path may follow a text without parentheses.
type ending uint8

const (
	endsOpen  ending = iota // with a type or attributes
	endsSteps               // with steps that further ones would join, unless they are a swizzle
	endsClosed
)

func (p *Printer) width() int { return max(lineWidth-2*p.depth, leastWidth) }

// statement prints a compact op, or holds it back for its user.
func (p *Printer) statement(op *ir.Op) {
	f := p.compose(op, op)
	if p.pending = append(p.pending, f); p.mayNest(op) && f.end-f.start <= p.width() {
		p.values.At(op.Result()).fragment = int32(len(p.pending))
	} else {
		p.flush()
	}
}

func (p *Printer) mayNest(op *ir.Op) bool {
	v := op.Result()
	if v == nil || p.keepNames && v.Name() != "" || op.Opcode() == spec.OpVariable || p.values.Get(v).awaited {
		return false
	}
	var user *ir.Op
	for use := range v.Uses() {
		if user != nil && (user != use.Op() || !isSwizzle(user)) { // which uses its vector twice
			return false
		}
		user = use.Op()
	}
	return user != nil
}

// compose returns the text of op. The latest pending ops nest in it, as far as they are its
// operands in their order, and fit. It takes its location and its labels from shown.
func (p *Printer) compose(op, shown *ir.Op) fragment {
	user := op
	if op.Opcode() == opdef.OpSpecConstantOperation {
		user = op.Body().First()
	}
	first, length := len(p.pending), 0 // of the fragments that nest
	for i := user.NumOperands() - 1; i >= 0 && first > p.flushed; i-- {
		f, evaluated := &p.pending[first-1], i
		if p.module.Defaults.Swaps(user.Opcode()) {
			evaluated = 1 - i
		}
		if f.op.Result() == user.Operand(evaluated) && p.location(f.op) == p.location(shown) && length+f.end-f.start <= p.width() {
			first, length = first-1, length+f.end-f.start
		}
	}
	for i := range user.NumOperands() {
		if at := int(p.values.Get(user.Operand(i)).fragment); at <= first {
			p.flushTo(at)
		}
	}
	for width := p.width() - p.bindingWidth(op); ; first++ {
		f := fragment{op: op, start: len(p.text)}
		f.ending = p.expression(op, shown, 0)
		if first == len(p.pending) && len(p.text)-f.start > width {
			p.text = p.text[:f.start]
			p.expression(op, shown, width*3/4)
		}
		if f.end = len(p.text); first == len(p.pending) || f.end-f.start <= width {
			p.pending = p.pending[:first]
			return f
		}
		p.text = p.text[:f.start]
		p.flushTo(first + 1)
	}
}

func (p *Printer) bindingWidth(op *ir.Op) int {
	const numbered = len("%123 = ")
	switch v := op.Result(); {
	case v == nil:
		return 0
	case p.keepNames && v.Name() != "":
		return min(len(v.Name())+len("% = "), leastWidth/2)
	}
	return numbered
}

// flushTo gives each of the first so many pending ops a line.
func (p *Printer) flushTo(count int) {
	for ; p.flushed < count; p.flushed++ {
		f := p.pending[p.flushed]
		p.bind(f.op)
		p.line = append(p.line, p.text[f.start:f.end]...)
		p.emitOp(f.op)
		if v := f.op.Result(); v != nil {
			p.values.At(v).fragment = 0
		}
	}
}

func (p *Printer) flush() {
	p.flushTo(len(p.pending))
	p.pending, p.flushed, p.text = p.pending[:0], 0, p.text[:0]
}

// bind begins a line with the name of the results of op.
func (p *Printer) bind(op *ir.Op) {
	if p.line = p.line[:0]; op.NumResults() > 0 {
		p.line = p.names.AppendBinding(p.line, op)
	}
}

// A run is a line that takes a vector apart. It is held back for further components.
type run struct {
	first *ir.Op // nil if there is none
	depth int
	text  []byte
}

// emitOp prints p.line for op.
func (p *Printer) emitOp(op *ir.Op) {
	if op.Opcode() != spec.OpCompositeExtract || p.location(op) != nil {
		p.emit(p.depth, p.location(op))
		return
	}
	r, from := &p.run, op.Operand(0)
	if r.first != nil && from.Type().Kind() == ir.TypeVector && (from == r.first.Result() || from == r.first.Operand(0)) &&
		len(r.text)+len("; ")+len(p.line) <= p.width() {
		r.text = append(append(r.text, "; "...), p.line...)
		return
	}
	p.endRun()
	*r = run{op, p.depth, append(r.text[:0], p.line...)}
}

// endRun must come before any other line.
func (p *Printer) endRun() {
	if p.run.first != nil {
		p.run.first = nil
		p.stopped = !p.host.Line(p.run.depth, p.run.text, nil) || p.stopped
	}
}

func (p *Printer) emit(depth int, location *ir.Attr) {
	p.endRun()
	p.stopped = !p.host.Line(depth, p.line, location) || p.stopped
}
