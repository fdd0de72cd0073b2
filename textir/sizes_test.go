package textir_test

import (
	"encoding/binary"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/spvir/spvir/textir"
)

// around returns the sizes within reach of each threshold.
func around(reach int, thresholds ...int) (sizes []int) {
	for _, threshold := range thresholds {
		for size := max(threshold-reach, 1); size <= threshold+reach; size++ {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// A sampler makes up content in which no two pieces are likely to be equal.
type sampler struct{ *rand.Rand }

func (s sampler) word(length int) string {
	letters := make([]byte, length)
	for i := range letters {
		letters[i] = byte('c' + s.IntN(24))
	}
	return string(letters)
}

func (s sampler) integer() string { return strconv.Itoa(int(s.Int32()) - 1<<30) }
func (s sampler) float() string   { return fmt.Sprintf("%.6e", float64(s.IntN(1<<16)-1<<15)/4) }

func joined(count int, item func() string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, ", ")
}

// A sizedCase makes the lines of a function's body, and what must be in its text if that is not the same.
type sizedCase struct {
	name  string
	sizes []int
	make  func(s sampler, size int) (body, want string)
}

func same(body string) (string, string) { return body, body }

func withAttr(value string) (string, string) {
	line := "spirv.EmitVertex {a.b = " + value + "}"
	return line + "\n" + line, line + "\n    " + line // the second is found in the memories
}

// Each size at which the reader, the printer or the speller takes another path has a case here.
var sizedCases = []sizedCase{
	{"packed lists of integers, and runs of 512 bytes", around(3, 1, 29, 64), func(s sampler, n int) (string, string) {
		return same(fmt.Sprintf("spirv.Constant [%s] : !spirv.array<%d x i32>", joined(n, func() string { return s.integer() + " : i32" }), n))
	}},
	{"packed lists of floats", around(3, 25, 64), func(s sampler, n int) (string, string) {
		return same(fmt.Sprintf("spirv.Constant [%s] : !spirv.array<%d x f32>", joined(n, func() string { return s.float() + " : f32" }), n))
	}},
	{"dense literals in hexadecimal, and searched in steps", around(4, 5, 100, 360), func(s sampler, n int) (string, string) {
		var raw []byte
		literal := "[" + joined(n, func() string {
			raw = binary.LittleEndian.AppendUint32(raw, s.Uint32()>>1)
			return strconv.Itoa(int(binary.LittleEndian.Uint32(raw[len(raw)-4:])))
		}) + "]"
		body := fmt.Sprintf("spirv.EmitVertex {a.b = dense<%s> : tensor<%dxi32>}", literal, n)
		if n > 100 {
			return body, fmt.Sprintf(`dense<"0x%X">`, raw)
		}
		return body, strings.Trim(literal, "[]")
	}},
	{"lists inside runs", around(3, 4), func(s sampler, n int) (string, string) {
		return withAttr(strings.Repeat("[", n) + s.integer() + " : i32" + strings.Repeat(", @"+s.word(3)+"]", n))
	}},
	{"patterns of 128 tokens", around(3, 62), func(s sampler, n int) (string, string) {
		return withAttr("[" + joined(n, func() string { return `"` + s.word(4) + `"` }) + "]")
	}},
	{"runs of members, around one too long for a run", append(around(12, 16), 300), func(s sampler, n int) (string, string) {
		member := func() string {
			element := "f32"
			for range [...]int{0, 0, 1, 2, 15, 16}[s.IntN(6)] {
				element = fmt.Sprintf("!spirv.array<%d x %s>", 1+s.IntN(99), element)
			}
			return fmt.Sprintf("%s: %s [%d%s]", s.word(6), element, s.IntN(1<<20), [...]string{"", ", NonWritable", ", Location=7"}[s.IntN(3)])
		}
		members := joined(n, member)
		return "spirv.EmitVertex {a.b = !spirv.struct<Long, (" + members + ", next: !spirv.ptr<!spirv.struct<Long>, Generic> [1], last: i8 [0])>}", members + ", next: "
	}},
	{"remembered lines, stencils and phrases", append(around(40, 990), around(2, 1<<16-10)...), func(s sampler, n int) (string, string) {
		return withAttr(`"` + s.word(n) + `"`)
	}},
	{"types with an alias, and nested ones that are remembered", append(around(2, 60), around(32, 990)...), func(s sampler, n int) (string, string) {
		inner := "!spirv.struct<" + s.word(n) + ", (f32)>"
		return strings.Repeat("spirv.EmitVertex {a.b = !spirv.ptr<"+inner+", Private>}\n", 2), inner
	}},
	{"files with an alias", around(2, 1000), func(s sampler, n int) (string, string) {
		file := `"` + s.word(n) + `"`
		return "spirv.EmitVertex loc(" + file + ":7:3)", file
	}},
	{"hashes of names", around(9, 10), func(s sampler, n int) (string, string) {
		return same(fmt.Sprintf("%%%[1]sa = spirv.FNegate %%x : f32\n    %%%[1]sb = spirv.FSub %%%[1]sa, %%x : f32", s.word(n)))
	}},
	{"tables of names and values", around(2, 16, 32, 64, 256), func(s sampler, n int) (string, string) {
		names, body := []string{"x"}, ""
		for range n {
			name := s.word(9)
			body += fmt.Sprintf("%%%s = spirv.FNegate %%%s : f32\n    ", name, names[s.IntN(len(names))])
			names = append(names, name)
		}
		return same(body)
	}},
	{"stencils of four operands", around(2, 4), func(s sampler, n int) (string, string) {
		line := func() string {
			return fmt.Sprintf("%%%s = spirv.CompositeConstruct %s : (%s) -> !spirv.array<%d x f32>", s.word(9),
				joined(n, func() string { return "%" + string("xyz"[s.IntN(3)]) }), joined(n, func() string { return "f32" }), n)
		}
		return same(line() + "\n    " + line() + "\n    " + line())
	}},
	{"integers of several words", around(2, 64, 128), func(s sampler, n int) (string, string) {
		value := new(big.Int).Lsh(big.NewInt(-1<<20-s.Int64N(1<<20)), uint(n-22))
		return withAttr(fmt.Sprintf("%d : i%d", value, n))
	}},
	{"floats of many digits", around(4, 16), func(s sampler, n int) (string, string) {
		digits := strconv.Itoa(1 + s.IntN(9))
		return "spirv.Constant " + digits + "." + strings.Repeat("0", n) + " : f64", digits + ".000000e+00"
	}},
	{"indentation", around(2, 14), func(s sampler, n int) (string, string) {
		innermost := "spirv.EmitVertex {a." + s.word(5) + "}"
		return strings.Repeat("spirv.mlir.selection {", n) + innermost + strings.Repeat(" spirv.Branch ^m ^m: spirv.mlir.merge }", n), "\n" + strings.Repeat("  ", n+2) + innermost
	}},
}

func TestEverySizeKeepsItsContent(t *testing.T) {
	s := sampler{rand.New(rand.NewPCG(13, 64))}
	for _, c := range sizedCases {
		for _, size := range c.sizes {
			body, want := c.make(s, size)
			// The named member makes the printer look for aliases.
			text := "spirv.module Logical GLSL450 attributes {spirv.keep_names} {\n" +
				`spirv.func @f(%x: f32, %y: f32, %z: f32, %s: !spirv.struct<S, (member: f32)>) "None" {` + "\n" + body + "\nspirv.Return }}"
			if printed := printWith(t, textir.PrintOptions{}, mustRead(t, text)); !strings.Contains(printed, want) {
				t.Fatalf("%s, size %d: no %.300s in\n%.2000s", c.name, size, want, printed)
			}
			checkReprint(t, text)
		}
	}
}

// The sizes cross those of the buffers, of a stretch, of printing in parallel, and of the memory of lines.
func TestModulesOfEverySizeComeBackUnchanged(t *testing.T) {
	useFourCores(t)
	for _, size := range [][2]int{{1, 1}, {5, 15}, {7, 15}, {23, 15}, {26, 15}, {47, 15}, {52, 15}, {100, 15}, {3, 3000}, {1, 1<<14 + 8}} {
		text := library(size[0], size[1])
		if got := printWith(t, textir.PrintOptions{}, mustRead(t, text)); got != text {
			t.Errorf("%d functions of %d steps differ", size[0], size[1])
		}
	}
}
