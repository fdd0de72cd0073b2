package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/rewrite"
	"github.com/spvir/spvir/spec"
)

func init() {
	register(&Pass{
		Name:    "symbol-dce",
		Title:   "SymbolDCE",
		Summary: "remove the functions, variables and constants that nothing reaches",
		Run: func(job *Job) error {
			closed := map[*ir.Op]bool{}
			for _, table := range opsWith(job.Op, ir.SymbolTable) {
				closed[table] = declaresItsInterface(table)
			}
			eraseUnreached(job.Op, func(op *ir.Op) bool {
				return isPrivate(op) || closed[op.Parent()] && mattersOnlyIfUsed(op)
			})
			return nil
		},
	})
}

// declaresItsInterface reports whether table is a spirv.module that says what its users can reach.
func declaresItsInterface(table *ir.Op) bool {
	for op := range table.Body().Ops() {
		if table.Opcode() == dialect.OpModule && (declaresEntryPoint(op) || isExported(op)) {
			return true
		}
	}
	return false
}

// mattersOnlyIfUsed reports whether a symbol of a spirv.module means nothing by being there.
func mattersOnlyIfUsed(op *ir.Op) bool {
	isVariable := isGlobalVariable(op)
	if !isVariable && !op.Has(ir.FunctionLike) && !createsConstant(op) || isExported(op) || becomesEntryPoint(op) {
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
	finders map[*ir.Op]*rewrite.Finder // by table, as is symbols
	pending []*ir.Op
}

// eraseUnreached erases the symbols in root that mayGo picks, unless another op that stays
// mentions them.
func eraseUnreached(root *ir.Op, mayGo func(symbol *ir.Op) bool) {
	r := reachability{mayGo: mayGo, unseen: map[*ir.Op]bool{}, symbols: map[*ir.Op]map[string]*ir.Op{}}
	r.finders = map[*ir.Op]*rewrite.Finder{}
	for _, table := range opsWith(root, ir.SymbolTable) {
		r.finders[table] = r.addTable(table)
	}
	if len(r.unseen) == 0 {
		return
	}
	for r.pending = []*ir.Op{root}; len(r.pending) > 0; {
		op := pop(&r.pending)
		r.visit(op, r.finders[op.Enclosing(ir.SymbolTable)])
	}
	for op := range r.unseen {
		op.Erase()
	}
}

func (r *reachability) addTable(table *ir.Op) *rewrite.Finder {
	symbols := table.Symbols()
	r.symbols[table] = symbols
	for _, op := range symbols {
		if r.mayGo(op) {
			r.unseen[op] = true
		}
	}
	return &rewrite.Finder{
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
func (r *reachability) visit(op *ir.Op, finder *rewrite.Finder) {
	if finder != nil {
		finder.Op(op)
	}
	isTable := op.Has(ir.SymbolTable) && r.finders[op] != nil
	if isTable {
		finder = r.finders[op]
	}
	for block := range blocksOf(op) {
		for inner := range block.Ops() {
			if !isTable || inner.SymbolName() == "" || !r.mayGo(inner) {
				r.visit(inner, finder)
			}
		}
	}
}
