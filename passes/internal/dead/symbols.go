package dead

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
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
	EraseSymbols(job.Op, func(op *ir.Op) bool {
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

// A reachability follows references to symbols from the ops that must stay.
type reachability struct {
	mayGo   func(symbol *ir.Op) bool
	unseen  map[*ir.Op]bool // the symbols that may go, and are not reached so far
	symbols map[*ir.Op]map[string]*ir.Op
	finders map[*ir.Op]*substitute.Finder // by table, as is symbols
	pending []*ir.Op
}

// EraseSymbols erases the symbols in root that mayGo picks, unless another op that stays
// mentions them.
func EraseSymbols(root *ir.Op, mayGo func(symbol *ir.Op) bool) {
	r := reachability{mayGo: mayGo, unseen: map[*ir.Op]bool{}, symbols: map[*ir.Op]map[string]*ir.Op{}}
	r.finders = map[*ir.Op]*substitute.Finder{}
	for _, table := range walk.OpsWith(root, ir.SymbolTable) {
		r.finders[table] = r.addTable(table)
	}
	if len(r.unseen) == 0 {
		return
	}
	for r.pending = []*ir.Op{root}; len(r.pending) > 0; {
		op := lists.Pop(&r.pending)
		r.visit(op, r.finders[op.Enclosing(ir.SymbolTable)])
	}
	for op := range r.unseen {
		op.Erase()
	}
}

func (r *reachability) addTable(table *ir.Op) *substitute.Finder {
	symbols := table.Symbols()
	r.symbols[table] = symbols
	for _, op := range symbols {
		if r.mayGo(op) {
			r.unseen[op] = true
		}
	}
	return &substitute.Finder{
		Symbol: func(name string) { r.reach(symbols[name]) },
		Attr: func(a *ir.Attr) {
			if a.Kind() != ir.AttrSymbol {
				return
			}
			op := symbols[a.Text()]
			for _, nested := range a.Elems() {
				op = r.symbols[op][nested.Text()]
				r.reach(op)
			}
		},
	}
}

func (r *reachability) reach(op *ir.Op) {
	if r.unseen[op] {
		delete(r.unseen, op)
		r.pending = append(r.pending, op)
	}
}

// visit follows what op and the ops inside it mention, but for the symbols that may go.
func (r *reachability) visit(op *ir.Op, finder *substitute.Finder) {
	if finder != nil {
		finder.Op(op)
	}
	isTable := op.Has(ir.SymbolTable) && r.finders[op] != nil
	if isTable {
		finder = r.finders[op]
	}
	for block := range walk.Blocks(op) {
		for inner := range block.Ops() {
			if !isTable || inner.SymbolName() == "" || !r.mayGo(inner) {
				r.visit(inner, finder)
			}
		}
	}
}
