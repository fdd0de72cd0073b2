package command

import (
	"strconv"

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
