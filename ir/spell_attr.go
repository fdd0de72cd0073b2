package ir

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/spec"
)

func (w *pen) attr(a *Attr) {
	if a.Kind() == AttrEnum {
		w.put("#spirv." + spelling.Mnemonic(a.EnumKind()))
	}
	w.value(a)
	switch a.Kind() {
	case AttrInt, AttrFloat, AttrDense, AttrNull, AttrUndef:
		if a.kind != AttrInt || !a.typ.isSignless(1) {
			w.put(" : ")
			w.typ(a.typ)
		}
	}
}

func (t *Type) isSignless(width int) bool { return t.Width() == width && t.Sign() == Signless }

// element is attr for the element of an array, where i64 and f64 go without saying.
func (w *pen) element(a *Attr) {
	start := len(w.text)
	if a.kind != AttrInt && a.kind != AttrFloat || !a.typ.isSignless(64) {
		w.attr(a)
	} else if w.value(a); slices.Contains(w.text[start:], 'x') {
		w.put(" : f64")
	}
}

func (w *pen) value(a *Attr) {
	switch a.Kind() {
	case 0:
		w.put("<<NULL ATTRIBUTE>>")
	case AttrUnit:
		w.put("unit")
	case AttrInt, AttrFloat:
		w.scalarAttr(a)
	case AttrString:
		w.text = spelling.AppendString(w.text, a.text)
	case AttrType:
		w.typ(a.typ)
	case AttrSymbol:
		w.text = spelling.AppendSymbol(w.text, cmp.Or(w.style().Renamed[a.text], a.text))
		for _, nested := range a.elems {
			w.text = spelling.AppendSymbol(append(w.text, "::"...), nested.text)
		}
	case AttrEnum:
		w.text = append(a.EnumKind().Append(append(w.text, '<'), a.Enum()), '>')
	case AttrArray:
		if a.numbers != nil {
			w.numberList(a)
		} else {
			w.list("[", len(a.elems), "]", func(i int) { w.element(a.elems[i]) })
		}
	case AttrDict:
		w.dict(a.entries)
	case AttrDense:
		w.dense(a)
	case AttrDenseArray:
		w.denseArray(a)
	case AttrRecord:
		w.record(a)
	case AttrNull:
		w.put("#spirv.null")
	case AttrUndef:
		w.put("#spirv.undef")
	case AttrLocation:
		w.put("loc(")
		w.location(a)
		w.put(")")
	case AttrForeign:
		w.put(a.text)
	}
}

func (w *pen) dict(entries []NamedAttr) {
	w.list("{", len(entries), "}", func(i int) {
		w.text = spelling.AppendName(w.text, entries[i].Name)
		if value := entries[i].Value; value.Kind() != AttrUnit {
			w.put(" = ")
			w.attr(value)
		}
	})
}

func (w *pen) scalarAttr(a *Attr) {
	t := a.typ
	if t.Width() <= 64 {
		if t.IsInt() && t.Width() == 1 {
			w.number(a.Int() * (1 - 2*flag(t.Sign() == Signed)))
		} else {
			w.scalar(t, a.bits)
		}
		return
	}
	bytes := []byte(pack(t.ctx.Int(64, Signless), []uint64{a.bits}) + a.highWords)
	slices.Reverse(bytes)
	n := new(big.Int).SetBytes(bytes)
	if t.Sign() != Unsigned && n.Bit(t.Width()-1) == 1 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(t.Width())))
	}
	w.text = n.Append(w.text, 10)
}

// scalar writes a number of at most 64 bits.
func (w *pen) scalar(t *Type, bits uint64) {
	switch {
	case t.IsFloat() && w.style().ShortFloats:
		w.text = spelling.AppendShortestFloat(w.text, t.floatFormat(), bits)
	case t.IsFloat():
		w.text = spelling.AppendFloat(w.text, t.floatFormat(), bits)
	case t.Width() == 1:
		w.put([...]string{"false", "true"}[bits&1])
	case t.Sign() == Unsigned:
		w.natural(bits)
	default:
		unused := uint(64-t.Width()) % 64
		w.number(int64(bits) << unused >> unused)
	}
}

func (w *pen) location(a *Attr) {
	alias := ""
	if w.LocationAlias != nil {
		alias = w.LocationAlias(a)
	}
	if w.put(alias); alias == "" && !w.full() {
		w.locationBody(a)
	}
}

func (w *pen) locationBody(a *Attr) {
	switch parts := a.Elems(); a.LocationKind() {
	case LocationUnknown:
		w.put("unknown")
	case LocationFile:
		w.fileLocation(a)
	case LocationName:
		if w.text = spelling.AppendString(w.text, a.text); len(parts) > 0 {
			w.list("(", len(parts), ")", func(i int) { w.location(parts[i]) })
		}
	case LocationCallSite:
		w.put("callsite(")
		w.location(parts[0])
		w.put(" at ")
		w.location(parts[1])
		w.put(")")
	case LocationFused:
		if w.put("fused"); a.text != "" {
			w.put("<" + a.text + ">")
		}
		w.list("[", len(parts), "]", func(i int) { w.location(parts[i]) })
	}
}

func (w *pen) fileLocation(a *Attr) {
	line, column := a.LineColumn()
	w.text = append(spelling.AppendString(w.text, a.text), ':')
	w.natural(uint64(line))
	w.put(":")
	w.natural(uint64(column))
	for _, end := range a.elems {
		endLine, endColumn := end.LineColumn()
		if w.put(" to "); endLine != line {
			w.natural(uint64(endLine))
		}
		w.put(":")
		w.natural(uint64(endColumn))
	}
}

func (w *pen) record(a *Attr) {
	w.put("#spirv." + a.text + "<")
	switch a.text {
	case "vce":
		w.vce(a)
	case "target_env":
		w.targetEnv(a)
	case "interface_var_abi":
		w.list("(", 2, ")", func(i int) { w.natural(a.Get([...]string{"descriptor_set", "binding"}[i]).Bits()) })
		if class := a.Get("storage_class"); class != nil {
			w.nextEnum(spec.KindStorageClass, class.Enum())
		}
	default:
		w.list("", len(a.entries), "", func(i int) { w.field(a.entries[i]) })
	}
	w.put(">")
}

func (w *pen) field(entry NamedAttr) {
	w.put(entry.Name + " = ")
	switch value, kind := entry.Value, entry.Value.EnumKind(); {
	case kind == spec.KindLoadCacheControl || kind == spec.KindStoreCacheControl:
		w.text = kind.Append(w.text, value.Enum())
	case value.Kind() == AttrDenseArray:
		w.denseElements("[", value, "]")
	case entry.Name == "cache_level":
		w.natural(value.Bits())
	default:
		w.value(value)
	}
}

func (w *pen) vce(a *Attr) {
	vce, _ := a.VCE()
	w.put(vce.Version.String())
	w.list(", [", len(vce.Capabilities), "]", func(i int) { w.put(vce.Capabilities[i].String()) })
	w.list(", [", len(vce.Extensions), "]", func(i int) {
		if name := vce.Extensions[i]; spec.FindExtension(name) != nil {
			w.put(name)
		} else {
			w.text = spelling.AppendString(w.text, name)
		}
	})
}

func (w *pen) targetEnv(a *Attr) {
	word := func(before, name string) {
		if entry := a.Get(name); entry != nil {
			w.put(before + entry.Text())
		}
	}
	w.attr(a.Get("triple"))
	word(", api=", "client_api")
	word(", ", "vendor")
	word(":", "device_type")
	if id := a.Get("device_id"); id != nil {
		w.put(":")
		w.natural(id.Bits())
	}
	w.put(", ")
	w.attr(a.Get("limits"))
}
