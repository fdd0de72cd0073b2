package dead

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/symtab"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// RemoveSymbols removes the symbols that nothing reaches.
func RemoveSymbols(job *frame.Job) error {
	closed := map[*ir.Op]bool{}
	for _, table := range walk.OpsWith(job.Op, ir.SymbolTable) {
		closed[table] = declaresItsInterface(table)
	}
	EraseSymbols(job.Module.Context, job.Op, func(op *ir.Op) bool {
		return symtab.IsPrivate(op) || closed[op.Parent()] && mattersOnlyIfUsed(op)
	})
	return nil
}

// declaresItsInterface reports whether table is a spirv.module that says what its users can reach.
func declaresItsInterface(table *ir.Op) bool {
	for op := range table.Body().Ops() {
		if table.Opcode() == dialect.OpModule && (symtab.DeclaresEntryPoint(op) || symtab.IsExported(op)) {
			return true
		}
	}
	return false
}

// mattersOnlyIfUsed reports whether a symbol of a spirv.module means nothing by being there.
func mattersOnlyIfUsed(op *ir.Op) bool {
	isVariable := symtab.IsGlobalVariable(op)
	if !isVariable && !op.Has(ir.FunctionLike) && !createsConstant(op) || symtab.IsExported(op) || symtab.BecomesEntryPoint(op) {
		return false
	}
	for _, entry := range op.Attrs().Entries() {
		switch kind, isDecoration := opdef.DecorationNamed(entry.Name); {
		case !isDecoration:
		case kind == spec.DecorationBuiltIn && !isVariable, kind == spec.DecorationSpecId,
			kind == spec.DecorationReferencedIndirectlyINTEL, kind == spec.DecorationHostAccessINTEL:
			return false
		}
	}
	return true
}

func createsConstant(op *ir.Op) bool {
	inst := opdef.Of(op).Inst
	return op.Opcode() == dialect.OpGlobalConstant || inst != nil && inst.Class == spec.ClassConstantCreation
}

// EraseSymbols erases the symbols in root that mayGo picks, unless another op that stays
// mentions them.
func EraseSymbols(ctx *ir.Context, root *ir.Op, mayGo func(symbol *ir.Op) bool) {
	fromOutside := map[*ir.Op][][]*ir.Attr{} // by table, the rest of each @table::@a::@b
	for _, table := range walk.OpsWith(root, ir.SymbolTable) {
		unreached, holdsTable := map[*ir.Op]bool{}, false
		var staying []*ir.Op
		for op := range table.Body().Ops() {
			holdsTable = holdsTable || op.Has(ir.SymbolTable) && op.SymbolName() != ""
			if op.SymbolName() != "" && mayGo(op) {
				unreached[op] = true
			} else {
				staying = append(staying, op)
			}
		}
		if len(unreached) == 0 && !holdsTable {
			continue
		}
		uses := symbols.Find(ctx, table)
		enter := func(symbol *ir.Op, rest []*ir.Attr) {
			if len(rest) > 0 {
				fromOutside[symbol] = append(fromOutside[symbol], rest)
			}
		}
		for _, path := range fromOutside[table] {
			staying = append(staying, uses.Lookup(path[0].Text()))
			enter(uses.Lookup(path[0].Text()), path[1:])
		}
		nested := substitute.Finder{Attr: func(a *ir.Attr) {
			if a.Kind() == ir.AttrSymbol {
				enter(uses.Lookup(a.Text()), a.Elems())
			}
		}}
		for _, op := range append(staying, uses.Reached(staying...)...) {
			delete(unreached, op)
			for _, use := range uses.In(op) {
				if use.Symbol.Has(ir.SymbolTable) {
					nested.Op(use.Op)
				}
			}
		}
		for op := range unreached {
			op.Erase()
		}
	}
}
