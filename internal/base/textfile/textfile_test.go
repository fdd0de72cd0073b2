package textfile

import "testing"

func TestDecode(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"empty", "", ""},
		{"plain", "aé\xff\r\n", "aé\xff\r\n"},
		{"high first byte", "\xffab\xfe", "\xffab\xfe"},
		{"UTF-8 mark", "\xef\xbb\xbfaé\xff", "aé\xff"},
		{"UTF-16LE", "\xff\xfea\x00\xe9\x00", "aé"},
		{"UTF-16BE", "\xfe\xff\x00a\x00\xe9", "aé"},
	} {
		if got, err := Decode([]byte(c.in)); err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestDecodeSharesUnmarkedInput(t *testing.T) {
	in := []byte("spirv.module")
	if got, _ := Decode(in); &got[0] != &in[0] {
		t.Error("the input was copied")
	}
}

func TestPrintable(t *testing.T) {
	for in, want := range map[string]string{
		"é \"q\" \\\tb":     "é \"q\" \\\tb",
		"\x1b[2Jx\r\ny":     `\x1b[2Jx\r\ny`,
		"a\xffb\u009bc\x00": `a\xffb\u009bc\x00`,
		"a\u202eb":          `a\u202eb`,
	} {
		if got := Printable(in); got != want {
			t.Errorf("Printable(%q) = %q, want %q", in, got, want)
		}
	}
}
