package read

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/compact/expand"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/scan"
)

// This file reads the declarations of compact text, and is host to package expand for the statements.

type compactState struct {
	expander    *expand.Expander // nil until there is a statement for it
	declaration bool             // the op being read is one without its prefix
	seen        bool             // there has been one
	entries     []*ir.Op         // the entry points and modes among them, of the modules being read
	merges      map[string]int   // where each label of a restored merge block was first mentioned, the last time
}

// compactOp reads what comes next if it is compact text. The op is nil for a line that is none.
func (r *reader) compactOp() (op *ir.Op, isCompact bool) {
	offset, ahead := r.Offset(), r.Scanner
	r.compact.declaration = false
	if r.legacy != nil || strings.HasPrefix(r.Text[offset:], scan.DialectPrefix) {
		return nil, false
	}
	switch word := ahead.Word(); {
	case r.scope.inModule && word == compact.DefaultsKeyword:
		r.Scanner = ahead
		r.defaults(offset)
		return nil, true
	case r.scope.inModule:
		return r.declaration(word, ahead)
	case word == "selection", word == "loop":
		r.Scanner = ahead
		return r.construct(compact.Lookup(word), offset), true
	case r.atExpression(word):
		r.refuseAssignment()
		return r.expander().Statement(r.scope.module, r.draft.bound), true
	case r.compact.expander != nil:
		r.refuseNearMiss(word)
	}
	return nil, false
}

// refuseAssignment fails for %v.x = ..., which would define a value of that name and leave %v alone.
func (r *reader) refuseAssignment() {
	if !r.draft.bound {
		return
	}
	bound := r.bindings[len(r.bindings)-1]
	if base := compact.Swizzled(bound.name); base != "" && (expandHost{r}).Value(base, 0) != nil {
		r.FailAt(int(bound.offset), "there is no assignment: write Store for a pointer, or CompositeInsert for a value")
	}
}

// refuseNearMiss fails for a statement among compact ones that is no op's in either form.
func (r *reader) refuseNearMiss(word string) {
	switch next := r.Peek(); {
	case next == '@' && !r.draft.bound:
		r.FailAt(r.Offset(), "there is no assignment: write 'Store @variable, value'")
	case next == ':', next == '{', next == '.':
		r.FailAt(r.Offset(), "a statement goes on in the next line only after a comma or inside brackets")
	case word != "" && word[0] >= 'A' && word[0] <= 'Z' && compact.Lookup(word) == nil && opdef.Lookup(word) == nil:
		r.FailAt(r.Offset(), "op '%.200s' is unknown%s", word, expand.OpHint(word))
	}
}

func (r *reader) expander() *expand.Expander {
	if r.compact.expander == nil {
		r.compact.expander = expand.New(r.Reader, &r.builder, expandHost{r})
	}
	return r.compact.expander
}

func (r *reader) atExpression(word string) bool {
	ahead := r.Scanner
	switch next := r.Peek(); {
	case word == "true", word == "false", word == "null", word == "undef":
		return r.draft.bound
	case word != "":
		return word[0] <= 'Z' && r.expander().Form(word) != nil || word == "merge" || word == "yield"
	case r.draft.bound:
		return strings.IndexByte("%@([-", next) >= 0 || scan.IsDigit(next)
	}
	return ahead.Scan().Kind == lexer.Symbol && strings.HasPrefix(r.Text[ahead.End():], "(")
}

// declaration reads an op at module scope that has its usual syntax, but not its prefix.
func (r *reader) declaration(word string, after lexer.Scanner) (*ir.Op, bool) {
	row := compact.Lookup(word)
	if row == nil || word[0] > 'Z' {
		return nil, false
	}
	r.begin(row, r.Offset())
	r.Scanner, r.compact.declaration, r.compact.seen = after, true, true
	op := formOf(row).read(r)
	if compact.IsCalledAfterBuiltIn(op) && op.Attr(opdef.Name) == nil {
		op.SetAttr(r.Ctx, opdef.Name, r.Ctx.StringAttr(""))
	}
	if compact.IsEntry(op) {
		r.needOneGoroutine()
		r.compact.entries = append(r.compact.entries, op)
	}
	r.trailingLocation(op)
	return op, true
}

// needOneGoroutine fails in a stretch, for what bears on the rest of its module.
func (r *reader) needOneGoroutine() {
	if r.builder.Block.Region() != r.scope.module.Body {
		scan.Fail(errDependent)
	}
}

// moveEntriesLast ends a region. Those of its entry points that were written in compact text go where MLIR has them.
func (r *reader) moveEntriesLast(region *ir.Region) {
	entries := r.compact.entries
	first := len(entries)
	for first > 0 && entries[first-1].Block().Region() == region {
		first--
	}
	for _, op := range entries[first:] {
		op.Block().Insert(op, nil)
	}
	r.compact.entries = entries[:first]
}

// defaults {integer = i32, component = si32}
func (r *reader) defaults(offset int) {
	r.needOneGoroutine()
	d, dict := r.scope.module.Defaults, r.ReadDict()
	if d.Integer == nil {
		d = compact.StandardDefaults(r.Ctx)
	}
	if dict == nil || r.draft.bound {
		r.FailAt(offset, "expected a line like 'defaults {integer = i32}'")
	}
	for _, entry := range dict.Entries() {
		switch t := entry.Value.Type(); {
		case entry.Name == compact.DefaultValueFirst && entry.Value.Kind() == ir.AttrUnit:
			d.ValueFirst = true
		case entry.Name == compact.DefaultPointer:
			if entry.Value.Kind() != ir.AttrType || t.Kind() != ir.TypePointer {
				r.FailAt(offset, "expected a pointer type with its stride")
			}
			d.AddPointer(t)
		case entry.Name != compact.DefaultInteger && entry.Name != compact.DefaultComponent:
			r.FailAt(offset, "the defaults are '%s = type', '%s = type', '%s = type' and '%s'",
				compact.DefaultInteger, compact.DefaultComponent, compact.DefaultPointer, compact.DefaultValueFirst)
		case entry.Value.Kind() != ir.AttrType || !t.IsInt() || t.Width() < 8 || t.Width() > 64:
			r.FailAt(offset, "a default must be an integer type of 8 to 64 bits")
		case entry.Name == compact.DefaultInteger:
			d.Integer = t
		default:
			d.Component = t
		}
	}
	r.scope.module.Defaults = d
}

// moreLines returns the strings that continue one in a declaration. That of a generic op is followed by its operands.
func (r *reader) moreLines() string {
	var text strings.Builder
	for r.compact.declaration && r.Peek() == '"' {
		ahead := r.Scanner
		line := ahead.Scan()
		if line.Kind != lexer.String || ahead.Peek() == '(' {
			break
		}
		r.Scanner = ahead
		text.WriteString(lexer.Unquote(line.Text))
	}
	return text.String()
}

// labelNumber reads the #2 of ^merge#2, and returns the whole label.
func (r *reader) labelNumber(name string) string {
	start, end := r.End()-len(name), r.End()
	if end+1 < len(r.Text) && r.Text[end] == '#' && scan.IsDigit(r.Text[end+1]) {
		r.Name('#')
	}
	return r.Text[start:r.End()]
}

// construct reads a selection or a loop, and restores the blocks and branches that MLIR needs.
func (r *reader) construct(row *opdef.Row, offset int) *ir.Op {
	r.begin(row, offset)
	r.control()
	if r.AcceptText("->") {
		r.draft.results = r.typeList(r.draft.results)
	}
	op, region, ahead := r.create(), new(ir.Region), r.Scanner
	op.AddRegion(region)
	var entry *ir.Block
	if row.Opcode == opdef.OpLoop && ahead.Accept('{') && ahead.Peek() == '^' {
		entry = region.AddBlock()
	}
	var merge *ir.Op
	r.region(region, regionScope{keepNames: r.scope.keepNames, finish: func() {
		merge = r.restoreMerge(op)
		r.checkExits()
	}}, nil)
	r.trailingLocation(op)
	if merge != nil {
		merge.SetLoc(op.Loc())
	}
	around := r.builder.Block
	if r.builder.Pos = op.Pos(); entry != nil {
		r.branch(entry, entry.Next(), nil).SetLoc(op.Loc())
	}
	r.builder.AtEnd(around)
	if op.Body() != nil {
		r.cutBefore(op)
	}
	return op
}

func (r *reader) branch(from, to *ir.Block, args []*ir.Value) *ir.Op {
	r.builder.AtEnd(from)
	return r.builder.Create(ir.OpSpec{Info: ops.Info(spec.OpBranch), Targets: []ir.Target{{Block: to, Args: args}}})
}

// restoreMerge adds a merge block that yields its arguments, unless the region ends with one. It has
// the undefined label that begins with ^merge, and a block before it that does not end leads to it.
func (r *reader) restoreMerge(construct *ir.Op) *ir.Op {
	last, end := construct.Region().Last(), new(ir.Block)
	if last == nil || last.Last().Opcode() == opdef.OpMerge {
		return nil
	}
	for i := r.scope.firstBlock; i < r.blocks.Len(); i++ {
		if label := r.blocks.At(i); label.block.Region() == nil && strings.HasPrefix(label.name, "^merge") {
			r.checkNotInside(*label)
			if end = label.block; r.compact.merges == nil {
				r.compact.merges = map[string]int{}
			}
			r.compact.merges[label.name] = label.offset
			break
		}
	}
	construct.Region().Insert(end, nil)
	for _, result := range construct.Results() {
		end.AddArg(result.Type(), construct.Pos())
	}
	if r.builder.Pos = r.pos(r.End() - 1); !last.Last().Has(ir.Terminator) {
		r.branch(last, end, nil)
	}
	r.builder.AtEnd(end)
	return r.builder.Simple(ops.Info(opdef.OpMerge), nil, nil, end.Args()...)
}

const leavesOnlyByItsEnd = "a branch leaves a 'selection' or 'loop' only for its own merge block; " +
	"to leave an outer one, write the inner with SelectionMerge and without braces"

// checkNotInside fails if a construct in the region has taken a numbered label of the region for
// that of its own merge block. A branch that was meant to leave both would leave only the inner.
func (r *reader) checkNotInside(outer label) {
	if offset := r.compact.merges[outer.name]; offset > r.scope.start && offset != outer.offset && strings.Contains(outer.name, "#") {
		r.FailAt(offset, "'%.200s' is a label outside these braces: %s", outer.name, leavesOnlyByItsEnd)
	}
}

// checkExits ends a construct.
func (r *reader) checkExits() {
	for i := r.scope.firstBlock; i < r.blocks.Len(); i++ {
		label := r.blocks.At(i)
		if r.checkNotInside(*label); label.block.Region() != nil {
			continue
		}
		if strings.Contains(label.name, "#") {
			r.FailAt(label.offset, "'%.200s' is not defined in these braces: %s", label.name, leavesOnlyByItsEnd)
		}
		r.FailAt(label.offset, "'%.200s' is not defined in these braces; the label of their end begins with ^merge", label.name)
	}
}

// cutBefore moves the ops that are nested in the first branch of a construct in front of it,
// and begins a block with it. The first values of a loop pass through that block.
func (r *reader) cutBefore(construct *ir.Op) {
	block, entry := construct.Block(), construct.Body()
	var passed []*ir.Value
	if head := entry.Last(); head != nil && entry.First().Pos() >= head.Pos() && len(entry.Args()) == 0 {
		for entry.First() != head {
			block.Insert(entry.First(), construct)
		}
		if construct.Opcode() == opdef.OpLoop && head.Opcode() == spec.OpBranch {
			passed = head.AppendOperands(nil)
		}
	}
	if construct.Prev() == nil && block.Prev() != nil && len(passed) == 0 {
		return
	}
	own := new(ir.Block)
	block.Region().Insert(own, block.Next())
	own.Insert(construct, nil)
	for i, v := range passed {
		entry.Last().SetOperand(i, own.AddArg(v.Type(), construct.Pos()))
	}
	r.branch(block, own, passed)
	r.builder.AtEnd(own)
}

type expandHost struct{ r *reader }

func (h expandHost) Value(name string, index int32) *ir.Value {
	if defined := h.r.values.Find(nametable.KeyOf(name), 0); defined != nil && index < defined.count {
		return defined.value(index)
	}
	return nil
}

func (h expandHost) Typed(name string, index int32, offset int, t *ir.Type) *ir.Value {
	return h.r.resolve(use{valueKey{name, index}, int32(offset)}, t)
}

func (h expandHost) Block() *ir.Block {
	block, _ := h.r.blockName()
	return block
}
