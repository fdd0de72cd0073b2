// Package verify checks that IR is well formed, in the words of MLIR's verifier.
package verify

import (
	"errors"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	_ "github.com/spvir/spvir/internal/ops" // defines the rows
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
)

// Options vary how a module is checked.
type Options struct {
	// Translated is for a module that was read from a binary: an op that the specification
	// allows and MLIR's tests refuse is marked as such, and is no error.
	Translated bool
	// Sequential starts no goroutine.
	Sequential bool
}

// A verifier walks ops on one goroutine.
type verifier struct {
	module    *ir.Module
	refused   []*ir.Op // to be marked once no other goroutine reads them
	options   Options
	scope     opdef.Scope
	faults    diag.List
	opsSeen   int
	typesSeen map[*ir.Type]bool // those whose symbols were found in scope
	cursor    stream.Cursor
}

// Module checks structure, symbols, dominance and each op's type rules.
// Its error is a [diag.List] with the independent faults, up to a cap.
func Module(m *ir.Module, options Options) error {
	v := &verifier{module: m, options: options}
	v.scope.Context, v.scope.FromBinary = v.module.Context, v.module.Source.IsBinary()
	v.isolated(v.module.Root)
	for _, op := range v.refused {
		op.SetAttr(v.scope.Context, opdef.SpecRules, v.scope.Context.UnitAttr())
	}
	if len(v.faults) > limit.Errors {
		v.faults = v.faults[:limit.Errors]
		v.faults[limit.Errors-1].Notef(0, "stopping at the limit of %d errors", limit.Errors)
	}
	for i, fault := range v.faults {
		fault.BeyondMLIR = i > 0 // MLIR stops at the first
	}
	return v.faults.Err()
}

func (v *verifier) full() bool { return len(v.faults) > limit.Errors }

// report records the error of a rule, if there is one, and says whether all was well.
func (v *verifier) report(op *ir.Op, err error) (ok bool) {
	if err == nil {
		return true
	}
	fault, isFault := err.(*opdef.Fault)
	if !isFault {
		fault = opdef.OpFault(op, "%v", err)
	}
	if fault.At != nil {
		op = fault.At
	}
	d := v.module.Errorf(op, "%s", fault.Message)
	if fault.NoteAt != nil {
		d.Notef(fault.NoteAt.Pos(), "%s", fault.Note)
	}
	v.faults = append(v.faults, d)
	return false
}

// isolated checks an op that no value enters.
func (v *verifier) isolated(op *ir.Op) {
	if v.op(op); isGivenOut(op) {
		v.dominance(op)
	}
}

func (v *verifier) op(op *ir.Op) {
	v.opsSeen++
	if !isGivenOut(op) {
		v.report(op, errMadeByUser)
		return
	}
	err := v.check(op, opdef.Of(op))
	if err != nil {
		v.report(op, err)
	}
	if len(op.Regions()) > 0 {
		v.inside(op, err == nil)
	}
}

var errMadeByUser = errors.New("has an ir.OpInfo that package dialect did not give out: use dialect.Lookup or dialect.Info")

// isGivenOut reports whether op's info is that of a row, on whose traits the checks can rely.
func isGivenOut(op *ir.Op) bool { return opdef.Of(op).Info() == op.Info() }

// inside checks what op holds.
func (v *verifier) inside(op *ir.Op, valid bool) {
	row := opdef.Of(op)
	outer, faultsBefore := v.scope, len(v.faults)
	switch {
	case op.Has(ir.SymbolTable):
		v.scope.Function, v.scope.Symbols, v.typesSeen = nil, op.Symbols(), nil
	case op.Has(ir.FunctionLike):
		v.scope.Function = op
	}
	var later []*ir.Op
	for _, region := range op.Regions() {
		later = v.region(region, later)
	}
	v.each(later)
	if op.Has(ir.SymbolTable) {
		v.uniqueSymbols(op)
		v.typesSeen = nil
	}
	if valid && len(v.faults) == faultsBefore && row.VerifyRegions != nil {
		v.report(op, row.VerifyRegions(op, &v.scope))
	}
	v.scope = outer
}

// region checks all but the isolated ops, which it appends to later.
func (v *verifier) region(region *ir.Region, later []*ir.Op) []*ir.Op {
	for block := region.First(); block != nil && !v.full(); block = block.Next() {
		for op := block.First(); op != nil && !v.full(); op = op.Next() {
			if op.Has(ir.Isolated) {
				later = append(later, op)
			} else {
				v.op(op)
			}
		}
		v.report(block.Parent(), checkBlock(block))
	}
	return later
}

func (v *verifier) uniqueSymbols(table *ir.Op) {
	for op := range table.Body().Ops() {
		if name := op.SymbolName(); name != "" && v.scope.Symbols[name] != op && !v.full() {
			fault := opdef.Faultf(op, "redefinition of symbol named '%s'", name)
			fault.Note, fault.NoteAt = "see existing symbol definition here", v.scope.Symbols[name]
			v.report(op, fault)
		}
	}
}
