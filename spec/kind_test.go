package spec

import "testing"

func TestEnumText(t *testing.T) {
	for _, c := range []struct {
		kind  Kind
		value uint32
		text  string
		known bool
	}{
		{KindStorageClass, 2, "Uniform", true},
		{KindStorageClass, 999, "999", false},
		{KindDim, 1, "Dim2D", true},
		{KindCooperativeMatrixUse, 2, "MatrixAcc", true},
		{KindMemoryAccess, 3, "Volatile|Aligned", true},
		{KindMemoryAccess, 2 | 1024 | 2048, "Aligned|3072", false},
		{KindMemorySemantics, 0, "None", true},
		{KindFragmentShadingRate, 0, "None", true},
		{KindImageOperands, 1 | 8192 | 65536, "Bias|Offsets|ZeroExtend", true}, // MLIR's order
		{KindDebugInfoFlags, 3, "FlagIsPublic", true},
		{KindDebugInfoFlags, 7, "FlagIsProtected|FlagIsPrivate|FlagIsLocal", true},
	} {
		equal(t, string(c.kind.Append([]byte("<"), c.value)), "<"+c.text)
		equal(t, c.kind.Known(c.value), c.known)
		if value, ok := c.kind.Parse(c.text); !ok || value != c.value {
			t.Errorf("%v.Parse(%q) = %d, %t, want %d", c.kind, c.text, value, ok, c.value)
		}
	}
	value, _ := KindMemoryAccess.Parse("Nontemporal | MakePointerVisibleKHR")
	equal(t, MemoryAccess(value), MemoryAccessNontemporal|MemoryAccessMakePointerVisible)
	equal(t, MemoryAccess(value).String(), "Nontemporal|MakePointerVisible")
}

func TestParseRefuses(t *testing.T) {
	for kind, texts := range map[Kind][]string{
		KindMemoryAccess: {"", "Volatile|", "Uniform", "4294967296"},
		KindStorageClass: {"Uniform|Input", "None", "-1"},
	} {
		for _, text := range texts {
			if value, ok := kind.Parse(text); ok {
				t.Errorf("%v.Parse(%q) = %d, want a refusal", kind, text, value)
			}
		}
	}
}

func TestEveryEnumerantIsFound(t *testing.T) {
	for kind := range Kinds() {
		isEnum := kind.Category() == CategoryValueEnum || kind.Category() == CategoryBitEnum
		equal(t, len(kind.Enumerants()) > 0, isEnum)
		for _, e := range kind.Enumerants() {
			equal(t, kind.Lookup(e.Value), &e)
			equal(t, kind.Known(e.Value), true)
			for _, name := range append([]string{e.Name}, e.Aliases...) {
				equal(t, kind.Find(name), &e)
			}
			checkOperandNames(t, e.Name, e.Parameters)
		}
	}
	equal(t, KindPairIdRefIdRef.Category(), CategoryPair)
	equal(t, Kind(255).Lookup(0), nil)
}

func TestMLIRWins(t *testing.T) {
	e := KindCapability.Find("UniformAndStorageBuffer16BitAccess")
	equal(t, e.Name, "StorageUniform16")
	equal(t, e.InMLIR, true)
	equal(t, KindRayFlags.Find("OpaqueKHR").InMLIR, false)

	e = KindStorageClass.Lookup(uint32(StorageClassStorageBuffer))
	equal(t, e.Availability.MinVersion, V1_3)
	equal(t, e.MLIR.MinVersion, V1_0)
	equal(t, KindStorageClass.Find("Uniform").MLIR, nil)

	equal(t, CapabilityShader.ImpliesInMLIR(), []Capability{CapabilityMatrix})
	equal(t, CapabilityGraphARM.Implies(), nil)
	equal(t, CapabilityGraphARM.ImpliesInMLIR(), []Capability{CapabilityTensorsARM})
}

func TestExtensions(t *testing.T) {
	equal(t, FindExtension("SPV_KHR_8bit_storage"), &Extension{"SPV_KHR_8bit_storage", true})
	equal(t, FindExtension("SPV_KHR_quad_control"), &Extension{"SPV_KHR_quad_control", false})
	equal(t, FindExtension("SPV_KHR"), nil)
	for _, e := range Extensions() {
		equal(t, FindExtension(e.Name), &e)
	}
}

func TestDecorationAttrNames(t *testing.T) {
	for d, want := range map[Decoration]string{
		DecorationDescriptorSet:         "descriptor_set",
		DecorationFPFastMathMode:        "fp_fast_math_mode",
		DecorationCacheControlLoadINTEL: "cache_control_load_intel",
		DecorationForcePow2DepthALTERA:  "force_pow2_depth_intel",
		12:                              "",
	} {
		equal(t, d.AttrName(), want)
	}
	for _, e := range KindDecoration.Enumerants() {
		d, _ := DecorationByAttrName(Decoration(e.Value).AttrName())
		equal(t, uint32(d), e.Value)
	}
	d, _ := DecorationByAttrName("non_uniform_ext")
	equal(t, d, DecorationNonUniform)
	_, ok := DecorationByAttrName("sym_name")
	equal(t, ok, false)
}
