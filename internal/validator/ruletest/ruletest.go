// Package ruletest runs the validator's tests, which are files of assembly.
//
// A line "=== FLAGS" begins a module that is valid with those flags of spv-val. Each case after
// it begins with "--- error: part of the message", "--- valid: why", "--- stricter: part of the
// message" for a fault that spirv-val overlooks, or "--- laxer: why" for a valid module that it
// refuses. A case must get exactly one error or none. Its lines change the module:
//
//	flags: FLAGS     other flags
//	old => new       in the first line that holds old; " // " in new begins a line
//	an instruction   is added to its section; a function's, at the line "; body"
//	@global, @end    later additions go before the first function, or after the last
//	@name            later additions go at the line "; name"
//
// The version is the newest that the environment takes, unless the module has "; Version: 1.N".
package ruletest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/cli/valflags"
	"github.com/spvir/spvir/internal/validator"
	"github.com/spvir/spvir/internal/validator/env"
)

// Run judges the cases of testdata/*.cases, and asks spirv-val too if it is installed.
func Run(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.cases")
	if len(files) == 0 {
		t.Fatal("no testdata/*.cases")
	}
	peer := peer{root: t.TempDir(), groups: map[string][]Case{}}
	for _, c := range Load(t, files...) {
		options, program, err := c.Build()
		if err != nil {
			t.Errorf("%s: %v", c.Name, err)
			continue
		}
		switch found := validator.Assembled(program, options); {
		case !c.Refused() && len(found) > 0:
			t.Errorf("%s: refused: %v", c.Name, found)
		case c.Refused() && (len(found) != 1 || !strings.Contains(found[0].Message, c.Message)):
			t.Errorf("%s: want one error with %q, got %d: %v", c.Name, c.Message, len(found), found)
		}
		peer.add(t, c, program.Bytes())
	}
	t.Run("spirv-val", peer.confirm)
}

// Load returns the cases of some files.
func Load(t testing.TB, files ...string) (all []Case) {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		cases, err := Parse(file, string(text))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, cases...)
	}
	return all
}

// Build reads a case's flags and assembles it.
func (c *Case) Build() (options env.Options, program *assembly.Program, err error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	valflags.Bind(flags, &options)
	if err := flags.Parse(c.Flags); err != nil {
		return options, nil, err
	}
	var how assembly.Options
	if !strings.Contains(c.Assembly, "; Version:") {
		how.Version = options.Env.Version()
	}
	program, err = assembly.Assemble("case", c.Assembly, how)
	return options, program, err
}

// A peer gives spirv-val one folder for each set of flags.
type peer struct {
	root   string
	groups map[string][]Case
}

func (p peer) path(flags string, i int) string {
	return filepath.Join(p.root, "flags"+strings.NewReplacer(" ", "_", ":", "_").Replace(flags), fmt.Sprintf("%d.spv", i))
}

func (p peer) add(t *testing.T, c Case, binary []byte) {
	flags := strings.Join(c.Flags, " ")
	path := p.path(flags, len(p.groups[flags]))
	p.groups[flags] = append(p.groups[flags], c)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, binary, 0o666); err != nil {
		t.Fatal(err)
	}
}

func (p peer) confirm(t *testing.T) {
	if help, _ := exec.Command("spirv-val", "--help").Output(); !strings.Contains(string(help), "--tensor-descriptor-layout") {
		t.Skip("no spirv-val as new as the grammar is installed")
	}
	for flags, cases := range p.groups {
		command := exec.Command("spirv-val", append(strings.Fields(flags), filepath.Dir(p.path(flags, 0)))...)
		output, _ := command.CombinedOutput()
		if status := command.ProcessState.ExitCode(); status != 0 && status != 1 {
			t.Errorf("spirv-val %s: %v", flags, command.ProcessState)
			continue
		}
		if strings.Contains(string(output), "unrecognized option") { // it lacks some limits that its help lists
			t.Logf("not confirmed: %s", output)
			continue
		}
		for i, c := range cases {
			_, message, refused := strings.Cut(string(output), "error: "+p.path(flags, i)+":")
			message, _, _ = strings.Cut(message, "\n")
			if refused != (c.Verdict == Invalid || c.Verdict == Laxer) {
				t.Errorf("%s: the verdict is %q, but spirv-val says %q", c.Name, c.Verdict, message)
			} else if refused && testing.Verbose() {
				t.Logf("%s: %s", c.Name, message)
			}
		}
	}
}
