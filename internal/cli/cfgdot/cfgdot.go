// Package cfgdot draws the control flow of functions in Graphviz's DOT.
package cfgdot

import (
	"fmt"
	"io"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// shownOps is how many ops a node lists before it counts the rest.
const shownOps = 6

// A run is the part of a block between its start, its selections and loops, and its end.
// Each is a node.
type run struct {
	node int
	last *ir.Op
}

type drawing struct {
	nodes, edges strings.Builder
	count        int
	starts       map[*ir.Block]int
}

// Write draws each function with a body as a cluster of one graph.
func Write(w io.Writer, root *ir.Op) error {
	d := drawing{starts: map[*ir.Block]int{}}
	for op := range root.Walk() {
		if op.Has(ir.FunctionLike) && op.Body() != nil {
			d.cluster(op.Region(), "@"+op.SymbolName(), "white")
		}
	}
	_, err := fmt.Fprintf(w, "digraph cfg {\nlabeljust=l\nfontname=monospace\nedge [fontname=monospace, fontsize=10]\n"+
		"node [shape=box, style=filled, fillcolor=white, fontname=monospace, fontsize=10]\n%s%s}\n", &d.nodes, &d.edges)
	return err
}

// escape keeps a name from ending its string, and from being read as an escape or an entity.
var escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

func quote(text string) string { return escape.Replace(textfile.Printable(text)) }

// cluster draws a region, and returns the node in which its last block ends.
func (d *drawing) cluster(region *ir.Region, title, color string) (end int) {
	d.count++
	fmt.Fprintf(&d.nodes, "subgraph cluster_%d {\nlabel=\"%s\"\nstyle=filled\nfillcolor=%s\n", d.count, quote(title), color)
	var ends []run
	for block := range region.Blocks() {
		ends = append(ends, d.block(block, len(ends)))
	}
	d.nodes.WriteString("}\n")
	for _, from := range ends {
		d.branches(from)
	}
	return ends[len(ends)-1].node
}

func (d *drawing) block(block *ir.Block, number int) run {
	title := fmt.Sprintf("^bb%d", number)
	if block.Name != "" {
		title = "^" + block.Name
	}
	node, op := d.node(title, block.First())
	d.starts[block] = node
	for op != nil {
		kind, color := "selection", "lightyellow"
		if op.Opcode() == dialect.OpLoop {
			kind, color = "loop", "lightblue"
		}
		end := d.cluster(op.Region(), kind, color)
		d.edge(node, d.starts[op.Body()], "")
		node, op = d.node(title+", continued", op.Next())
		d.edge(end, node, "")
	}
	return run{node, block.Last()}
}

// node draws the ops from first up to the next selection or loop, which it returns.
func (d *drawing) node(title string, first *ir.Op) (node int, construct *ir.Op) {
	lines, hidden := quote(title)+`\l`, 0
	listed := 0
	for construct = first; construct != nil; construct = construct.Next() {
		code := construct.Opcode()
		if (code == dialect.OpSelection || code == dialect.OpLoop) && construct.Body() != nil {
			break
		}
		switch ending := construct.Next() == nil; {
		case construct.Has(ir.ConstantLike):
		case listed >= shownOps && !ending:
			hidden++
		default:
			lines += more(hidden) + "  " + quote(describe(construct)) + `\l`
			listed, hidden = listed+1, 0
		}
	}
	d.count++
	fmt.Fprintf(&d.nodes, "n%d [label=\"%s%s\"]\n", d.count, lines, more(hidden))
	return d.count, construct
}

func more(hidden int) string {
	if hidden == 0 {
		return ""
	}
	return fmt.Sprintf(`  (%d more)\l`, hidden)
}

// describe gives an op's name, and what it works on where that has a name too.
func describe(op *ir.Op) string {
	text := strings.TrimPrefix(op.Name(), "spirv.")
	if callee := op.Attr("callee"); callee != nil {
		return text + " @" + callee.Text()
	}
	subject := op.Result()
	if (subject == nil || subject.Name() == "") && op.NumOwnOperands() > 0 {
		subject = op.Operand(0)
	}
	switch {
	case subject == nil:
	case subject.Name() != "":
		return text + " %" + subject.Name()
	case subject.Op().Opcode() == dialect.OpAddressOf:
		return text + " @" + subject.Op().Attr("variable").Text()
	}
	return text
}

func (d *drawing) edge(from, to int, attributes string) {
	fmt.Fprintf(&d.edges, "n%d -> n%d [%s]\n", from, to, attributes)
}

func (d *drawing) branches(from run) {
	if from.last == nil {
		return
	}
	for i, edge := range from.last.Edges() {
		d.edge(from.node, d.starts[edge.Block()], `label="`+condition(from.last, i)+`"`)
	}
	if marker := from.last.Block().Marker(); marker != nil {
		for i, edge := range marker.Edges() {
			d.edge(from.node, d.starts[edge.Block()], "style=dashed, color=gray50, label="+[...]string{"merge", "continue"}[i%2])
		}
	}
}

func condition(branch *ir.Op, edge int) string {
	switch literals := branch.Attr("literals"); {
	case branch.Opcode() == spec.OpBranchConditional:
		return [...]string{"true", "false"}[edge%2]
	case branch.Opcode() != spec.OpSwitch:
		return ""
	case edge == 0 || int64(edge) > literals.Len():
		return "default"
	default:
		t := literals.Type().Elem()
		return fmt.Sprint(t.Context().NumberAttr(t, literals.BitsAt(int64(edge-1))).Int())
	}
}
