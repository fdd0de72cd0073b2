package spvbin

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// DecodeOptions say how a binary is read. The zero value keeps everything and verifies.
type DecodeOptions struct {
	// Portable leaves out the names and lines that MLIR 22 has no place for, and makes it an
	// error if the module's meaning needs more than MLIR 22 can read and serialize.
	Portable bool
	// Flat leaves every merge instruction as a marker, and makes no selection or loop region.
	Flat bool
	// Tolerate, if set, is given the verifier's faults, which then are no error.
	Tolerate func(*diag.Diagnostic)
}

// Decode reads and verifies a binary of either byte order. name is for messages.
// The root of the result is the spirv.module.
func Decode(name string, data []byte) (*ir.Module, error) { return DecodeOptions{}.Decode(name, data) }

// Decode is like the function [Decode], with options.
func (o DecodeOptions) Decode(name string, data []byte) (*ir.Module, error) {
	words, err := readWords(data)
	d := &decoder{options: o, ctx: ir.NewContext(), words: words, source: diag.BinarySource(name, words.describe)}
	if err != nil {
		return nil, d.locate(0, err)
	}
	for _, step := range [...]func() error{
		d.checkHeader, d.index, d.gatherNotes, d.nameSymbols, d.declareAll, d.decodeBodies, d.keepUnused,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	m := &ir.Module{Context: d.ctx, Source: d.source, Root: d.assemble()}
	markAsWritten(m)
	if err := o.check(m); err != nil {
		return nil, err
	}
	return m, nil
}

func (o DecodeOptions) check(m *ir.Module) error {
	err := dialect.VerifyTranslated(m)
	switch {
	case err != nil && o.Tolerate != nil:
		for _, fault := range diag.ListOf(err) {
			o.Tolerate(fault)
		}
		return nil
	case err == nil && o.Portable:
		return checkPortable(m)
	}
	return err
}

// A decoder holds what is known of the module. Once declareAll has run, it changes only in
// its atomic fields, so that bodies can be decoded side by side.
type decoder struct {
	options DecodeOptions
	ctx     *ir.Context
	source  *diag.Source
	words   wordStream

	ids    idTable
	layout moduleLayout
	header moduleHeader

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

// locate gives an error the position of an instruction, unless it has one.
func (d *decoder) locate(at int, err error) error {
	if err == nil {
		return nil
	}
	if _, located := errors.AsType[*diag.Diagnostic](err); located {
		return err
	}
	return d.source.Errorf(diag.At(at), "%v", err)
}

// place creates an op at module scope. It stands where its instruction does, but for entry
// points and execution modes, which come last as in MLIR.
func (d *decoder) place(at int, info *ir.OpInfo, attrs *ir.Attr) *ir.Op {
	d.builder.Pos = diag.At(at)
	op := d.builder.Simple(info, nil, attrs)
	rank := at
	if d.words.opcode(at).Instruction().Class == spec.ClassModeSetting {
		rank += len(d.words)
	}
	d.placed = append(d.placed, placedOp{rank, op})
	return op
}

func (d *decoder) assemble() *ir.Op {
	attrs := d.header.attrs(d.ctx, spec.Version(d.words[versionWord]))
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
