package condense

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// A layout is the text of an op, but for which values it uses. Most ops share one with many others.
type layout struct {
	*compact.Form
	arguments []argument
	describes bool           // see [compact.Form.IsDebug]
	trailing  []*ir.Attr     // after the labels
	others    []ir.NamedAttr // the attributes that follow as a dictionary
	suffix    string         // that dictionary, and the type if it is written
}

// layoutOf returns nil if an expression cannot say all there is to say of op.
func (p *Printer) layoutOf(op *ir.Op) *layout {
	if op.Has(ir.ConstantLike|ir.Unregistered) || op.NumResults() > 1 {
		return nil
	}
	usual := opdef.HasForm(op)
	for i := range op.NumOperands() {
		v := op.Operand(i)
		if v == nil {
			return nil
		}
		if !p.values.Get(v).defined {
			// The reader would take what follows a dot in a name that it has not seen for a path.
			if !isInFunctionOf(v, op) || op.Opcode() == opdef.OpMerge || strings.Contains(v.Name(), ".") {
				return nil
			}
			usual = false
		}
		// Which member such an index picks is not inferred.
		usual = usual && (v.Op().Opcode() != opdef.OpReferenceOf || op.Type().Kind() != ir.TypePointer)
	}
	if !usual {
		return p.newLayout(op)
	}
	known, isNew := p.known.Find(op)
	if isNew {
		*known = p.newLayout(op)
	}
	return *known
}

// looksAhead reports whether op uses a value that is defined below.
func (p *Printer) looksAhead(op *ir.Op) bool {
	for _, v := range op.Operands() {
		if !p.values.Get(v).defined {
			return true
		}
	}
	return false
}

func (p *Printer) newLayout(op *ir.Op) *layout {
	l := &layout{Form: compact.FormOf(opdef.Of(op))}
	if l.Form == nil || !p.host.HasShape(op) {
		return nil
	}
	if _, err := l.Misfit(op); err != nil || !l.split(op, p.scope.Context, p.module) {
		return nil
	}
	suffix := p.line[:0]
	if len(l.others) > 0 {
		suffix = p.speller.AppendDict(append(suffix, ' '), l.others)
	}
	if op.Opcode() == opdef.OpSpecConstantOperation {
		l.suffix = string(suffix)
		return p.withWrapped(l, op)
	}
	l.suffix = string(p.appendResultType(suffix, op, l.Form))
	return l
}

func (p *Printer) withWrapped(l *layout, op *ir.Op) *layout {
	if !conventions.HasPlainBody(op) || !p.host.IsWrapper(op) {
		return nil
	}
	inner := p.layoutOf(op.Body().First())
	if inner == nil || p.looksAhead(op.Body().First()) {
		return nil
	}
	p.layouts.Set(op.Body().First(), inner)
	return l
}

// appendResultType appends what the reader would not infer. A callee may be defined below, so it tells nothing.
func (p *Printer) appendResultType(dst []byte, op *ir.Op, form *compact.Form) []byte {
	t := op.Type()
	if t == nil {
		return dst
	}
	switch inferred, err := form.Result(op, &p.scope); {
	case op.Opcode() == spec.OpVariable:
		t = t.Elem()
	case err != nil, p.looksAhead(op): // the reader knows only the type of a value from below
	case p.module.Defaults.Result(op, inferred) == t:
		return dst
	case inferred.Kind() == ir.TypePointer && t.Kind() == ir.TypePointer && compact.WithStride(inferred, t.Stride()) == t:
		return strconv.AppendUint(append(dst, " : stride="...), uint64(t.Stride()), 10)
	}
	return p.speller.AppendType(append(dst, " : "...), t)
}

// An argument is what stands between two commas: an attribute, or else an operand.
type argument struct {
	attr    *ir.Attr
	operand int
}

// split shares the attributes of op out among the arguments and the dictionary.
func (l *layout) split(op *ir.Op, ctx *ir.Context, module *Module) bool {
	l.others = slices.Clone(op.Attrs().Entries())
	if l.Row.Syntax == opdef.SyntaxUniform {
		return l.splitUniform(op, module)
	}
	var skipped [compact.SlotIntegers + 1]bool // an optional slot that would take the next argument of its kind
	for _, slot := range l.Slots {
		if slot.Kind == compact.SlotValues {
			for i, end := l.Shape.Span(slot.Operand, op.NumOwnOperands()); i < end; i++ {
				l.arguments = append(l.arguments, argument{operand: i})
			}
			continue
		}
		attr := op.Attr(slot.Name)
		if skipped[slot.Kind] = skipped[slot.Kind] || attr == nil; skipped[slot.Kind] {
			continue
		}
		if slot.Kind == compact.SlotInteger && !isI32(attr) || slot.Kind == compact.SlotIntegers && !isIndexList(attr) {
			return false
		}
		l.arguments = append(l.arguments, argument{attr: l.take(slot.Name)})
	}
	return l.takeImplied(op, ctx)
}

// takeImplied takes the attributes that the few ops with a spelling of their own say in that.
func (l *layout) takeImplied(op *ir.Op, ctx *ir.Context) bool {
	switch op.Opcode() {
	case spec.OpVariable:
		t := op.Type()
		return l.take("storage_class").Enum() == uint32(spec.StorageClassFunction) && t.Kind() == ir.TypePointer &&
			t == ctx.Pointer(t.Elem(), spec.StorageClassFunction)
	case spec.OpFunctionCall:
		return len(l.take("callee").Elems()) == 0
	case spec.OpSwitch:
		selector, literals, cases := op.Operand(0).Type(), l.take("literals"), int64(len(op.Edges())-1)
		return len(l.others) == 0 && selector.IsInt() && isWritable(selector) && (literals == nil) == (cases == 0) &&
			(cases == 0 || literals.Type() == ctx.Vector(selector, cases))
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		control, _ := conventions.ControlFields(l.Row)
		bits, parameters := l.take(control.Name), l.take(compact.Parameters)
		if bits.Enum() != 0 {
			l.trailing = append([]*ir.Attr{bits}, parameters.Elems()...)
		}
		return len(l.others) == 0 && op.NumOperands() == 0 && (parameters == nil || len(l.trailing) > 1 && isIndexList(parameters))
	}
	return true
}

func (l *layout) splitUniform(op *ir.Op, module *Module) bool {
	var cursor stream.Cursor
	cursor.Reset(l.Row.Inst.Operands)
	arguments, count, values := l.take(opdef.Arguments), op.NumOperands(), 0
	if arguments != nil {
		count = len(arguments.Elems())
	}
	for i := range count {
		kind := cursor.Next()
		isID := kind.Category() == spec.CategoryID
		if arguments == nil || arguments.Elems()[i].Kind() == ir.AttrUnit {
			if !isID {
				return false
			}
			l.arguments = append(l.arguments, argument{operand: values})
			values++
			continue
		}
		attr := arguments.Elems()[i]
		mentions := l.IsDebug && module.isMention(attr)
		l.describes = l.describes || i == 0 && mentions
		isPlain := attr.Kind() == ir.AttrString || isPlainType(attr) || l.describes && (mentions || isI32(attr))
		if !conventions.FitsOperand(kind, attr) || isID && !isPlain { // which would be read as a value
			return false
		}
		if stream.IsEnum(kind) {
			cursor.Enum(kind, attr.Enum())
		}
		l.arguments = append(l.arguments, argument{attr: attr})
	}
	return values == op.NumOperands() && cursor.Missing() == nil && (arguments == nil || values < count)
}

// isPlainType leaves out the types that begin like an expression, or are another dialect's.
func isPlainType(a *ir.Attr) bool {
	return a.Kind() == ir.AttrType && a.Type().Kind() != ir.TypeFunction && a.Type().Kind() != ir.TypeForeign
}

func isI32(a *ir.Attr) bool {
	return a.Kind() == ir.AttrInt && a.Type().Width() == 32 && a.Type().Sign() == ir.Signless
}

func isIndexList(list *ir.Attr) bool {
	for _, index := range list.Elems() {
		if !isI32(index) {
			return false
		}
	}
	return true
}

// take removes an attribute from l.others, and returns it or nil.
func (l *layout) take(name string) *ir.Attr {
	for i, entry := range l.others {
		if entry.Name == name {
			l.others = append(l.others[:i], l.others[i+1:]...)
			return entry.Value
		}
	}
	return nil
}
