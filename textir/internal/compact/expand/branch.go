package expand

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/grammar"
)

// An edge is a block with the operands from first on, up to those of the next edge.
type edge struct {
	block *ir.Block
	first int
	label node // of a case
}

// branch takes the values of a list, and then its edges.
func (e *Expander) branch(d *draft, list level) {
	items := list.Items
	if d.Row.Traits&ir.Terminator == 0 {
		items = items[:min(d.Row.Edges, len(items))]
	}
	for i, item := range items {
		written, isCase := item.Edge, d.Row.Opcode == spec.OpSwitch && len(d.edges) > 0
		switch {
		case item.Case != nil && d.Row.Opcode == spec.OpSwitch:
			written = item.Case
			if label := e.bare(node{item.Value, list}); !isCase && (label == nil || label.text != "default") {
				e.failAt(e.head(node{item.Value, list}), "expected 'default' as the first case")
			}
		case written == nil && len(d.edges) == 0:
			e.add(e.item(list, i))
			continue
		case written == nil:
			e.failAt(e.head(e.item(list, i)), "expected a label")
		case isCase:
			e.failAt(e.token(list, written.Label), "expected a number and ':' before the label of a case")
		}
		e.edge(d, list, written, node{item.Value, list})
	}
	if d.Row.Edges > 0 && len(d.edges) != d.Row.Edges || len(d.edges) == 0 {
		e.failAt(d.at, "'%s' has %d labels, but takes %d", d.Name, len(d.edges), max(d.Row.Edges, 1))
	}
	if d.Row.Traits&ir.Terminator == 0 {
		e.control(d, list, len(items))
	}
}

// control takes what follows the labels of a merge marker.
func (e *Expander) control(d *draft, list level, first int) {
	control, hasParameters := conventions.ControlFields(d.Row)
	if first == len(list.Items) {
		d.set(control.Name, e.Ctx.EnumAttr(control.Attr.Enum, 0))
		return
	}
	d.set(control.Name, e.enum(e.item(list, first), control.Attr.Enum))
	var parameters []*ir.Attr
	for i := first + 1; i < len(list.Items); i++ {
		if !hasParameters {
			e.failAt(e.head(e.item(list, i)), "'%s' has no place for this operand", d.Name)
		}
		parameters = append(parameters, e.number(e.item(list, i), e.i32))
	}
	if parameters != nil {
		d.set(compact.Parameters, e.Ctx.ArrayAttr(parameters...))
	}
}

func (e *Expander) edge(d *draft, list level, written *grammar.Edge, label node) {
	d.edges = append(d.edges, edge{e.token(list, written.Label).block, len(e.operands), label})
	passed := e.inside(e.token(list, written.Call))
	if len(passed.Items) > 0 && d.Row.Traits&ir.Terminator == 0 {
		e.failAt(e.token(list, written.Call), "'%s' passes no values", d.Name)
	}
	for i := range passed.Items {
		e.add(e.item(passed, i))
	}
}

// targets shares the values of a draft out among its edges, and gives a switch its cases.
func (e *Expander) targets(d *draft, values []*ir.Value) []ir.Target {
	if len(d.edges) == 0 {
		return nil
	}
	targets, end := make([]ir.Target, len(d.edges)), len(values)
	for i := len(targets) - 1; i >= 0; i-- {
		start := d.edges[i].first - d.first
		targets[i], end = ir.Target{Block: d.edges[i].block, Args: values[start:end]}, start
	}
	if d.Row.Opcode != spec.OpSwitch || len(targets) == 1 {
		return targets
	}
	selector, cases := values[0].Type(), make([]uint64, len(targets)-1)
	if !selector.IsInt() || selector.Width() > 64 {
		e.failAt(e.operands[d.first].at, "the selector must be an integer of at most 64 bits, but is '%s'", selector)
	}
	for i := range cases {
		cases[i] = e.number(d.edges[i+1].label, selector).Bits()
	}
	d.set("literals", e.Ctx.DenseOf(e.Ctx.Vector(selector, int64(len(cases))), cases...))
	return targets
}
