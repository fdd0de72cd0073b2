package filecheck

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/lit/internal/process"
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

type dumpMode uint8

const (
	dumpNever dumpMode = iota + 1
	dumpOnFailure
	dumpAlways
	dumpHelp
)

// A dumpFilter says which lines a dump shows.
type dumpFilter uint8

const (
	showErrors dumpFilter = iota + 1
	showMarked
	showCovered
	showAll
)

// A rankFlag is one of names, counted from 1. Of several given, the greatest holds.
type rankFlag[Rank ~uint8] struct {
	rank  *Rank
	names []string
}

func (rankFlag[Rank]) Type() string   { return "name" }
func (rankFlag[Rank]) String() string { return "" }

func (f rankFlag[Rank]) Set(value string) error {
	i := slices.Index(f.names, value)
	if i < 0 {
		return errors.New("want one of " + strings.Join(f.names, ", "))
	}
	*f.rank = max(*f.rank, Rank(i+1))
	return nil
}

// A contextFlag holds each number of lines given.
type contextFlag []int

func (*contextFlag) Type() string   { return "lines" }
func (*contextFlag) String() string { return "" }

func (f *contextFlag) Set(value string) error {
	n, err := strconv.ParseUint(value, 0, 32)
	*f = append(*f, int(min(n, math.MaxInt32/2)))
	return err
}

func (f contextFlag) lines() int {
	if len(f) == 0 {
		return 5
	}
	return slices.Max(f)
}

// gatherArguments puts the words of FILECHECK_OPTS before args, and those of a
// file in place of each @FILE.
func gatherArguments(ctx context.Context, dir string, args []string) []string {
	var all []string
	for _, arg := range append(process.Words(process.Getenv(ctx, "FILECHECK_OPTS")), args...) {
		if name, ok := strings.CutPrefix(arg, "@"); ok {
			if text, err := os.ReadFile(process.Resolve(dir, name)); err == nil {
				all = append(all, process.Words(string(text))...)
				continue
			}
		}
		all = append(all, arg)
	}
	return all
}

// spellDefinitions rewrites each -DTEXT as --define=TEXT, so that TEXT stays
// whole even if it starts with "=". It takes arguments that llvmflag has normalized.
func spellDefinitions(flags *pflag.FlagSet, args []string) error {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name := strings.TrimPrefix(strings.TrimPrefix(args[i], "-"), "-")
		if name == args[i] {
			continue
		}
		if flag := flags.Lookup(name); flag != nil && flag.NoOptDefVal == "" {
			i++ // The next argument is the value.
		} else if text, ok := strings.CutPrefix(name, "D"); ok && text != "" {
			args[i] = "--define=" + text
		} else if ok && (i+1 == len(args) || strings.HasPrefix(args[i+1], "-") || !strings.Contains(args[i+1], "=")) {
			return errors.New("for the -D option: requires a value")
		}
	}
	return nil
}
