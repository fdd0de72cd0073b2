package convert

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/ir"
)

// hostFlags choose the modules of a text that has the ops of other dialects around them.
type hostFlags struct {
	modulesOnly bool
	moduleName  string
	AllModules  bool
}

func (f *hostFlags) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&f.modulesOnly, "spirv-modules-only", false, "read only the spirv.module ops, at any depth, and leave all other text alone")
	flags.Func("module", "the same, for only the spirv.module with this `name`", func(name string) error {
		if f.moduleName = strings.TrimPrefix(name, "@"); f.moduleName == "" {
			return errors.New("the name is empty")
		}
		return nil
	})
}

// ReadsHost reports whether only the modules of a text are read.
func (f *hostFlags) ReadsHost() bool { return f.modulesOnly || f.moduleName != "" || f.AllModules }

// read reads a text as the flags say.
func (j *Job) read(p Piece, warnings *diag.List) (m *ir.Module, err error) {
	options := j.Read
	if options.Warnings = warnings; !j.ReadsHost() {
		return options.Read(p.Source, p.Start, p.End)
	}
	if j.Host, err = options.ReadHost(p.Source, p.Start, p.End, j.moduleName); err != nil {
		return nil, err
	}
	if modules, _ := j.Host.Modules(); len(modules) == 0 && j.moduleName != "" {
		choices := ""
		if all, err := j.Read.ReadHost(p.Source, p.Start, p.End, ""); err == nil {
			_, names := all.Modules()
			choices = "; it has " + listOf(names)
		}
		return nil, p.Source.Errorf(diag.At(p.Start), "the text has no 'spirv.module' called %q%s", j.moduleName, choices)
	}
	return j.Host.Module, nil
}

func listOf(names []string) string {
	const most = 12
	var list []string
	for _, name := range names[:min(len(names), most)] {
		list = append(list, strconv.Quote(name))
	}
	if len(names) > most {
		list = append(list, "...")
	}
	return cmp.Or(strings.Join(list, ", "), "none")
}

// Modules returns, of what [Job.Module] has read, each part that makes a binary, and its name.
func (j *Job) Modules(m *ir.Module) ([]*ir.Module, []string, error) {
	if j.Host == nil || j.Host.Module != m {
		return []*ir.Module{m}, []string{""}, nil
	}
	modules, names := j.Host.Modules()
	if len(modules) == 0 {
		return nil, nil, m.Source.Errorf(diag.At(j.In.Start), "the text has no 'spirv.module'")
	}
	return modules, names, nil
}

// EachModule does work for each of modules, and goes on after one has failed.
func (j *Job) EachModule(modules []*ir.Module, work func(index int) error) error {
	for i := range modules {
		err := work(i)
		if err != nil && err != command.ErrReported && diag.ListOf(err) == nil {
			return err
		}
		for _, fault := range diag.ListOf(err) {
			j.Report(fault)
		}
	}
	return nil
}

// OneModule is [Job.Modules] for an output that has room for one.
func (j *Job) OneModule(m *ir.Module) (*ir.Module, error) {
	modules, names, err := j.Modules(m)
	if err != nil {
		return nil, err
	}
	if len(modules) > 1 {
		return nil, m.Errorf(modules[1].Root, "a binary holds one 'spirv.module', but there are %s; "+
			"choose one with --module, or write each with spv-translate --all-modules", listOf(names))
	}
	return modules[0], nil
}
