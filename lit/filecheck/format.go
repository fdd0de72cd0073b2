package filecheck

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// A format says how a number is written. The zero format is none.
type format struct {
	verb      byte // u, d, x or X
	precision int  // the least number of digits
	prefixed  bool // with 0x
}

// parseFormat reads %[#][.PRECISION][VERB].
func parseFormat(s string) (f format, err error) {
	s, ok := strings.CutPrefix(strings.Trim(s, blanks), "%")
	if !ok {
		return f, errors.New("invalid matching format specification in expression")
	}
	s, f.prefixed = strings.CutPrefix(s, "#")
	if s, ok = strings.CutPrefix(s, "."); ok {
		n := runLength(s, isDigit)
		precision, err := strconv.ParseUint(s[:n], 10, 16)
		if err != nil {
			return f, errors.New("invalid precision in format specifier")
		}
		f.precision, s = int(precision), s[n:]
	}
	switch s {
	case "u", "d", "x", "X":
		f.verb = s[0]
	case "":
	default:
		return f, errors.New("invalid format specifier in expression")
	}
	if f.prefixed && f.base() != 16 {
		return f, errors.New("alternate form only supported for hex values")
	}
	return f, nil
}

func (f format) base() int {
	if f.verb == 'x' || f.verb == 'X' {
		return 16
	}
	return 10
}

func (f format) prefix() string {
	if f.prefixed {
		return "0x"
	}
	return ""
}

// wildcard returns a regular expression for any number in this format.
func (f format) wildcard() string {
	lead, letters := f.prefix(), ""
	switch f.verb {
	case 'd':
		lead = "-?"
	case 'x':
		letters = "a-f"
	case 'X':
		letters = "A-F"
	}
	if f.precision == 0 {
		return lead + "[0-9" + letters + "]+"
	}
	return fmt.Sprintf("%s([1-9%s][0-9%[2]s]*)?[0-9%[2]s]{%d}", lead, letters, f.precision)
}

func (f format) spell(n *big.Int) (string, error) {
	digits, negative := strings.CutPrefix(n.Text(f.base()), "-")
	lead := f.prefix()
	if negative {
		if lead = "-"; f.verb != 'd' {
			return "", fmt.Errorf("cannot write %d in an unsigned format", n)
		}
	}
	if f.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return lead + strings.Repeat("0", max(f.precision-len(digits), 0)) + digits, nil
}

// read returns the value of text, which has matched this format.
func (f format) read(text string) *big.Int {
	n, _ := new(big.Int).SetString(text[len(f.prefix()):], f.base())
	return n
}
