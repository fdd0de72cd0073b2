package spelling

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
)

func TestFloatsAsMLIRPrintsThem(t *testing.T) {
	for _, c := range []struct {
		format string
		value  float64
		want   string
	}{
		{"f32", 0.1, "1.000000e-01"}, {"f32", 0.7, "0.699999988"}, {"f32", math.Copysign(0, -1), "-0.000000e+00"},
		{"f32", 1234567, "0x4996B438"}, {"f32", 1.2345678e-5, "1.23456784E-5"}, {"f32", -0.0012345678, "-0.00123456784"},
		{"f32", math.MaxFloat32, "3.40282347E+38"}, {"f32", 1e39, "0x7F800000"}, {"f64", math.Pi, "3.1415926535897931"},
		{"f64", 5e-324, "4.940660e-324"}, {"f16", 65519, "6.550400e+04"}, {"f16", 65520, "0x7C00"},
		{"bf16", 0.3, "3.007810e-01"}, {"f8E4M3FN", 1000, "0x7F"}, {"f4E2M1FN", 100, "6.000000e+00"}, {"f8E8M0FNU", 0.3, "2.500000e-01"},
	} {
		f := FloatNamed(c.format)
		if got := string(AppendFloat(nil, f, f.Bits(c.value))); got != c.want {
			t.Errorf("%v : %s: got %s, want %s", c.value, c.format, got, c.want)
		}
	}
}

func TestFloatsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range floatFormats {
		f := &floatFormats[i]
		for n := range uint64(1) << min(f.Width, 12) {
			pattern := n
			if f.Width > 12 {
				pattern = random.Uint64() >> (64 - f.Width)
			}
			text := string(AppendFloat(nil, f, pattern))
			got, err := strconv.ParseUint(text, 0, 64)
			if err != nil {
				size, negative := strings.CutPrefix(text, "-")
				got = f.Bits(map[bool]float64{false: 1, true: -1}[negative] * ParseFloat(size))
			}
			if got != pattern {
				t.Fatalf("%#x : %s prints as %s, which is %#x", pattern, f.Name, text, got)
			}
		}
	}
}

func TestShortCutsAgreeWithTheLongWay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		value := random.Float64() * math.Pow10(random.IntN(60)-30)
		text := strconv.FormatFloat(value, 'e', 1+random.IntN(17), 64)
		if want, _ := strconv.ParseFloat(text, 64); ParseFloat(text) != want {
			t.Fatalf("%s: got %v", text, ParseFloat(text))
		}
		value = float64(float32(value))
		fraction, power := math.Frexp(value)
		whole := uint64(fraction * (1 << 53))
		odd, power := whole>>bits.TrailingZeros64(whole), power-53+bits.TrailingZeros64(whole)
		if got, ok := cutQuickly(value, odd, -power, 30); ok && got != cutExactly(odd, power, 30) {
			t.Fatalf("%v: got %v, want %v", value, got, cutExactly(odd, power, 30))
		}
	}
}

func TestStringsStayOneToken(t *testing.T) {
	var all []byte
	for c := range 256 {
		all = append(all, byte(c))
	}
	quoted := string(AppendString(nil, string(all)))
	if s := lexer.New(quoted, 0); s.Scan().Text != quoted || lexer.Unquote(quoted) != string(all) {
		t.Errorf("got %s", quoted)
	}
	if got := string(AppendSymbol(AppendSymbol(nil, "a.b$1"), "1\"\\é")); got != `@a.b$1@"1\22\\\C3\A9"` {
		t.Errorf("got %s", got)
	}
}

func TestWords(t *testing.T) {
	for kind := range spec.Kinds() {
		if len(kind.Enumerants()) > 0 && Enums()[Mnemonic(kind)] != kind {
			t.Errorf("%s shares the mnemonic %s", kind, Mnemonic(kind))
		}
	}
	got := []string{
		Mnemonic(spec.KindFPRoundingMode), Mnemonic(spec.KindBuiltIn),
		TypeName(spec.OpTypeRayQueryKHR), TypeName(spec.OpTypeHitObjectNV), TypeName(spec.OpTypeBufferSurfaceINTEL),
	}
	if want := "fp_rounding_mode built_in ray_query hit_object_nv buffer_surface_intel"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestFloatPrefixStopsWhereTheTokenEnds(t *testing.T) {
	for _, c := range []struct {
		text   string
		value  float64
		length int
	}{
		{"1.5e-1, 2.0", 0.15, 6}, {"2.E+2]", 200, 5}, {"3.25e, 1", 3.25, 4}, {"4.5e+", 4.5, 3}, {"6.", 6, 2},
		{"1.0e99999999999999999999>", math.Inf(1), 24}, {"7, 1.0", 0, 0}, {"0x1.0", 0, 0}, {".5", 0, 0}, {"", 0, 0},
	} {
		if value, length := FloatPrefix(c.text); value != c.value || length != c.length {
			t.Errorf("%q: got %v and %d, want %v and %d", c.text, value, length, c.value, c.length)
		}
	}
}
