package lit

import (
	"context"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/spvir/spvir/lit/internal/process"
)

// Getenv returns a variable as the test that runs a [Tool] has set it. The
// context is the tool's.
func Getenv(ctx context.Context, name string) string { return process.Getenv(ctx, name) }

// envChanges is what the env commands before a command ask for.
type envChanges struct {
	cleared bool
	unset   []string
	set     []string // NAME=VALUE
}

// read returns c with the arguments of one env applied, and the command after
// them. It is not ok if there is a flag that only the env program knows.
func (c envChanges) read(args []string) (_ envChanges, command []string, ok bool) {
	c.unset, c.set = slices.Clone(c.unset), slices.Clone(c.set)
	for ; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case arg == "-i":
			c = envChanges{cleared: true}
		case arg == "-u":
			if len(args) > 1 {
				args = args[1:]
				c.unset = append(c.unset, args[0])
				c.set = slices.DeleteFunc(c.set, func(pair string) bool { return strings.HasPrefix(pair, args[0]+"=") })
			}
		case strings.HasPrefix(arg, "-"):
			return c, nil, false
		case strings.Contains(arg, "="):
			c.set = append(c.set, arg)
		default:
			return c, args, true
		}
	}
	return c, nil, true
}

// command returns the call of the env program that makes the changes, or nil if there are none.
func (c envChanges) command() (words []string) {
	if c.cleared {
		words = append(words, "-i")
	}
	for _, name := range c.unset {
		words = append(words, "-u", name)
	}
	if words = append(words, c.set...); words == nil {
		return nil
	}
	return append([]string{"env"}, words...)
}

// over returns the getenv of a tool that the shell runs in process.
func (c envChanges) over(shell expand.Environ) func(string) string {
	return func(name string) string {
		for _, pair := range slices.Backward(c.set) {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		if variable := shell.Get(name); variable.Exported && !c.cleared && !slices.Contains(c.unset, name) {
			return variable.String()
		}
		return ""
	}
}
