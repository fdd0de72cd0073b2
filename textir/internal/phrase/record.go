package phrase

import (
	"maps"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// dialectAttr lowers #spirv.name<...>.
func (a *parameters) dialectAttr() *ir.Attr {
	head := a.node.Head
	name := head.Value[1+len(scan.DialectPrefix):]
	lower := dialectAttrLowering(name)
	switch {
	case lower == nil && name != "vce": // which is here only if it has no brackets
		names := slices.Concat([]string{"vce", "target_env", "interface_var_abi", "null", "undef"},
			slices.Sorted(maps.Keys(records)), slices.Sorted(maps.Keys(spelling.Enums())))
		scan.Fail(a.ErrorAt(a.nameOffset(), "unknown SPIR-V attribute kind: %s%s", name, suggest.Hint(name, slices.Values(names))))
	case head.Type != scan.Head:
		a.FailBefore(a.TokenAfter(head), "expected '<'")
	}
	attr := lower(a)
	a.finish("")
	return attr
}

func dialectAttrLowering(name string) func(*parameters) *ir.Attr {
	switch name {
	case "target_env":
		return (*parameters).targetEnv
	case "interface_var_abi":
		return (*parameters).interfaceVarABI
	}
	if layout, found := records[name]; found {
		return func(a *parameters) *ir.Attr { return a.record(name, layout) }
	}
	if kind, found := spelling.Enums()[name]; found {
		return func(a *parameters) *ir.Attr { return a.enum(kind) }
	}
	if words := wordsOf(name); words != nil {
		return func(a *parameters) *ir.Attr {
			word := words[a.wordAmong(a.term(), words, unknownAttribute)]
			return a.Ctx.ForeignAttr("#" + scan.DialectPrefix + name + "<" + word + ">")
		}
	}
	return nil
}

// A recordLayout describes an attribute whose parameters are written name = value.
type recordLayout struct {
	class    string // MLIR's name for it, in messages
	required bool   // every field must be there; otherwise none must
	fields   []recordField
}

type recordField struct {
	name  string
	kind  fieldKind
	class string // MLIR's name for its type, in messages
	usual string // the spelling of the value that goes without saying
}

type fieldKind uint8

const (
	integerField fieldKind = iota
	integersField
	boolField
	typeField
	stringField
	listField
	scopeField
	linkageField
	loadControlField
	storeControlField
)

const optionalInt = "std::optional<int>"

var records = map[string]recordLayout{
	"entry_point_abi": {"EntryPointABI", false, []recordField{
		{"workgroup_size", integersField, "DenseI32ArrayAttr", ""},
		{"subgroup_size", integerField, optionalInt, ""},
		{"target_width", integerField, optionalInt, ""},
	}},
	"linkage_attributes": {"LinkageAttributes", true, []recordField{
		{"linkage_name", stringField, "StringAttr", ""},
		{"linkage_type", linkageField, "mlir::spirv::LinkageTypeAttr", ""},
	}},
	"cache_control_load_intel": {"CacheControlLoadINTEL", true, []recordField{
		{"cache_level", integerField, "unsigned", ""},
		{"load_cache_control", loadControlField, "mlir::spirv::LoadCacheControl", ""},
	}},
	"cache_control_store_intel": {"CacheControlStoreINTEL", true, []recordField{
		{"cache_level", integerField, "unsigned", ""},
		{"store_cache_control", storeControlField, "mlir::spirv::StoreCacheControl", ""},
	}},
	"resource_limits": {"ResourceLimits", false, []recordField{
		{"max_compute_shared_memory_size", integerField, "int", "16384 : i32"},
		{"max_compute_workgroup_invocations", integerField, "int", "128 : i32"},
		{"max_compute_workgroup_size", listField, "ArrayAttr", "[128 : i32, 128 : i32, 64 : i32]"},
		{"subgroup_size", integerField, "int", "32 : i32"},
		{"min_subgroup_size", integerField, optionalInt, ""},
		{"max_subgroup_size", integerField, optionalInt, ""},
		{"cooperative_matrix_properties_khr", listField, "ArrayAttr", ""},
		{"cooperative_matrix_properties_nv", listField, "ArrayAttr", ""},
	}},
	"coop_matrix_props_khr": {"CooperativeMatrixPropertiesKHR", true, matrixFields("uint32_t", recordField{"acc_sat", boolField, "bool", ""})},
	"coop_matrix_props_nv":  {"CooperativeMatrixPropertiesNV", true, matrixFields("int")},
}

func matrixFields(sizeClass string, more ...recordField) (fields []recordField) {
	for _, name := range [...]string{"m_size", "n_size", "k_size"} {
		fields = append(fields, recordField{name, integerField, sizeClass, ""})
	}
	for _, name := range [...]string{"a_type", "b_type", "c_type", "result_type"} {
		fields = append(fields, recordField{name, typeField, "mlir::Type", ""})
	}
	return append(append(fields, more...), recordField{"scope", scopeField, "mlir::spirv::ScopeAttr", ""})
}

func (a *parameters) record(name string, layout recordLayout) *ir.Attr {
	entries := make([]ir.NamedAttr, len(layout.fields))
	for count := 0; count < len(entries) && (layout.required || a.more()); count++ {
		n := a.take()
		var key string
		scan.Explain(func() { key = a.keyword(&n.Value.Term) },
			func() *diag.Diagnostic { return a.ErrorAt(n.Offset(), "expected a parameter name in struct") })
		value := a.assigned(n)
		index := slices.IndexFunc(layout.fields, func(field recordField) bool { return field.name == key })
		if index < 0 || entries[index].Name != "" {
			a.FailAt(value.Term.Pos.Offset, "duplicate or unknown struct parameter name: %s", key)
		}
		entries[index] = ir.NamedAttr{Name: key, Value: a.lowerField(value, layout.class, layout.fields[index])}
	}
	return a.Ctx.RecordAttr(name, slices.DeleteFunc(entries, func(entry ir.NamedAttr) bool { return entry.Value == nil })...)
}

// lowerField returns nil for the usual value.
func (p *Reader) lowerField(n *grammar.Attr, class string, field recordField) (value *ir.Attr) {
	scan.Explain(func() { value = p.lowerFieldValue(n, field.kind) }, func() *diag.Diagnostic {
		return p.ErrorAt(n.Term.Pos.Offset, "failed to parse SPIRV_%sAttr parameter '%s' which is to be a `%s`", class, field.name, field.class)
	})
	if field.usual != "" && value.String() == field.usual {
		return nil
	}
	return value
}

func (p *Reader) lowerFieldValue(n *grammar.Attr, kind fieldKind) *ir.Attr {
	switch kind {
	case integerField:
		return p.Ctx.I32Attr(int64(p.int32Of(p.alone(n))))
	case integersField:
		var elements []uint64
		p.elementsOf(p.alone(n), func(element *grammar.Term) { elements = append(elements, uint64(p.int32Of(element))) })
		return p.Ctx.DenseArrayAttr(p.Ctx.I32(), elements...)
	case boolField:
		text := p.alone(n).Atom.Value
		return p.Ctx.BoolAttr(text == "true" || text != "false" && p.int32Of(&n.Term) != 0)
	case typeField:
		return p.Ctx.TypeAttr(p.lowerType(p.alone(n)))
	case stringField:
		return p.lowerAttrOf(n, ir.AttrString)
	case listField:
		return p.lowerAttrOf(n, ir.AttrArray)
	case scopeField:
		return p.lowerEnumField(n, spec.KindScope)
	case linkageField:
		return p.lowerEnumField(n, spec.KindLinkageType)
	case loadControlField:
		return p.lowerCacheControl(p.alone(n), spec.KindLoadCacheControl)
	}
	return p.lowerCacheControl(p.alone(n), spec.KindStoreCacheControl)
}

func (p *Reader) lowerCacheControl(n *grammar.Term, kind spec.Kind) *ir.Attr {
	unknown := "expected one of [" + choices(kind) + "] for valid SPIR-V " + kind.String() + ", got: %s"
	return p.Ctx.EnumAttr(kind, p.enumWord(n, kind, unknown))
}
