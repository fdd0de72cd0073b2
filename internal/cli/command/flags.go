package command

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// Switch adds a flag that takes true, false or no value, and calls set each time that it is given.
func Switch(flags *pflag.FlagSet, name, usage string, set func(on bool)) {
	flags.BoolFunc(name, usage, func(value string) error {
		on, err := strconv.ParseBool(value)
		if err == nil {
			set(on)
		}
		return err
	})
}

// Choice adds a flag that takes one of some words, and calls set with its index.
func Choice(flags *pflag.FlagSet, name, usage string, words []string, set func(index int)) {
	flags.Func(name, usage+": `"+strings.Join(words, "|")+"`", func(value string) error {
		index := slices.Index(words, value)
		if index < 0 {
			return errors.New("it takes " + strings.Join(words, " or "))
		}
		set(index)
		return nil
	})
}
