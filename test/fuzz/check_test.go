package fuzz

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/cli/cfgdot"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

func read(text string) (*ir.Module, error) {
	return textir.ReadOptions{AllowUnregistered: true}.Read(diag.TextSource("in.mlir", text), 0, len(text))
}

func printed(options textir.PrintOptions, m *ir.Module) (string, error) {
	var text strings.Builder
	err := options.Print(&text, m)
	return text.String(), err
}

func ignore(*diag.Diagnostic) {}

// checkRefusal wants of an error, if there is one, a position and a short, printable message.
func checkRefusal(err error) error {
	list := diag.ListOf(err)
	if err != nil && len(list) == 0 {
		return fmt.Errorf("no position: %w", err)
	}
	for _, d := range list {
		message := d.Error()
		switch {
		case d.Pos == 0:
			return fmt.Errorf("no position: %w", d)
		case len(message) > 1000:
			return fmt.Errorf("too long: %w", d)
		case strings.ContainsFunc(message, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }): // as textfile.Printable
			return fmt.Errorf("a control character: %q", message)
		}
	}
	return nil
}

// checkText wants a refusal, or a module that prints and that is serialized or refused.
func checkText(text string) error {
	m, err := read(text)
	if err != nil {
		return checkRefusal(err)
	}
	if err := checkReprint(m); err != nil {
		return err
	}
	data, err := spvbin.EncodeOptions{Warn: ignore}.Encode(m)
	if err != nil {
		return checkRefusal(err)
	}
	return checkBinary(data)
}

// checkReprint wants the custom, the generic and the compact text to read again as the same module.
func checkReprint(m *ir.Module) error {
	want := ""
	for _, options := range []textir.PrintOptions{{}, {Generic: true}, {Compact: true}} {
		text, err := printed(options, m)
		if err != nil {
			return checkRefusal(err)
		}
		again, err := textir.ReadOptions{AllowUnregistered: true, NoImplicitModule: true}.Read(diag.TextSource("printed.mlir", text), 0, len(text))
		if err != nil {
			return fmt.Errorf("the printed text is refused: %w\n%s", err, text)
		}
		if !options.Generic {
			want = text
		}
		if got, _ := printed(textir.PrintOptions{Compact: options.Compact}, again); got != want {
			return fmt.Errorf("the text changes to\n%s\nfrom\n%s", got, want)
		}
	}
	return nil
}

// checkBinary wants a refusal, or a module that prints, is serialized and decodes again.
// One that only fails to verify must still print.
func checkBinary(data []byte) error {
	var faults diag.List
	m, err := spvbin.DecodeOptions{Tolerate: func(d *diag.Diagnostic) { faults = append(faults, d) }}.Decode("in.spv", data)
	if err != nil {
		return checkRefusal(err)
	}
	if faults != nil {
		for _, options := range []textir.PrintOptions{{}, {Compact: true}} {
			if err := options.Print(io.Discard, m); err != nil {
				return err
			}
		}
		return checkRefusal(faults)
	}
	if err := checkReprint(m); err != nil {
		return err
	}
	again, err := spvbin.EncodeOptions{Warn: ignore}.Encode(m)
	if err != nil {
		return fmt.Errorf("what was decoded is not serialized: %w", err)
	}
	if _, err := spvbin.Decode("again.spv", again); err != nil {
		return fmt.Errorf("what was serialized is not decoded: %w", err)
	}
	_, err = spvbin.DecodeOptions{Portable: true}.Decode("in.spv", data)
	return checkRefusal(err)
}

// checkPasses runs every pass, in a random order. A pass may refuse, but not spoil the module.
func checkPasses(text string, order uint64) error {
	m, err := read(text)
	if err != nil {
		return nil
	}
	if err := cfgdot.Write(io.Discard, m.Root); err != nil {
		return err
	}
	all := slices.DeleteFunc(passes.All(), func(pass *passes.Pass) bool { return pass.Hidden })
	for _, i := range rand.New(rand.NewPCG(order, 0)).Perm(len(all)) {
		finished := false
		manager := passes.Manager{After: func(*passes.Pass, time.Duration) { finished = true }}
		if err := manager.Run(m, []passes.Step{{Pass: all[i]}}); finished && err != nil {
			return fmt.Errorf("--%s spoils the module: %w", all[i].Name, err)
		} else if err != nil {
			return checkRefusal(err)
		}
	}
	if err := checkReprint(m); err != nil {
		return err
	}
	_, err = spvbin.EncodeOptions{Warn: ignore}.Encode(m)
	return checkRefusal(err)
}
