package layout

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A visit is a struct or array under one set of rules.
type visit struct {
	id    stream.ID
	rules measure.Rules
	start uint8            // its offset past a 16-byte line, if the rules care
	order measure.Matrices // of an array
}

// A walker checks each visit once.
type walker struct {
	c       *check.Context
	ts      *measure.Types
	seen    map[visit]bool
	pending []task
	members []placed

	user    *stream.Inst // what brought the type into memory
	storage spec.StorageClass
}

// A task is a visit that is still to be made.
type task struct {
	visit
	holder *stream.Decoration // the offset of the member that it is, or is an element of; may be nil
}

type placed struct {
	measure.Member
	number stream.Member
}

func (w *walker) checkExplicit(user *stream.Inst, storage spec.StorageClass, t stream.Type) {
	if t.IsStruct() || t.IsArray() {
		w.storage = storage
		w.checkUnder(user, t, w.rulesFor(storage, t))
	}
}

func (w *walker) checkUnder(user *stream.Inst, t stream.Type, rules measure.Rules) {
	if w.c.SkipBlockLayout {
		return
	}
	w.user = user
	for w.add(t, rules, 0, measure.Matrices{}, nil); len(w.pending) > 0; {
		v := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		if t := w.c.Type(v.id); t.IsStruct() {
			w.checkStruct(t, v.visit)
		} else {
			w.checkArray(t, v)
		}
	}
}

func (w *walker) add(t stream.Type, rules measure.Rules, start uint64, order measure.Matrices, holder *stream.Decoration) {
	if !t.IsStruct() && !t.IsArray() || w.c.Faulty(t.Inst) {
		return
	}
	v := visit{id: t.Result, rules: rules}
	if isRelaxed(rules) {
		v.start = uint8(start % line)
	}
	if w.ts.Leaf(t).IsMatrix() {
		v.order = order
	}
	if !w.seen[v] {
		w.seen[v], w.pending = true, append(w.pending, task{v, holder})
	}
}

// errorf reports at a decoration, or at the type if there is none.
func (w *walker) errorf(t stream.Type, d *stream.Decoration, format string, args ...any) *check.Finding {
	at := t.Inst
	if d != nil {
		at = d.Inst
	}
	return w.c.Errorf(at, format, args...).VUID("StandaloneSpirv-None-10684").Notef(w.user, "the layout is needed here")
}

func (w *walker) checkArray(t stream.Type, v task) {
	c, element, stride := w.c, t.Element(), w.ts.ArrayStride(t)
	d := cmp.Or(c.Decoration(v.id, spec.DecorationArrayStrideIdEXT), c.Decoration(v.id, spec.DecorationArrayStride))
	alignment, size := w.ts.Alignment(t, v.order, v.rules), w.ts.Extent(element, v.order)
	at, fits := d, false
	if c.Origin.IsIR && v.holder != nil { // there an array is spelled inside its member
		at = v.holder
	}
	switch fitting := roundUp(max(size, 1), alignment); {
	case d == nil:
		w.errorf(t, at, "%v needs an ArrayStride; %d would fit", t, fitting)
	case stride == 0 && d.Kind == spec.DecorationArrayStrideIdEXT: // only the device knows it
	case stride < max(size, 1):
		w.errorf(t, at, "the stride of %v is %d, but an element takes %d bytes; %d would fit", t, stride, size, fitting)
	case stride%alignment != 0:
		w.errorf(t, at, "the stride of %v is %d, but must be a multiple of %d; %d would fit%s", t, stride, alignment, roundUp(stride, alignment),
			w.allowedBy(v.rules, func(rules measure.Rules) bool { return stride%w.ts.Alignment(t, v.order, rules) == 0 }))
	default:
		fits = true
	}
	count := uint64(1)
	if isRelaxed(v.rules) && fits { // after so many elements, their places in a line repeat
		count = min(max(w.ts.Length(t), 1), line)
	}
	for i := range count {
		w.add(element, v.rules, uint64(v.start)+i*stride, v.order, v.holder)
	}
}

func (w *walker) checkStruct(t stream.Type, v visit) {
	w.members = w.members[:0]
	for i := range t.Args {
		m := placed{w.ts.Member(t, i), stream.Member(i)}
		if !m.HasOffset && w.offsetOf(t, m) == nil {
			w.errorf(t, nil, "%s needs an Offset", w.c.MemberLabel(v.id, m.number)).OnMember(v.id, m.number)
			return
		}
		if w.ts.Leaf(m.Type).IsMatrix() && !w.checkMatrix(t, m, v.rules) {
			return
		}
		if m.HasOffset {
			w.members = append(w.members, m)
		} else {
			w.addMember(t, m, v.rules, 0)
		}
	}
	slices.SortStableFunc(w.members, func(a, b placed) int { return cmp.Compare(a.Offset, b.Offset) })
	var before *placed // the last that is in a right place, so that one wrong offset is one error
	for i, m := range w.members {
		if w.checkAlignment(t, m, v) && (before == nil || w.checkRoom(t, *before, m, v)) {
			before = &w.members[i]
			w.addMember(t, m, v.rules, uint64(v.start)+m.Offset)
		} else {
			w.addMember(t, m, v.rules, 0)
		}
	}
}

func (w *walker) addMember(t stream.Type, m placed, rules measure.Rules, start uint64) {
	if m.Type.IsStruct() || m.Type.IsArray() {
		w.add(m.Type, rules, start, m.Matrices, w.offsetOf(t, m))
	}
}

func (w *walker) offsetOf(t stream.Type, m placed) *stream.Decoration {
	return cmp.Or(w.c.MemberDecoration(t.Result, m.number, spec.DecorationOffset), w.c.MemberDecoration(t.Result, m.number, spec.DecorationOffsetIdEXT))
}

// checkMatrix reports whether a member that holds matrices says enough to be measured.
func (w *walker) checkMatrix(t stream.Type, m placed, rules measure.Rules) bool {
	c, matrix := w.c, w.ts.Leaf(m.Type)
	d, stride := c.MemberDecoration(t.Result, m.number, spec.DecorationMatrixStride), m.Matrices.Stride
	alignment := w.ts.Alignment(matrix, m.Matrices, rules)
	_, lanes := m.Matrices.Vectors(matrix)
	size := lanes * uint64(matrix.Width()/8)
	switch fitting := roundUp(max(size, stride), alignment); {
	case !m.Matrices.RowMajor && c.MemberDecoration(t.Result, m.number, spec.DecorationColMajor) == nil:
		w.errorf(t, w.offsetOf(t, m), "%s holds a matrix, so it needs ColMajor or RowMajor", c.MemberLabel(t.Result, m.number))
	case d == nil:
		w.errorf(t, w.offsetOf(t, m), "%s holds a matrix, so it needs a MatrixStride; %d would fit", c.MemberLabel(t.Result, m.number), fitting)
	case stride < size:
		w.errorf(t, d, "the MatrixStride of %s is %d, but each of its vectors takes %d bytes; %d would fit", c.MemberLabel(t.Result, m.number), stride, size, fitting)
	case stride%alignment != 0:
		w.errorf(t, d, "the MatrixStride of %s is %d, but must be a multiple of %d; %d would fit%s", c.MemberLabel(t.Result, m.number), stride, alignment, fitting,
			w.allowedBy(rules, func(rules measure.Rules) bool { return stride%w.ts.Alignment(matrix, m.Matrices, rules) == 0 }))
	default:
		return true
	}
	return false
}
