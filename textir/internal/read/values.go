package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/names"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A valueKey is a value as it is written: %name#index.
type valueKey struct {
	name  string
	index int32
}

// A use is an operand whose type is not known yet.
type use struct {
	valueKey
	offset int32
}

// A binding is a name for count results: %name:count.
type binding struct {
	name          string
	offset, count int32
}

// A definition is what a name in scope stands for: count values, from the first on.
type definition struct {
	first         *ir.Value
	offset, count int32
}

func (d *definition) value(index int32) *ir.Value {
	if index == 0 {
		return d.first
	}
	return d.first.Op().ResultAt(d.first.Index() + int(index))
}

// A forwardUse is the first use of a value that is not defined yet.
type forwardUse struct {
	placeholder *ir.Value
	offset      int
}

// A nameFilter tells cheaply of most names that they have not been added.
type nameFilter [64]uint64

func (f *nameFilter) add(key nametable.Key)      { f[key.Hash/64%64] |= 1 << (key.Hash % 64) }
func (f *nameFilter) has(key nametable.Key) bool { return f[key.Hash/64%64]&(1<<(key.Hash%64)) != 0 }

// plainName returns the name of the value that text begins with, or "" if that has quotes or a fault.
func plainName(text string) string {
	end := 1
	if len(text) > 1 && scan.IsDigit(text[1]) {
		for end < len(text) && scan.IsDigit(text[end]) {
			end++
		}
		return text[:end]
	}
	for end < len(text) && lexer.InName(text[end]) {
		end++
	}
	if end == 1 {
		return ""
	}
	return text[:end]
}

func (r *reader) readBindings() {
	if r.Peek() != '%' {
		return
	}
	start := r.End()
	if name := plainName(r.Text[start:]); name != "" && strings.HasPrefix(r.Text[start+len(name):], " = ") {
		r.bindings = append(r.bindings, binding{name, int32(start), 1})
		r.Seek(start + len(name) + len(" = "))
		return
	}
	for more := true; more; more = r.Accept(',') {
		b := binding{offset: int32(r.Offset()), name: r.Name('%'), count: 1}
		if b.name == "" {
			r.FailBefore(r.Offset(), "expected valid ssa identifier")
		}
		if r.Accept(':') {
			b.count = r.resultCount()
		}
		r.bindings = append(r.bindings, b)
	}
	r.Expect('=', " after SSA name")
}

func (r *reader) resultCount() int32 {
	offset := r.Offset()
	token := r.Scan()
	if token.Kind != lexer.Integer {
		r.FailBefore(offset, "expected integer number of results")
	}
	count, err := strconv.ParseInt(token.Text, 10, 32)
	if err != nil || count == 0 {
		r.FailAt(offset, "expected named operation to have at least 1 result")
	}
	return int32(count)
}

// bind defines the names of the results of op, whose text begins at start.
func (r *reader) bind(op *ir.Op, bindings []binding, start int) {
	total := 0
	for _, b := range bindings {
		total += int(b.count)
	}
	switch results := op.NumResults(); {
	case results == 0:
		r.FailAt(start, "cannot name an operation with no results")
	case results != total:
		r.FailAt(start, "operation defines %d results but was provided %d to bind", results, total)
	}
	next := 0
	for _, b := range bindings {
		r.define(b, op.ResultAt(next))
		next += int(b.count)
	}
	if r.scope.keepNames && names.CanBeNamed(op) {
		op.Result().SetName(names.Kept(bindings[0].name, names.ArgumentPrefix))
	}
}

func (r *reader) define(b binding, first *ir.Value) {
	key := nametable.KeyOf(b.name)
	if earlier := r.values.Find(key, 0); earlier != nil {
		scan.Fail(r.ErrorAt(int(b.offset), "redefinition of SSA value '%s'", b.name).
			Notef(diag.At(int(earlier.offset)), "previously defined here"))
	}
	defined := r.values.Add(key, definition{first, b.offset, b.count})
	for i := int32(0); i < b.count && len(r.forward) > 0 && r.awaited.has(key); i++ {
		r.settle(use{valueKey{b.name, i}, b.offset}, defined.value(i))
	}
}

// settle gives a value that has just been defined to the uses that came before it.
func (r *reader) settle(at use, v *ir.Value) {
	earlier, found := r.forward[at.valueKey]
	if !found {
		return
	}
	if want := earlier.placeholder.Type(); want != v.Type() {
		scan.Fail(r.ErrorAt(int(at.offset), "definition of SSA value '%s#%d' has type '%s'", at.name, at.index, v.Type()).
			Notef(diag.At(earlier.offset), "previously used here with type '%s'", want))
	}
	earlier.placeholder.ReplaceUsesWith(v)
	delete(r.forward, at.valueKey)
}

func (r *reader) use() use {
	offset := r.Offset()
	u := use{valueKey{name: r.Name('%')}, int32(offset)}
	if u.name == "" {
		r.FailBefore(offset, "expected SSA operand")
	}
	if r.Peek() == '#' {
		u.index = r.resultNumber()
	}
	return u
}

// resultNumber leaves alone the name of an alias that is defined on the next line.
func (r *reader) resultNumber() int32 {
	offset := r.Offset()
	if offset+1 < len(r.Text) && !scan.IsDigit(r.Text[offset+1]) {
		return 0
	}
	index, err := strconv.ParseInt(strings.TrimPrefix(r.Name('#'), "#"), 10, 32)
	if err != nil {
		r.FailAt(offset, "invalid SSA value result number")
	}
	return int32(index)
}

// useList reads any number of operands into the draft, and returns them.
func (r *reader) useList() []use {
	d := &r.draft
	first := len(d.uses)
	for more := r.Peek() == '%'; more; more = r.Accept(',') {
		d.uses = append(d.uses, r.use())
	}
	return d.uses[first:]
}

// resolve returns the value that is used, which must have type t.
func (r *reader) resolve(u use, t *ir.Type) *ir.Value {
	defined := r.values.Find(nametable.KeyOf(u.name), 0)
	if defined == nil {
		return r.resolveForward(u, t)
	}
	if u.index >= defined.count {
		r.FailAt(int(u.offset), "reference to invalid result number")
	}
	v := defined.value(u.index)
	if v.Type() != t {
		r.failType(u, t, v.Type(), int(defined.offset))
	}
	return v
}

// knownType returns the type of a value that must be defined before this use.
func (r *reader) knownType(u use) *ir.Type {
	defined := r.values.Find(nametable.KeyOf(u.name), 0)
	if defined == nil || u.index >= defined.count {
		r.failOp(int(u.offset), "does not spell the type of '%s', which must therefore be defined above it", u.name)
	}
	return defined.value(u.index).Type()
}

func (r *reader) resolveForward(u use, t *ir.Type) *ir.Value {
	first, found := r.forward[u.valueKey]
	if !found {
		first = forwardUse{ir.Placeholder(t), int(u.offset)}
		r.forward[u.valueKey] = first
		r.awaited.add(nametable.KeyOf(u.name))
	}
	if first.placeholder.Type() != t {
		r.failType(u, t, first.placeholder.Type(), first.offset)
	}
	return first.placeholder
}

func (r *reader) failType(u use, want, prior *ir.Type, priorOffset int) {
	scan.Fail(r.ErrorAt(int(u.offset), "use of value '%s' expects different type than prior uses: '%s' vs '%s'", u.name, want, prior).
		Notef(diag.At(priorOffset), "prior use here"))
}

// resolveAll appends to values those of uses, which begin at offset, one for each type.
func (r *reader) resolveAll(values []*ir.Value, uses []use, types []*ir.Type, offset int) []*ir.Value {
	if len(uses) != len(types) {
		r.failCounts(offset, len(uses), len(types))
	}
	for i, u := range uses {
		values = append(values, r.resolve(u, types[i]))
	}
	return values
}

func (r *reader) failCounts(offset, operands, types int) {
	r.failOp(offset, "number of operands and types do not match: got %d operands and %d types", operands, types)
}

func (r *reader) checkForwardUses() {
	var offsets []int
	for _, undefined := range r.forward {
		offsets = append(offsets, undefined.offset)
	}
	slices.Sort(offsets)
	r.failAtEach(offsets, "use of undeclared SSA value name")
}

// failAtEach fails with one error for each offset, if there are any.
func (r *reader) failAtEach(offsets []int, message string) {
	var errors diag.List
	for _, offset := range offsets[:min(len(offsets), limit.Errors)] {
		errors = append(errors, r.ErrorAt(offset, "%s", message))
	}
	if errors != nil {
		scan.Fail(errors)
	}
}
