package layout

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/spec"
)

// line is the number of bytes that a vector must not cross without need.
const line = 16

func roundUp(bytes, alignment uint64) uint64 { return (bytes + alignment - 1) / alignment * alignment }

// alignment returns what a member's offset must be a multiple of.
func (w *walker) alignment(m placed, rules measure.Rules) uint64 {
	return w.ts.Alignment(m.Type, m.Matrices, rules)
}

func (w *walker) straddles(m placed, v visit) bool {
	if !isRelaxed(v.rules) || !m.Type.IsVector() {
		return false
	}
	first := (uint64(v.start) + m.Offset) % line
	return first != 0 && first+w.ts.Extent(m.Type, m.Matrices) > line
}

// firstFit returns the first offset from a given one on that suits a member.
func (w *walker) firstFit(m placed, from uint64, v visit) uint64 {
	if m.Offset = roundUp(from, w.alignment(m, v.rules)); w.straddles(m, v) {
		return roundUp(uint64(v.start)+m.Offset, line) - uint64(v.start)
	}
	return m.Offset
}

var descriptorVUIDs = map[spec.Opcode]string{
	spec.OpTypeSampler:                  "RuntimeSpirv-samplerDescriptorAlignment-11476",
	spec.OpTypeImage:                    "RuntimeSpirv-imageDescriptorAlignment-11477",
	spec.OpTypeBufferEXT:                "RuntimeSpirv-bufferDescriptorAlignment-11478",
	spec.OpTypeAccelerationStructureKHR: "RuntimeSpirv-bufferDescriptorAlignment-11479",
	spec.OpTypeTensorARM:                "RuntimeSpirv-tensorDescriptorAlignment-11480",
}

func (w *walker) checkAlignment(t stream.Type, m placed, v visit) bool {
	alignment := w.alignment(m, v.rules)
	if m.Offset%alignment == 0 && !w.straddles(m, v) {
		return true
	}
	why := w.c.Sprintf("must be aligned to %d", alignment)
	if m.Offset%alignment == 0 {
		why = w.c.Sprintf("cannot straddle a multiple of %d", line)
	}
	w.errorf(t, w.offsetOf(t, m), "%s is at offset %d, but %v %s; offset %d would fit%s", w.c.MemberLabel(v.id, m.number), m.Offset, m.Type, why, w.firstFit(m, m.Offset, v),
		w.allowedBy(v.rules, func(rules measure.Rules) bool {
			return w.firstFit(m, m.Offset, visit{rules: rules, start: v.start}) == m.Offset
		})).
		VUID(descriptorVUIDs[m.Type.Opcode])
	return false
}

// end returns the first offset after a member that another may take.
func (w *walker) end(m placed, rules measure.Rules) uint64 {
	end := m.Offset + w.ts.Extent(m.Type, m.Matrices)
	if rules != measure.Scalar && (m.Type.IsStruct() || m.Type.IsArray()) {
		return roundUp(end, w.alignment(m, rules))
	}
	return end
}

func (w *walker) checkRoom(t stream.Type, before, m placed, v visit) bool {
	c, end := w.c, w.end(before, v.rules)
	switch {
	case before.Type.Opcode == spec.OpTypeRuntimeArray:
		w.errorf(t, w.offsetOf(t, before), "%s is a runtime array, so it must have the highest offset, but member %d is at %d", c.MemberLabel(v.id, before.number), m.number, m.Offset).
			VUID("StandaloneSpirv-OpTypeRuntimeArray-04680")
	case m.Offset < end:
		w.errorf(t, w.offsetOf(t, m), "%s at offset %d overlaps member %d; offset %d would fit%s", c.MemberLabel(v.id, m.number), m.Offset, before.number, w.firstFit(m, end, v),
			w.allowedBy(v.rules, func(rules measure.Rules) bool { return m.Offset >= w.end(before, rules) })).
			Notef(w.offsetOf(t, before).Inst, "%s takes the bytes from %d to %d", c.MemberLabel(v.id, before.number), before.Offset, end-1)
	default:
		return true
	}
	return false
}

// allowedBy names the least flag whose rules would accept what these refuse.
func (w *walker) allowedBy(rules measure.Rules, accepts func(measure.Rules) bool) string {
	switch {
	case rules == measure.Scalar:
	case accepts(rules | measure.Relaxed):
		return ", or --relax-block-layout allows it"
	case accepts(rules &^ measure.Extended):
		return ", or --uniform-buffer-standard-layout allows it"
	case !accepts(measure.Scalar):
	case w.storage == spec.StorageClassWorkgroup:
		return ", or --workgroup-scalar-block-layout allows it"
	default:
		return ", or --scalar-block-layout allows it"
	}
	return ""
}
