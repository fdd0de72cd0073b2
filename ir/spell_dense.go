package ir

import (
	"cmp"

	"github.com/spvir/spvir/internal/spelling"
)

// mostListed is the number of elements past which MLIR writes a literal as its bytes.
const mostListed = 100

func (w *pen) dense(a *Attr) {
	count := len(a.text) / a.typ.Elem().PackedSize()
	if from := w.style().ElideFrom; from > 0 && count >= from && !a.IsSplat() {
		w.put("dense_resource<__elided__>")
		return
	}
	w.put("dense<")
	switch {
	case a.IsSplat():
		w.scalar(a.typ.Elem(), a.BitsAt(0))
	case count >= cmp.Or(w.style().HexFrom, mostListed+1):
		w.text = spelling.AppendHex(w.text, a.rawBytes(count))
	case count > 0:
		w.denseRows(a, count)
	}
	w.put(">")
}

func (w *pen) denseRows(a *Attr, count int) {
	shape := a.typ.Shape()
	if a.typ.Kind() == TypeCoopMatrix {
		shape = []int64{a.typ.Coop().Rows.N, a.typ.Coop().Columns.N}
	}
	// brackets writes one for each dimension that begins at an index.
	brackets := func(index int, bracket string) {
		for dim := len(shape) - 1; dim >= 0 && shape[dim] > 0 && int64(index)%shape[dim] == 0; dim-- {
			index /= int(shape[dim])
			w.put(bracket)
		}
	}
	w.list("", count, "", func(i int) {
		brackets(i, "[")
		w.scalar(a.typ.Elem(), a.BitsAt(int64(i)))
		brackets(i+1, "]")
	})
}

// rawBytes returns the elements as MLIR stores them: a bit for a bool, else whole bytes.
func (a *Attr) rawBytes(count int) string {
	element := a.typ.Elem()
	var raw []byte
	switch size := (element.Width() + 7) / 8; {
	case element.Width() == 1:
		raw = make([]byte, (count+7)/8)
		for i := range count {
			raw[i/8] |= a.text[i] << (i % 8)
		}
	case size == 0 || size >= element.PackedSize():
		return a.text
	default:
		for i := range count {
			raw = append(raw, a.text[i*element.PackedSize():][:size]...)
		}
	}
	return string(raw)
}

func (w *pen) denseArray(a *Attr) {
	w.put("array<")
	if w.typ(a.typ); a.Len() > 0 {
		w.denseElements(": ", a, "")
	}
	w.put(">")
}

func (w *pen) denseElements(open string, a *Attr, end string) {
	w.list(open, int(a.Len()), end, func(i int) { w.scalar(a.typ, a.BitsAt(int64(i))) })
}
