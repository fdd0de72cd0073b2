package pipeline

import (
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
)

// A node of a pipeline's text is a pass with its options, or the name of an op around others.
type node struct {
	text  string
	isOp  bool
	inner []*node
}

// treeOf nests steps as MLIR would write them for root.
func treeOf(steps []passes.Step, root *ir.Op) *node {
	tree := &node{text: root.Name(), isOp: true}
	for _, step := range steps {
		at, within := tree, step.Within
		if len(within) == 0 {
			within = impliedNesting(step.Pass, root)
		}
		for _, name := range within[1:] {
			if last := len(at.inner) - 1; last < 0 || !at.inner[last].isOp || at.inner[last].text != name || step.Within == nil {
				at.inner = append(at.inner, &node{text: name, isOp: true})
			}
			at = at.inner[len(at.inner)-1]
		}
		at.inner = append(at.inner, &node{text: step.Pass.Name + spellOptions(step.Options)})
	}
	return tree
}

// impliedNesting names the op of a pass given as a flag, unless that would hide deeper ones from it.
func impliedNesting(pass *passes.Pass, root *ir.Op) []string {
	if pass.On == 0 {
		return []string{root.Name()}
	}
	for op := range root.Walk() {
		if op.Opcode() == pass.On && (op == root || op.Block() != root.Body()) {
			return []string{root.Name()}
		}
	}
	return []string{root.Name(), dialect.Info(pass.On).Name}
}

func spellOptions(options []passes.Option) string {
	if len(options) == 0 {
		return ""
	}
	var words []string
	for _, option := range options {
		if strings.ContainsAny(option.Value, " \t\n{") {
			option.Value = "{" + option.Value + "}"
		}
		words = append(words, option.Name+"="+option.Value)
	}
	return "{" + strings.Join(words, " ") + "}"
}

func (n *node) spellInner(spell func(*node) string, separator string) string {
	var parts []string
	for _, inner := range n.inner {
		parts = append(parts, spell(inner))
	}
	return strings.Join(parts, separator)
}

func (n *node) oneLine() string {
	if !n.isOp {
		return n.text
	}
	return n.text + "(" + n.spellInner((*node).oneLine, ", ") + ")"
}

func (n *node) indented(indent string) string {
	if !n.isOp {
		return indent + n.text
	}
	inner := n.spellInner(func(inner *node) string { return inner.indented(indent + "  ") }, ",\n")
	return indent + n.text + "(\n" + inner + "\n" + indent + ")"
}
