package pipeline

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

// checkRoundTrip prints a module in each form, reads that, and compares the generic forms.
func checkRoundTrip(m *ir.Module, options textir.PrintOptions) error {
	spell := func(options textir.PrintOptions, m *ir.Module) (string, error) {
		var text strings.Builder
		err := options.Print(&text, m)
		return text.String(), err
	}
	generic := textir.PrintOptions{Generic: true, Sequential: options.Sequential}
	want, err := spell(generic, m)
	if err != nil {
		return err
	}
	reader := textir.ReadOptions{AllowUnregistered: true, NoImplicitModule: true, Sequential: options.Sequential}
	for _, form := range [...]textir.PrintOptions{whole(options), generic} {
		text, err := spell(form, m)
		if err != nil {
			return err
		}
		again, err := reader.Read(diag.TextSource("<printed>", text), 0, len(text))
		if err != nil {
			failure := m.Errorf(m.Root, "failed to parse the printed text, cannot verify round-trip")
			return append(diag.List{failure}, diag.ListOf(err)...)
		}
		got, err := spell(generic, again)
		if err != nil {
			return err
		}
		if got != want {
			was, is := firstDifferentLines(want, got)
			return m.Errorf(m.Root, "roundtrip testing failed: '%s' reads back as '%s'", was, is)
		}
	}
	return nil
}

func firstDifferentLines(a, b string) (lineOfA, lineOfB string) {
	for lineOfA == lineOfB && len(a)+len(b) > 0 {
		lineOfA, a, _ = strings.Cut(a, "\n")
		lineOfB, b, _ = strings.Cut(b, "\n")
	}
	return strings.TrimSpace(lineOfA), strings.TrimSpace(lineOfB)
}
