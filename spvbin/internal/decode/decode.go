// Package decode turns a stream of instructions into the IR, in the steps that [Module] lists.
package decode

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin/internal/implied"
	"github.com/spvir/spvir/spvbin/internal/portable"
)

// Options are spvbin's DecodeOptions, which explains them.
type Options struct {
	Portable bool
	Flat     bool
	Tolerate func(*diag.Diagnostic)
}

// Module reads and verifies a binary.
func Module(name string, data []byte, o Options) (*ir.Module, error) {
	binary, err := stream.Read(name, data)
	if err != nil {
		return nil, err
	}
	d := &decoder{options: o, ctx: ir.NewContext(), binary: binary, source: binary.Source(name)}
	for _, step := range [...]func() error{
		d.index, d.gatherNotes, d.nameSymbols, d.declareAll, d.decodeBodies, d.keepUnused,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	m := &ir.Module{Context: d.ctx, Source: d.source, Root: d.assemble()}
	implied.MarkAsWritten(m)
	if o.Portable {
		portable.DropForwardPointers(m.Root)
	}
	if err := o.check(m); err != nil {
		return nil, err
	}
	return m, nil
}

func (o Options) check(m *ir.Module) error {
	err := dialect.VerifyTranslated(m)
	switch {
	case err != nil && o.Tolerate != nil:
		for _, fault := range diag.ListOf(err) {
			o.Tolerate(fault)
		}
		return nil
	case err == nil && o.Portable:
		return portable.Check(m)
	}
	return err
}

// A decoder holds what is known of the module. Once declareAll has run, it changes only in
// its atomic fields, so that bodies can be decoded side by side.
type decoder struct {
	options Options
	ctx     *ir.Context
	source  *diag.Source
	binary  *stream.Module

	entries []idEntry // by the index of an instruction
	layout  moduleLayout
	header  moduleHeader

	symbols    symbolNamer
	types      typeVariants
	repetition repetitionBudget
	resolving  int // how many declarations wait for a later one

	builder   ir.Builder // of the ops at module scope
	placed    []placedOp
	keepNames atomic.Bool
}

// A placedOp is an op at module scope, with its rank among the others.
type placedOp struct {
	rank int
	op   *ir.Op
}

func posOf(inst *stream.Inst) diag.Pos { return diag.At(int(inst.At)) }

// locate gives an error the position of an instruction, unless it has one.
func (d *decoder) locate(inst *stream.Inst, err error) error {
	if err == nil {
		return nil
	}
	if _, located := errors.AsType[*diag.Diagnostic](err); located {
		return err
	}
	return d.source.Errorf(posOf(inst), "%v", err)
}

// place creates an op at module scope. It stands where its instruction does, but for entry
// points and execution modes, which come last as in MLIR.
func (d *decoder) place(inst *stream.Inst, info *ir.OpInfo, attrs *ir.Attr) *ir.Op {
	d.builder.Pos = posOf(inst)
	op := d.builder.Simple(info, nil, attrs)
	rank := int(inst.At)
	if inst.Opcode.Instruction().Class == spec.ClassModeSetting {
		rank += len(d.binary.Words)
	}
	d.placed = append(d.placed, placedOp{rank, op})
	return op
}

func (d *decoder) assemble() *ir.Op {
	attrs := d.header.attrs(d.ctx, d.binary.Version())
	if d.keepNames.Load() {
		attrs = d.ctx.With(attrs, opdef.KeepNames, d.ctx.UnitAttr())
	}
	d.builder.Pos = diag.At(0)
	root := d.builder.Simple(dialect.Info(dialect.OpModule), nil, attrs)
	body := addBody(root)
	slices.SortStableFunc(d.placed, func(a, b placedOp) int { return cmp.Compare(a.rank, b.rank) })
	for _, placed := range d.placed {
		body.Insert(placed.op, nil)
	}
	return root
}

// addBody gives an op a region, and returns its one block.
func addBody(op *ir.Op) *ir.Block {
	op.AddRegion(new(ir.Region))
	return op.Region().AddBlock()
}

func attrEntry(name string, value *ir.Attr) ir.NamedAttr {
	return ir.NamedAttr{Name: name, Value: value}
}
