// Package join puts the modules of several files into one, and remembers which file each position is of.
package join

import (
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
)

// Files is a builtin module around the ops of several inputs. Each input has a range of its positions.
type Files struct {
	Module *ir.Module
	// Locate writes down the place of each op from a text as its location, for a printer to show.
	Locate bool

	parts   []part
	next    diag.Pos
	structs map[string]int // how many have a name
}

type part struct {
	source *diag.Source
	start  diag.Pos // what its unknown position becomes
}

// New returns an empty module. Its source is binary, so that nothing looks for a text behind its positions.
func New(name string) *Files {
	body := new(ir.Region)
	body.AddBlock()
	root := new(ir.Builder).Create(ir.OpSpec{Info: dialect.Info(dialect.OpBuiltinModule), Regions: []*ir.Region{body}})
	source := diag.BinarySource(name, func(int) string { return "" })
	return &Files{Module: &ir.Module{Context: ir.NewContext(), Source: source, Root: root}, next: 1, structs: map[string]int{}}
}

// Add copies in what a verified module holds. Its structs stay apart from all others, whatever their names.
func (f *Files) Add(m *ir.Module) error {
	c := newCopier(f, m.Source)
	f.parts = append(f.parts, part{m.Source, f.next})
	if c.topLevel(m.Root) == 0 {
		return m.Errorf(m.Root, "there is no spirv.module in this file to link")
	}
	if int64(f.next)+int64(c.last) > limit.InputBytes {
		return m.Errorf(m.Root, "the inputs together are longer than the limit of %d bytes", limit.InputBytes)
	}
	f.next += c.last + 1
	return nil
}

// topLevel copies op, or what it holds if it is a builtin module. It returns the number of spirv.module ops.
func (c *copier) topLevel(op *ir.Op) (modules int) {
	if op.Opcode() == dialect.OpBuiltinModule {
		for inner := range op.Body().Ops() {
			modules += c.topLevel(inner)
		}
		return modules
	}
	clone := c.op(op, c.Module.Root.Body())
	if op.Opcode() != dialect.OpModule {
		return 0
	}
	clone.SetAttr(c.ctx, "sym_name", nil) // another file may have the same
	for outer := op; outer != nil && clone.Attr(availability.TargetAttr) == nil; outer = outer.Parent() {
		clone.SetAttr(c.ctx, availability.TargetAttr, c.attr(outer.Attr(availability.TargetAttr)))
	}
	return 1
}

// Relocate moves a diagnostic about the joined module, but not its notes, to the input that it concerns.
// f may be nil.
func (f *Files) Relocate(d *diag.Diagnostic) {
	if f == nil || d.Source != f.Module.Source {
		return
	}
	for _, p := range slices.Backward(f.parts) {
		if d.Pos >= p.start {
			d.Source, d.Pos = p.source, d.Pos-p.start
			return
		}
	}
}
