package filecheck

import (
	"errors"
	"slices"
	"strings"
)

// A listFlag adds to a list that several flags may share.
type listFlag struct {
	list   *[]string
	commas bool
}

func (listFlag) Type() string     { return "list" }
func (f listFlag) String() string { return strings.Join(*f.list, ",") }

func (f listFlag) Set(value string) error {
	if f.commas {
		*f.list = append(*f.list, strings.Split(value, ",")...)
	} else {
		*f.list = append(*f.list, value)
	}
	return nil
}

// Of several dump modes given, the greatest holds.
type dumpMode uint8

const (
	dumpUnset dumpMode = iota
	dumpNever
	dumpOnFailure
	dumpAlways
)

var dumpModeNames = []string{"", "never", "fail", "always"}

func (*dumpMode) Type() string     { return "mode" }
func (m *dumpMode) String() string { return dumpModeNames[*m] }

func (m *dumpMode) Set(value string) error {
	i := slices.Index(dumpModeNames, value)
	if i <= 0 {
		return errors.New("want never, fail or always")
	}
	*m = max(*m, dumpMode(i))
	return nil
}
