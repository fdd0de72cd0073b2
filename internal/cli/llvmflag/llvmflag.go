// Package llvmflag lets commands take long flags with one dash, as LLVM's do.
package llvmflag

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Normalize returns args with -long and -long=value rewritten to two dashes
// for each flag of cmd. Values of flags, and all after "--", stay as they are.
// The result is never nil, which cobra's SetArgs would take to mean os.Args.
func Normalize(cmd *cobra.Command, args []string) []string {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	return NormalizeSet(cmd.Flags(), args)
}

// NormalizeSet is [Normalize] for a bare set of flags.
func NormalizeSet(flags *pflag.FlagSet, args []string) []string {
	out := append([]string{}, args...)
	for i := 0; i < len(out) && out[i] != "--"; i++ {
		arg, isFlag := strings.CutPrefix(out[i], "-")
		if !isFlag {
			continue
		}
		arg, twoDashes := strings.CutPrefix(arg, "-")
		name, value, hasValue := strings.Cut(arg, "=")
		flag := flags.Lookup(name)
		if flag != nil || strings.HasPrefix(name, "test.") { // pflag would skip -test.x in silence
			out[i] = "--" + arg
		} else if !twoDashes && len(name) == 1 {
			if flag = flags.ShorthandLookup(name); flag != nil && hasValue && value == "" {
				out[i] = "--" + flag.Name + "=" // pflag would take the "=" of -o= for its value
			}
		}
		if flag != nil && !hasValue && flag.NoOptDefVal == "" {
			i++ // The next argument is the value.
		}
	}
	return out
}
