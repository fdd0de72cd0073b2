package expand

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A draft is an op whose operands are being lowered.
type draft struct {
	*compact.Form
	at    *token
	first int // of its operands, in Expander.operands
	attrs []ir.NamedAttr
	edges []edge
}

func (e *Expander) begin(name string, at *token) draft {
	form := e.Form(name)
	if form == nil {
		if row := compact.Lookup(name); row != nil {
			e.failAt(at, "'%s' cannot stand in an expression; write '%s' on a line of its own", name, row.Name)
		}
		e.failAt(at, "op '%.200s' is unknown%s", name, OpHint(name))
	}
	return draft{Form: form, at: at, first: len(e.operands)}
}

func (d *draft) set(name string, value *ir.Attr) {
	d.attrs = append(d.attrs, ir.NamedAttr{Name: name, Value: value})
}

func (e *Expander) add(n node) {
	o := e.expression(n)
	e.operands = append(e.operands, o)
}

// call makes the op that head names, or the call of the function that it names.
func (e *Expander) call(head *token, list level, after suffix, used bool) *ir.Op {
	var d draft
	if head.piece == grammar.PieceSymbol {
		d = e.begin("FunctionCall", head)
		d.set("callee", e.Ctx.SymbolAttr(lexer.Unquote(head.text)))
	} else {
		d = e.begin(head.text, head)
	}
	switch {
	case used && d.Row.Result.Name == "":
		e.failAt(head, "'%s' has no result", d.Name)
	case d.Row.Opcode == opdef.OpSpecConstantOperation:
		return e.wrapper(&d, list, after)
	case d.Row.Syntax == opdef.SyntaxUniform:
		e.arguments(&d, list)
	case d.Row.Edges != 0:
		e.branch(&d, list)
	default:
		e.slots(&d, list)
	}
	return e.finish(&d, after, used)
}

// slots shares a list out among the fields of a row.
func (e *Expander) slots(d *draft, list level) {
	next := 0
	comes := func(piece grammar.Piece) bool {
		return next < len(list.Items) && e.head(e.item(list, next)).piece == piece
	}
	slots := d.Slots
	if e.module.Defaults.Swaps(d.Row.Opcode) && len(list.Items) >= 2 {
		e.add(e.item(list, 1))
		e.add(e.item(list, 0))
		slices.Reverse(e.operands[d.first:])
		slots, next = slots[2:], 2
	}
	for _, slot := range slots {
		switch required := slot.Quantifier == spec.One; {
		case slot.Kind == compact.SlotValues:
			for more := true; more && next < len(list.Items) && !comes(grammar.PieceEnum); more = !required {
				e.add(e.item(list, next))
				next++
			}
		case next == len(list.Items) && required:
			e.failAt(d.at, "'%s' lacks its %s", d.Name, slot.Name)
		case slot.Kind == compact.SlotEnum && (required || comes(grammar.PieceEnum)):
			d.set(slot.Name, e.enum(e.item(list, next), slot.Attr.Enum))
			next++
		case slot.Kind == compact.SlotInteger && (required || comes(grammar.PieceLiteral)):
			d.set(slot.Name, e.number(e.item(list, next), e.i32))
			next++
		case slot.Kind == compact.SlotIntegers:
			d.set(slot.Name, e.integers(e.item(list, next)))
			next++
		}
	}
	if next < len(list.Items) {
		e.failAt(e.head(e.item(list, next)), "'%s' has no place for this operand", d.Name)
	}
}

// arguments follows Khronos's grammar, for a row that is made from it.
func (e *Expander) arguments(d *draft, list level) {
	var cursor stream.Cursor
	cursor.Reset(d.Row.Inst.Operands)
	unit, arguments := e.Ctx.UnitAttr(), make([]*ir.Attr, len(list.Items))
	describes := d.IsDebug && len(arguments) > 0 && isMention(e.bare(e.item(list, 0)))
	for i := range arguments {
		n := e.item(list, i)
		switch kind, head := cursor.Next(), e.head(n); {
		case kind == spec.KindNone:
			e.failAt(head, "'%s' has no place for this operand", d.Name)
		case stream.IsEnum(kind):
			arguments[i] = e.enum(n, kind)
			cursor.Enum(kind, arguments[i].Enum())
		case kind == spec.KindLiteralString, kind.Category() == spec.CategoryID && head.piece == grammar.PieceString:
			arguments[i] = e.Ctx.StringAttr(lexer.Unquote(e.expect(n, grammar.PieceString, "a string").text))
		case kind.Category() == spec.CategoryID && head.piece == grammar.PieceType:
			arguments[i] = e.Ctx.TypeAttr(e.expect(n, grammar.PieceType, "a type").typ)
		case kind == spec.KindLiteralFloat:
			arguments[i] = e.number(n, e.f32)
		case describes && kind.Category() == spec.CategoryID && isMention(e.bare(n)):
			arguments[i] = e.Ctx.SymbolAttr(lexer.Unquote(head.text))
		case kind.Category() != spec.CategoryID, describes && isPlainInteger(e.bare(n)):
			arguments[i] = e.number(n, e.i32)
		default:
			arguments[i] = unit
			e.add(n)
		}
	}
	if missing := cursor.Missing(); missing != nil {
		e.failAt(d.at, "'%s' lacks an operand of kind %s", d.Name, missing.Kind)
	}
	if slices.ContainsFunc(arguments, func(a *ir.Attr) bool { return a != unit }) {
		d.set(opdef.Arguments, e.Ctx.ArrayAttr(arguments...))
	}
}

// isMention reports whether t, which may be nil, is a symbol that stands for no value.
func isMention(t *token) bool { return t != nil && t.piece == grammar.PieceSymbol && t.symbol == nil }

func isPlainInteger(t *token) bool {
	return t != nil && t.piece == grammar.PieceLiteral && strings.Trim(t.text, "0123456789") == ""
}

func (e *Expander) expect(n node, piece grammar.Piece, what string) *token {
	t := e.bare(n)
	if t == nil || t.piece != piece {
		e.failAt(e.head(n), "expected %s", what)
	}
	return t
}

func (e *Expander) enum(n node, kind spec.Kind) *ir.Attr {
	if t := e.bare(n); t == nil || t.piece != grammar.PieceEnum {
		e.failAt(e.head(n), "expected a %s in angle brackets", kind)
	}
	e.Seek(int(e.head(n).offset))
	return e.ReadEnum(kind)
}

func (e *Expander) number(n node, typ *ir.Type) *ir.Attr {
	t := e.expect(n, grammar.PieceLiteral, "a number, without a type")
	if !scan.IsNumber(t.text) {
		e.failAt(t, "expected a number")
	}
	return e.Literal(t.text, int(t.offset), typ)
}

func (e *Expander) integers(n node) *ir.Attr {
	list := e.inside(e.expect(n, grammar.PieceBrackets, "a list of indices, as in [0, 1]"))
	numbers := make([]uint32, 0, 8)
	for i := range list.Items {
		numbers = append(numbers, uint32(e.number(e.item(list, i), e.i32).Bits()))
	}
	return e.listOf(numbers)
}

// listOf spares the context's lock.
func (e *Expander) listOf(numbers []uint32) *ir.Attr {
	key := make([]byte, 0, 32)
	for _, number := range numbers {
		key = binary.LittleEndian.AppendUint32(key, number)
	}
	list := e.lists[string(key)]
	if list == nil {
		elems := make([]*ir.Attr, len(numbers))
		for i, number := range numbers {
			elems[i] = e.Ctx.NumberAttr(e.i32, uint64(number))
		}
		list = e.Ctx.ArrayAttr(elems...)
		e.lists[string(key)] = list
	}
	return list
}

// finish makes the leaves of a draft, and then its op.
func (e *Expander) finish(d *draft, after suffix, used bool) *ir.Op {
	operands := e.operands[d.first:]
	own := len(operands)
	if len(d.edges) > 0 {
		own = d.edges[0].first - d.first
	}
	if !conventions.AllowsOperands(d.Shape, own) {
		e.failAt(d.at, "'%s' op %v", d.Row.Name, opdef.CheckOperandCount(own, d.Shape))
	}
	values := e.valuesOf(operands, own)
	if d.Row.Opcode == spec.OpVariable {
		d.set("storage_class", e.Ctx.EnumAttr(spec.KindStorageClass, uint32(spec.StorageClassFunction)))
	}
	targets := e.targets(d, values)
	if after.dict != nil {
		for _, given := range d.attrs {
			if after.dict.dict.Get(given.Name) != nil {
				e.failAt(after.dict, "'%s' is given twice", given.Name)
			}
		}
		d.attrs = append(d.attrs, after.dict.dict.Entries()...)
	}
	s := ir.OpSpec{Info: d.Row.Info(), Operands: values[:own], Attrs: e.dict(d.attrs...), Targets: targets}
	if used || d.Row.Result.Name != "" && d.Row.Result.Quantifier == spec.One {
		s.Results = []*ir.Type{e.undecided}
	}
	op := e.at(d.at).Create(s)
	if i, err := d.Misfit(op); err != nil {
		e.failAt(operands[i].at, "'%s' op %v%s", d.Row.Name, err, remedy(op, i, operands[i].isLiteral()))
	}
	if op.Result() != nil {
		op.Result().SetType(e.resultType(d, op, after.typ))
	}
	e.operands = e.operands[:d.first]
	return op
}

// valuesOf returns a slice that holds until the next call. Operands past own go along edges, and have no siblings.
func (e *Expander) valuesOf(operands []operand, own int) []*ir.Value {
	var siblings compact.Siblings
	for i := range operands[:own] {
		if !operands[i].isLiteral() {
			siblings.Add(operands[i].typ)
		}
	}
	e.values = e.values[:0]
	for i, o := range operands {
		if i == own {
			siblings = compact.Siblings{}
		}
		e.values = append(e.values, e.valueOf(o, siblings))
	}
	return e.values
}

func (e *Expander) resultType(d *draft, op *ir.Op, written *token) *ir.Type {
	switch {
	case written == nil || written.typ == nil:
	case op.Opcode() == spec.OpVariable:
		return e.Ctx.Pointer(written.typ, spec.StorageClassFunction)
	default:
		return written.typ
	}
	t, err := d.Result(op, &e.scope)
	if op.Opcode() == spec.OpFunctionCall {
		t = e.returned(op.Attr("callee").Text())
	}
	switch {
	case err != nil:
		e.failAt(d.at, "'%s' op %v", d.Row.Name, err)
	case t == nil || op.Opcode() == spec.OpVariable:
		e.failNotInferred(d, op)
	case written != nil && t.Kind() != ir.TypePointer:
		e.failAt(written, "only a pointer has a stride, and this is '%s'", t)
	case written != nil:
		return compact.WithStride(t, written.number)
	}
	return e.module.Defaults.Result(op, t)
}

// returned gives the type of the result of a function that is declared above, or nil.
func (e *Expander) returned(callee string) *ir.Type {
	if function := e.lookUp(callee); function != nil {
		if signature := opdef.Signature(function.declaration); signature != nil && len(signature.Results()) == 1 {
			return signature.Results()[0]
		}
	}
	return nil
}

// wrapper makes a spirv.SpecConstantOperation around the outermost op of its operand.
func (e *Expander) wrapper(d *draft, list level, after suffix) *ir.Op {
	block, region := e.builder.Block, new(ir.Region)
	last := block.Last()
	inner := e.expression(e.only(list, d.at))
	if inner.value == nil || block.Last() == last || after.typ != nil {
		e.failAt(d.at, "'%s' takes one op, which has the type if that is written", d.Name)
	}
	e.builder.AtEnd(region.AddBlock())
	e.builder.Block.Insert(inner.value.Op(), nil)
	e.at(d.at).Simple(ops.Info(opdef.OpYield), nil, nil, inner.value)
	e.builder.AtEnd(block)
	if after.dict != nil {
		d.attrs = after.dict.dict.Entries()
	}
	return e.builder.Create(ir.OpSpec{Info: d.Row.Info(), Results: []*ir.Type{inner.typ}, Attrs: e.dict(d.attrs...), Regions: []*ir.Region{region}})
}
