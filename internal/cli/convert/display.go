package convert

import (
	"errors"
	"math"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/internal/cli/command"
)

// addPrintFlags adds the flags for the form of text, which are MLIR's but for the first.
func (s *Session) addPrintFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.Print.Compact, "compact", false, "print compact text, with nested expressions and without what can be inferred")
	flags.BoolVar(&s.Print.Generic, "mlir-print-op-generic", false, "print every op in the generic form")
	flags.BoolVar(&s.Print.DebugInfo, "mlir-print-debuginfo", false, "print every op's location")
	flags.BoolVar(&s.Print.LocalScope, "mlir-print-local-scope", false, "print locations in place, without aliases")
	long := private.Of(&s.Print)
	flags.Func("mlir-elide-elementsattrs-if-larger", "leave out the values of a dense literal with more than `N` elements", setAbove(&long.ElideFrom))
	flags.Func("mlir-print-elementsattrs-with-hex-if-larger", "print a dense literal with more than `N` elements as bytes (default 100)", setAbove(&long.HexFrom))
	flags.Bool("mlir-print-assume-verified", true, "") // the printer never verifies
	flags.Lookup("mlir-print-assume-verified").Hidden = true
}

// setAbove sets least to the first count that is larger than a flag's value, for which -1 means that none is.
func setAbove(least *int) func(value string) error {
	return func(value string) error {
		most, err := strconv.ParseInt(value, 10, 64)
		if err != nil || most < -1 {
			return errors.New("it takes a number of elements, or -1 for no limit")
		}
		if *least = math.MaxInt; most >= 0 && most < math.MaxInt {
			*least = int(most) + 1
		}
		return nil
	}
}

// messageStyle says which diagnostics are shown, and how.
type messageStyle struct {
	color                          bool
	noWarnings, noRemarks, noNotes bool
}

func (m *messageStyle) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&m.color, "color", m.color, "colour the messages; the default on a terminal, unless NO_COLOR is set")
	command.Choice(flags, "mlir-diagnostic-verbosity-level", "show no messages milder than", []string{"errors", "warnings", "remarks"},
		func(level int) { m.noWarnings, m.noRemarks = level < 1, level < 2 })
	flags.BoolVar(&m.noNotes, "mlir-disable-diagnostic-notes", false, "show no notes with a message")
	flags.BoolFunc("mlir-print-op-on-diagnostic", "", func(value string) error {
		if on, err := strconv.ParseBool(value); on || err != nil {
			return errors.New("messages never print their op, so it takes only false")
		}
		return nil
	})
	flags.Lookup("mlir-print-op-on-diagnostic").Hidden = true
}

// filter returns what is to be shown of a diagnostic, or nil.
func (m *messageStyle) filter(d *diag.Diagnostic) *diag.Diagnostic {
	if m.noWarnings && d.Severity == diag.Warning || m.noRemarks && d.Severity == diag.Remark {
		return nil
	}
	shown := *d
	if m.noNotes {
		shown.Notes = nil
	}
	return &shown
}
