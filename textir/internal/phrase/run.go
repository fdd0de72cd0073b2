package phrase

import (
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/scan"
)

// lowerRun lowers the literals that [phrases.scanRun] has passed over.
func (p *Reader) lowerRun(run scan.Token) (literals []*ir.Attr) {
	for p.Seek(run.Pos.Offset); p.End() < run.Pos.Offset+len(run.Value); p.Accept(',') {
		literals = append(literals, p.ReadAttr(nil))
	}
	return literals
}

// lowerNumberRun lowers a list whose elements all read "number : type", with one spelling of the
// type. It returns nil for any other, and for one with a fault, which is then reported as usual.
func (p *Reader) lowerNumberRun(run scan.Token) (list *ir.Attr) {
	const shortest = 512 // bytes
	first, _, _ := strings.Cut(run.Value, ",")
	suffix := scan.NumberSuffix(first)
	if suffix == "" || len(run.Value) < shortest {
		return nil
	}
	_ = scan.Catch(func() {
		p.Seek(run.Pos.Offset)
		if t := p.readTypeOf(p.ScanAtom()); t != nil && isPackable(t) && t.Width() != 1 {
			if numbers := p.newPacker(t).suffixed(run, suffix); numbers != nil {
				list = p.Ctx.NumberList(t, numbers)
			}
		}
	})
	return list
}

// suffixed returns the numbers of a run, or nil unless suffix follows each.
func (k *packer) suffixed(run scan.Token, suffix string) []uint64 {
	numbers := make([]uint64, 0, strings.Count(run.Value, ",")+1)
	k.Seek(run.Pos.Offset)
	for {
		pattern, end, ok := k.plainFloat(k.Offset())
		if !ok {
			pattern, end = k.bits(), k.End()
		}
		if !strings.HasPrefix(k.Text[end:], suffix) {
			return nil
		}
		numbers = append(numbers, pattern)
		if k.Seek(end + len(suffix)); k.End() == run.Pos.Offset+len(run.Value) {
			return numbers
		}
		if !k.Accept(',') {
			return nil
		}
	}
}
