package condense

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
)

// A Module is what the functions in one symbol table share. It does not change once it is made.
type Module struct {
	Defaults compact.Defaults
	pointers []*ir.Type // those among the defaults
	declared map[string]declaration
	order    map[*ir.Op]int // of the ops with regions
	dotted   dottedNames
	renamed  map[string]string
}

type declaration struct {
	op    *ir.Op
	place int
}

// Survey looks at the ops in a symbol table, which may be nil. renamed is the result of [NameBuiltIns].
func Survey(ctx *ir.Context, table *ir.Op, renamed map[string]string) *Module {
	m := &Module{Defaults: compact.StandardDefaults(ctx), declared: map[string]declaration{}, order: map[*ir.Op]int{}, renamed: renamed}
	if table == nil {
		return m
	}
	place := 0
	for op := range table.Body().Ops() {
		if place++; op.Region() != nil {
			m.order[op] = place
		}
		if name := op.SymbolName(); name != "" && m.declared[name].op == nil {
			m.declared[name] = declaration{op, place}
			m.dotted.add(name)
		}
	}
	if table.Opcode() == opdef.OpModule {
		m.chooseDefaults(ctx, table)
	}
	return m
}

// chooseDefaults takes the signedness that most of the module's first constant indices have,
// the order of most of its first stores, and the stride of the first path to each type.
func (m *Module) chooseDefaults(ctx *ir.Context, module *ir.Op) {
	const enough = 256 // a producer keeps to its habit
	signed, unsigned := m.Defaults.Integer, m.Defaults.Component
	var members, components, chains int // the first two count how many more are signed than not
	var stores int                      // how many more have their value first than not
	reached := map[*ir.Type]bool{}
	for op := range module.Walk() {
		if op.Opcode() == spec.OpStore {
			stores += orderOf(op)
		}
		if op.Opcode() != spec.OpAccessChain || op.NumOperands() == 0 {
			continue
		}
		if chains++; chains > enough {
			break
		}
		if t := op.Type(); t.Kind() == ir.TypePointer && t.Stride() != 0 {
			if plain := compact.WithStride(t, 0); !reached[plain] {
				reached[plain], m.pointers = true, append(m.pointers, t)
				m.Defaults.AddPointer(t)
			}
		} else {
			reached[t] = true
		}
		t := op.Operand(0).Type().Elem()
		for i := 1; i < op.NumOperands() && t != nil; i++ {
			index, vote := constantOf(op.Operand(i)), 0
			switch index.Type() {
			case signed:
				vote = 1
			case unsigned:
				vote = -1
			}
			switch t.Kind() {
			case ir.TypeStruct:
				members += vote
			case ir.TypeVector:
				components += vote
			}
			t = compact.Part(t, index.Int())
		}
	}
	if members < 0 || members == 0 && module.Attr("memory_model").Enum() == uint32(spec.MemoryModelOpenCL) {
		m.Defaults.Integer = ctx.I32()
	}
	if components > 0 {
		m.Defaults.Component = signed
	}
	m.Defaults.ValueFirst = stores > 0
}

// orderOf is 1 for a store whose pointer comes directly before it, -1 for one whose value does,
// and 0 if no order would let both nest.
func orderOf(store *ir.Op) int {
	if store.NumOperands() != 2 {
		return 0
	}
	for _, v := range store.Operands() {
		if v == nil || v.Op() == nil || v.Op().Has(ir.ConstantLike) || v.Op().Opcode() == spec.OpVariable || !v.HasOneUse() {
			return 0
		}
	}
	before := store.Prev()
	for before.Has(ir.ConstantLike) {
		before = before.Prev()
	}
	switch before {
	case store.Operand(0).Op():
		return 1
	case store.Operand(1).Op():
		return -1
	}
	return 0
}

func constantOf(v *ir.Value) *ir.Attr {
	if op := v.Op(); op.Opcode() == spec.OpConstant && op.Attr("value").Kind() == ir.AttrInt {
		return op.Attr("value")
	}
	return nil
}

// ChangedDefaults returns the lines that the reader needs.
func (m *Module) ChangedDefaults(ctx *ir.Context) (lines [][]ir.NamedAttr) {
	var entries []ir.NamedAttr
	standard := compact.StandardDefaults(ctx)
	if t := m.Defaults.Component; t != standard.Component {
		entries = append(entries, ir.NamedAttr{Name: compact.DefaultComponent, Value: ctx.TypeAttr(t)})
	}
	if t := m.Defaults.Integer; t != standard.Integer {
		entries = append(entries, ir.NamedAttr{Name: compact.DefaultInteger, Value: ctx.TypeAttr(t)})
	}
	if m.Defaults.ValueFirst {
		entries = append(entries, ir.NamedAttr{Name: compact.DefaultValueFirst, Value: ctx.UnitAttr()})
	}
	if entries != nil {
		lines = append(lines, entries)
	}
	for _, t := range m.pointers {
		lines = append(lines, []ir.NamedAttr{{Name: compact.DefaultPointer, Value: ctx.TypeAttr(t)}})
	}
	return lines
}

// isMention reports whether a is a symbol that the reader would take neither for a value nor for a path from one.
func (m *Module) isMention(a *ir.Attr) bool {
	if a.Kind() != ir.AttrSymbol || len(a.Elems()) > 0 || strings.Contains(a.Text(), ".") || m.declared[a.Text()].op == nil {
		return false
	}
	code, _ := compact.Reference(m.declared[a.Text()].op)
	return code == 0
}

// dottedNames holds the names that have a dot, and their beginnings before each further dot:
// what a path must not look like.
type dottedNames map[string]bool

func (d *dottedNames) add(name string) {
	for strings.Contains(name, ".") && !(*d)[name] {
		if *d == nil {
			*d = dottedNames{}
		}
		(*d)[name] = true
		name = name[:max(strings.LastIndexByte(name[:min(len(name), 2*compact.LongestBase)], '.'), 0)]
	}
}

// NameBuiltIns returns new symbols for the built-ins that have made-up ones, if root holds just one module.
func NameBuiltIns(ctx *ir.Context, root *ir.Op) (renamed map[string]string) {
	if body := root.Body(); root.Opcode() == opdef.OpBuiltinModule && body != nil && body.First() != nil && body.First() == body.Last() {
		root = body.First()
	}
	if root.Opcode() != opdef.OpModule {
		return nil
	}
	var taken map[string]*ir.Op
	counts := map[string]int{}
	for op := range root.Body().Ops() {
		builtIn, symbol := op.Attr("built_in").Text(), op.SymbolName()
		if builtIn == "" || !opdef.IsMadeUp(symbol) || op.Attr(opdef.Name) != nil || op.Region() != nil ||
			op.NumOperands()+op.NumResults() > 0 || spec.KindBuiltIn.Find(builtIn) == nil {
			continue
		}
		if taken == nil {
			taken, renamed = root.Symbols(), map[string]string{}
		}
		name := builtIn
		for taken[name] != nil {
			counts[builtIn]++
			name = builtIn + "_" + strconv.Itoa(counts[builtIn])
		}
		taken[name], renamed[symbol] = op, name
	}
	if renamed != nil && ctx.TypesUseSymbols() {
		for _, t := range ctx.Types() {
			for symbol := range t.Symbols() {
				delete(renamed, symbol)
			}
		}
	}
	return renamed
}
