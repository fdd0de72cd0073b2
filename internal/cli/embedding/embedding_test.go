package embedding

import (
	"encoding/binary"
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWordsInEitherByteOrder(t *testing.T) {
	const want = "static const uint32_t sky_frag[] = {\n" +
		"\t0x07230203, 0x00000001, 0x00000002, 0x00000003, 0x00000004, 0x00000005, 0x00000006, 0x00000007,\n\t0xfedcba98,\n};\n"
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		module, _ := binary.Append(nil, order, []uint32{0x07230203, 1, 2, 3, 4, 5, 6, 7, 0xfedcba98})
		var header strings.Builder
		if err := WriteC(&header, "out/sky.frag.h", "", module); err != nil || !strings.HasSuffix(header.String(), want) {
			t.Errorf("%v: %v\n%s", order, err, &header)
		}
	}
}

func TestAnyTextBecomesAnIdentifier(t *testing.T) {
	for text, want := range map[string][2]string{
		"Blur_2":     {"Blur_2", "Blur_2"},
		"3d":         {"spv_3d", "spv_3d"},
		"":           {"spv_", "spv_"},
		"_X":         {"spv_X", "spv_X"},
		"a[]; é\n*/": {"a________", "a________"},
		"class":      {"spv_class", "class"},
		"uint32_t":   {"spv_uint32_t", "uint32_t"},
		"func":       {"func", "spv_func"},
		"copy":       {"copy", "spv_copy"},
		"main":       {"spv_main", "spv_main"},
	} {
		if got := [2]string{identifier(text, reservedInC), identifier(text, reservedInGo)}; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestThePackageIsThatOfTheFolder(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my-shaders")
	expect := func(pkg, want string) {
		t.Helper()
		var source strings.Builder
		err := WriteGo(&source, filepath.Join(folder, "sky.go"), "Sky", pkg, []byte{3, 2, 0x23, 7})
		formatted, _ := format.Source([]byte(source.String()))
		if err != nil || string(formatted) != source.String() || !strings.HasSuffix(source.String(), "package "+want+"\n\nvar Sky = []uint32{\n\t0x07230203,\n}\n") {
			t.Errorf("want package %s, got %v and\n%s", want, err, &source)
		}
	}
	expect("", "my_shaders")
	_ = os.Mkdir(folder, 0o777)
	for name, text := range map[string]string{"a_test.go": "package x_test", "gen.go": "//go:build ignore\n\npackage main", "sky.go": "package old", "z.go": "// Doc.\npackage render"} {
		_ = os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666)
	}
	expect("", "render")
	expect("main", "main")
}
