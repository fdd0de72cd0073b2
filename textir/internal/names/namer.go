// Package names spells the names of values and blocks, and reads back those that a binary keeps.
package names

import (
	"strconv"

	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// The code of a value is a number above one of these.
const (
	codeNumber   = iota + 1 // %7
	codeArgument            // %arg7
	codeSpelled             // entry 7 of namer.spelled

	codeBits = 2
)

// A spelledName is a name other than a number.
type spelledName struct {
	text     string
	quoted   bool
	conflict int32 // _N, counted from 1, as MLIR tells equal hints apart
	repeat   int32 // $N, as equal kept names are told apart
}

func (s *spelledName) append(dst []byte) []byte {
	if s.quoted {
		dst = spelling.AppendString(dst, s.text)
	} else {
		dst = append(dst, s.text...)
	}
	if s.conflict > 0 {
		dst = strconv.AppendInt(append(dst, '_'), int64(s.conflict-1), 10)
	}
	if s.repeat > 0 {
		dst = strconv.AppendInt(append(dst, '$'), int64(s.repeat), 10)
	}
	return dst
}

// A Namer gives values and blocks the names that MLIR would, one function at a time.
type Namer struct {
	generic bool // no hints, and no number twice
	next    counters
	spelled []spelledName
	hints   hintCache
	visible []*hint // those that the enclosing regions have used
	hinted  []int   // which of spelled are hints, where names are kept
	kept    keptNames
	demand  onDemand

	outermost scope
	inner     map[*ir.Op]*scope // of the isolated ops inside the one that was named
	current   *scope
}

type counters struct {
	number, argument uint32
	conflict         int32
}

// New returns a namer for the generic form or for the ops' own.
func New(generic bool) *Namer {
	n := &Namer{generic: generic}
	n.current = &n.outermost
	return n
}

// Share returns a namer that spells n's names on another goroutine.
func (n *Namer) Share() *Namer {
	shared := *n
	return &shared
}

// NameAll names everything in op, and forgets earlier names. It declines for a module
// that has no values itself: there each op can be named alone, by any goroutine.
func (n *Namer) NameAll(op *ir.Op, keep bool) bool {
	if op.Region() == nil && op.NumResults() == 0 {
		return true
	}
	if !n.generic && isPlainModule(op) {
		return false
	}
	n.forget(op)
	n.nameResults(op, keep)
	n.nameScope(op, keep)
	n.hide(0)
	n.yieldToKeptNames()
	return true
}

// forget readies n for the names in op.
func (n *Namer) forget(op *ir.Op) {
	n.hide(0)
	n.next, n.spelled, n.hinted, n.kept = counters{}, n.spelled[:0], n.hinted[:0], keptNames{}
	n.current, n.inner, n.demand.active = &n.outermost, nil, false
	n.current.reset(op)
}

func isPlainModule(op *ir.Op) bool {
	if !op.Has(ir.SymbolTable) || op.NumResults() > 0 || !conventions.HasPlainBody(op) {
		return false
	}
	for inner := range op.Body().Ops() {
		if inner.NumResults() > 0 {
			return false
		}
	}
	return true
}

func (n *Namer) nameRegions(op *ir.Op, keep bool) {
	if op.Has(ir.Isolated) {
		if n.inner == nil {
			n.inner = map[*ir.Op]*scope{}
		}
		n.inner[op] = &scope{outer: n.current}
		n.inner[op].reset(op)
	}
	n.Enter(op)
	n.nameScope(op, keep)
	n.Leave(op)
}

// nameScope names a region before those inside it, and the last of these first.
// Only the generic form shows that order: otherwise siblings start from the same numbers.
func (n *Namer) nameScope(op *ir.Op, keep bool) {
	keep = AreKept(op, keep)
	regions := op.Regions()
	for i := len(regions) - 1; i >= 0; i-- {
		next, visible := n.next, len(n.visible)
		holders := n.nameBlocks(regions[i], keep, make([]*ir.Op, 0, 8))
		for j := len(holders) - 1; j >= 0; j-- {
			n.nameRegions(holders[j], keep)
		}
		if !n.generic {
			n.next = next
			n.hide(visible)
		}
	}
}

// nameBlocks names what is directly in a region, and appends the ops that hold further regions.
func (n *Namer) nameBlocks(region *ir.Region, keep bool, holders []*ir.Op) []*ir.Op {
	index := uint32(0)
	for block := range region.Blocks() {
		n.current.blocks.Set(block, index)
		index++
		if keep && block.Name != "" {
			n.kept.addLabel(block)
		}
		for _, arg := range block.Args() {
			n.nameArgument(arg, block.Prev() == nil, keep)
		}
		for op := block.First(); op != nil; op = op.Next() {
			n.nameResults(op, keep)
			if op.Region() != nil {
				holders = append(holders, op)
			}
		}
	}
	return holders
}

func (n *Namer) nameArgument(arg *ir.Value, ofEntry, keep bool) {
	switch {
	case keep && arg.Name() != "":
		n.current.values.Set(arg, n.spell(n.kept.valueName(arg.Name())))
	case ofEntry:
		n.current.values.Set(arg, n.next.argument<<codeBits|codeArgument)
		n.next.argument++
	default:
		n.current.values.Set(arg, n.number())
	}
}

// nameResults names the first result; the others go by its name.
func (n *Namer) nameResults(op *ir.Op, keep bool) {
	result := op.Result()
	if result == nil {
		return
	}
	if keep && result.Name() != "" && CanBeNamed(op) {
		n.current.values.Set(result, n.spell(n.kept.valueName(result.Name())))
		return
	}
	if !n.generic && op.Has(ir.ConstantLike) {
		if hint := n.hints.of(op); hint != nil {
			n.current.values.Set(result, n.spellHint(hint, keep))
			return
		}
	}
	n.current.values.Set(result, n.number())
}

func (n *Namer) number() uint32 {
	n.next.number++
	return (n.next.number-1)<<codeBits | codeNumber
}

func (n *Namer) spell(name spelledName) uint32 {
	n.spelled = append(n.spelled, name)
	return uint32(len(n.spelled)-1)<<codeBits | codeSpelled
}

// spellHint needs no search for a free name: no hint ends like the suffix that it adds.
func (n *Namer) spellHint(h *hint, keep bool) uint32 {
	name := spelledName{text: h.text}
	if h.visible {
		n.next.conflict++
		name.conflict = n.next.conflict
	} else {
		h.visible, n.visible = true, append(n.visible, h)
	}
	if keep {
		n.hinted = append(n.hinted, len(n.spelled))
	}
	return n.spell(name)
}

// hide frees all but the first few of the visible hints.
func (n *Namer) hide(kept int) {
	for _, h := range n.visible[kept:] {
		h.visible = false
	}
	n.visible = n.visible[:kept]
}

func (n *Namer) yieldToKeptNames() {
	if len(n.kept.values) == 0 {
		return
	}
	var text []byte
	for _, i := range n.hinted {
		text = n.spelled[i].append(text[:0])
		if n.kept.values[string(text)] > 0 {
			n.spelled[i].repeat = n.kept.values.Repeat(string(text))
		}
	}
}

// AppendName appends the name of an argument, or that of all the results of an op.
func (n *Namer) AppendName(dst []byte, v *ir.Value) []byte {
	code := n.current.codeOf(v)
	if code == 0 && n.demand.active {
		code = n.nameNow(v)
	}
	switch kind, number := code&(1<<codeBits-1), code>>codeBits; {
	case kind == codeNumber:
		return strconv.AppendUint(append(dst, '%'), uint64(number), 10)
	case kind == codeArgument:
		return strconv.AppendUint(append(dst, "%arg"...), uint64(number), 10)
	case kind == codeSpelled && int(number) < len(n.spelled):
		return n.spelled[number].append(append(dst, '%'))
	}
	return append(dst, "<<UNKNOWN SSA VALUE>>"...)
}

// AppendBinding appends what stands before an op with results: %0:2 = .
func (n *Namer) AppendBinding(dst []byte, op *ir.Op) []byte {
	if dst = n.AppendName(dst, op.Result()); op.NumResults() > 1 {
		dst = strconv.AppendInt(append(dst, ':'), int64(op.NumResults()), 10)
	}
	return append(dst, " = "...)
}

func (n *Namer) AppendUse(dst []byte, v *ir.Value) []byte {
	op := v.Op()
	if op == nil || op.NumResults() < 2 {
		return n.AppendName(dst, v)
	}
	return strconv.AppendInt(append(n.AppendName(dst, op.Result()), '#'), int64(v.Index()), 10)
}

func (n *Namer) AppendLabel(dst []byte, b *ir.Block) []byte {
	if name, found := n.kept.labels[b]; found {
		return name.append(append(dst, '^'))
	}
	if n.demand.active {
		return n.appendMadeUpLabel(dst, b)
	}
	return strconv.AppendUint(append(dst, "^bb"...), uint64(n.Place(b)), 10)
}
