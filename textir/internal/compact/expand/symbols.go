package expand

import (
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/compact"
)

// A symbol is a declaration, with the op that it stands for as an operand.
type symbol struct {
	declaration *ir.Op
	reference   *ir.OpInfo // nil if it is no operand
	attr        string
	attrs       *ir.Attr // made at the first use
}

// A symbolIndex follows a module as it grows.
type symbolIndex struct {
	byName map[string]*symbol
	last   *ir.Op
}

func (e *Expander) symbolsSoFar() map[string]*symbol {
	index := e.symbols[e.module.Body]
	if index == nil {
		index = &symbolIndex{byName: map[string]*symbol{}}
		e.symbols[e.module.Body] = index
	}
	op := e.module.Body.First().First()
	if index.last != nil {
		op = index.last.Next()
	}
	for ; op != nil; op = op.Next() {
		index.last = op
		if name := op.SymbolName(); name != "" && index.byName[name] == nil {
			found := &symbol{declaration: op}
			if code, attr := compact.Reference(op); code != 0 {
				found.reference, found.attr = ops.Info(code), attr
			}
			index.byName[name] = found
		}
	}
	return index.byName
}

// lookUp returns nil unless the symbol is declared above.
func (e *Expander) lookUp(name string) *symbol { return e.symbolsSoFar()[name] }

func (e *Expander) failUndeclared(t *token) {
	names := func(yield func(string) bool) {
		for op := range e.module.Body.First().Ops() {
			if !yield(op.SymbolName()) {
				return
			}
		}
	}
	stem := t.text
	for shorter(stem) != "" {
		stem = shorter(stem)
	}
	e.failAt(t, "'%.200s' is no variable or constant that is declared above%s", t.text, suggest.Hint(lexer.Unquote(stem), names))
}

func (e *Expander) refer(t *token) *ir.Value {
	s := t.symbol
	if s.attrs == nil {
		s.attrs = e.Ctx.DictAttr(ir.NamedAttr{Name: s.attr, Value: e.Ctx.SymbolAttr(s.declaration.SymbolName())})
	}
	return e.at(t).Simple(s.reference, opdef.SymbolType(s.declaration), s.attrs).Result()
}
