package progress

import (
	"fmt"
	"strings"
	"testing"
)

func TestLinesGoAboveTheBar(t *testing.T) {
	var out strings.Builder
	bar := &Bar{out: &out, total: 3, visible: true}
	bar.Step()
	fmt.Fprintln(bar, "failed")
	bar.Finish()
	const third = "\r[==========                    ] 1/3"
	if want := third + eraseLine + "failed\n" + third + eraseLine; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestNoBarOffATerminal(t *testing.T) {
	var out strings.Builder
	bar := New(&out, 3)
	bar.Step()
	fmt.Fprintln(bar, "failed")
	bar.Finish()
	if out.String() != "failed\n" {
		t.Errorf("got %q", out.String())
	}
}
