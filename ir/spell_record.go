package ir

import (
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/spec"
)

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
