package textir_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

func TestNamesWithAnyBytesStayText(t *testing.T) {
	names := []string{"x", "x", "x$1", "7", "7up", "arg3", "bb3", "a b", "a\"b\\", "\n}// -----", "\xff\x00z", "-", "true", "é"}
	const text = `spirv.module Logical GLSL450 attributes {spirv.keep_names} {
	  spirv.func @f(%0: i1) "None" { %1 = spirv.Constant true  %2 = spirv.LogicalOr %0, %1 : i1  spirv.Branch ^bb1  ^bb1: spirv.Return } }`
	places := func(m *ir.Module) (*ir.Value, *ir.Value, *ir.Block, *ir.Block) {
		entry := m.Root.Body().First().Body()
		return entry.Args()[0], entry.First().Next().Result(), entry, entry.Next()
	}
	for i, first := range names[1:] {
		second, m := names[i], mustRead(t, text)
		arg, result, entry, exit := places(m)
		arg.SetName(first)
		result.SetName(second)
		entry.Name, exit.Name = second, first
		for _, generic := range []bool{false, true} {
			printed := printWith(t, textir.PrintOptions{Generic: generic}, m)
			arg, result, entry, exit := places(mustRead(t, printed))
			if arg.Name() != first || result.Name() != second || entry.Name != second || exit.Name != first {
				t.Errorf("%q and %q do not come back from\n%s", first, second, printed)
			}
		}
	}
}

func TestGenericModuleKeepsNoNamesUnlessAsked(t *testing.T) {
	text := printWith(t, textir.PrintOptions{Generic: true},
		mustRead(t, `spirv.module Logical GLSL450 { spirv.func @f(%x: i8) "None" { spirv.Return } }`))
	entry := mustRead(t, strings.NewReplacer("%arg0", "%x", "^bb0", "^entry").Replace(text)).Root.Body().First().Body()
	if entry.Name != "" || entry.Args()[0].Name() != "" {
		t.Errorf("kept %q and %q", entry.Name, entry.Args()[0].Name())
	}
}

func TestTypeThatDoublesStaysShort(t *testing.T) {
	text := "!t0 = i32\n"
	for i := range 40 {
		text += fmt.Sprintf("!t%d = !spirv.struct<(!t%d, !t%[2]d)>\n", i+1, i)
	}
	m := mustRead(t, text+"func.func private @f(!t40)")
	printed := printWith(t, textir.PrintOptions{}, m)
	parameter := mustRead(t, printed).Root.Body().First().Attr("function_type").Type().Inputs()[0]
	if len(printed) > 20_000 || parameter.Depth() != 41 {
		t.Errorf("%d bytes give a type of depth %d", len(printed), parameter.Depth())
	}
	if err := (textir.PrintOptions{NoAliases: true}).Print(io.Discard, m); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("without aliases got %v", err)
	}
}

// An unverified op may have any parts, and none of them may be dropped.
func TestOpsOfAnyShapeArePrinted(t *testing.T) {
	m := mustRead(t, "func.func @f(%x: f16) { return }")
	x := m.Root.Body().First().Body().Args()[0]
	attrs := m.Context.DictAttr(ir.NamedAttr{Name: "stray", Value: m.Context.UnitAttr()})
	var b ir.Builder
	b.At(m.Root.Body().First().Body().First())
	for _, row := range opdef.HandWritten() {
		for operands := range 4 {
			op := b.Simple(row.Info(), m.Context.Int(7, ir.Signed), attrs, []*ir.Value{x, x, x}[:operands]...)
			text := printWith(t, textir.PrintOptions{}, m)
			if strings.Count(text, "%arg0") != operands+1 || !strings.Contains(text, "stray") || !strings.Contains(text, "si7") {
				t.Errorf("%s loses a part:\n%s", row.Name, text)
			}
			op.Erase()
		}
	}
}

type fullDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(text []byte) (int, error) {
	if d.room -= len(text); d.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestWriteErrorIsReturned(t *testing.T) {
	useFourCores(t)
	text := library(300, 15)
	m := mustRead(t, text)
	for _, room := range []int{0, len(text) / 2, len(text) - 1} {
		if err := textir.Print(&fullDisk{room}, m); !errors.Is(err, errFull) {
			t.Errorf("with room for %d bytes got %v", room, err)
		}
	}
}

func BenchmarkPrint(b *testing.B) {
	text := library(500, 50)
	m := mustRead(b, text)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if err := textir.Print(io.Discard, m); err != nil {
			b.Fatal(err)
		}
	}
}

func TestUnusedTypesDoNotDecideOnAliases(t *testing.T) {
	const cycle = "func.func private @f(!spirv.struct<A, (!spirv.ptr<!spirv.struct<A>, Generic>)>)\n"
	want := printWith(t, textir.PrintOptions{}, mustRead(t, cycle))
	if got := printWith(t, textir.PrintOptions{}, mustRead(t, "!unused = !spirv.struct<(x: f32)>\n"+cycle)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
