package convert

import (
	"cmp"
	"errors"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/cli/batch"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/ir"
)

// WriteAllModules has write put each module of the inputs into a binary of its own, under
// --out-dir. Unless there is just one input, each has a folder there.
func (s *Session) WriteAllModules(inputs []string, write func(j *Job, m *ir.Module) error) error {
	if s.OutDir == "" {
		return errors.New("--all-modules writes a file for each module, and needs --out-dir")
	}
	c := Conversion{Takes: []*Format{Text}, Gives: []*Format{{}}}
	if len(inputs) == 0 {
		inputs = []string{command.Standard}
	}
	files, err := s.Find(c, inputs)
	if err == nil {
		files, err = s.withoutClashes(c, files)
	}
	if err != nil {
		return err
	}
	_, err = s.Each(files, func(s *Session, index int) error {
		folder := moduleFolder{path: s.OutDir, taken: map[string]int{}, write: write}
		if len(inputs) > 1 || files[index].Name != inputs[0] {
			folder.path = s.outputFor(c, files[index])
		}
		return s.Convert(Conversion{Takes: c.Takes, Apply: folder.add}, files[index].Name, "")
	})
	return err
}

// A moduleFolder takes the modules of one input.
type moduleFolder struct {
	path  string
	taken map[string]int // how often each name was asked for, in lower case
	write func(*Job, *ir.Module) error
}

func (f *moduleFolder) add(j *Job) error {
	m, err := j.Module(j.In)
	if err != nil {
		return err
	}
	modules, names, err := j.Modules(m)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(j.Path(f.path), 0o777); err != nil {
		return err
	}
	return j.EachModule(modules, func(i int) error {
		return f.writeFile(j, modules[i], batch.Join(f.path, f.unique(fileName(names[i]))+Binary.Suffix))
	})
}

func (f *moduleFolder) writeFile(j *Job, m *ir.Module, name string) (err error) {
	if j.Out, err = j.Create(name, Binary); err != nil {
		return err
	}
	defer j.Out.Abandon()
	if err := f.write(j, m); err != nil {
		return err
	}
	return j.Out.Commit(j.Path(j.In.Name))
}

// unique numbers a name that is taken, in either case.
func (f *moduleFolder) unique(stem string) string {
	name, key := stem, strings.ToLower(stem)
	for f.taken[strings.ToLower(name)] > 0 {
		name = stem + "_" + strconv.Itoa(f.taken[key])
		f.taken[key]++
	}
	f.taken[strings.ToLower(name)]++
	return name
}

// fileName makes of a symbol a name that is a plain file on every system, and no flag or hidden file.
func fileName(symbol string) string {
	const longest = 200
	name := regexp.MustCompile(`[^\w.-]|^[.-]`).ReplaceAllString(cmp.Or(symbol, "module"), "_")
	if regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`).MatchString(name) {
		name = "_" + name
	}
	return name[:min(len(name), longest)]
}
