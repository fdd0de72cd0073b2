package lit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	settingsName = "spv-lit.toml"
	suiteFolder  = "%{suite}" // in a value of that file, its own folder
)

var pythonSettingsNames = []string{"lit.cfg.py", "lit.cfg", "lit.local.cfg", "lit.local.cfg.py", "lit.site.cfg.py", "lit.site.cfg"}

// settings are what the settings files in and above a folder say, taken together.
type settings struct {
	Suffixes      []string
	Excludes      []string
	Features      []string
	Unsupported   bool
	Substitutions map[string]string
	Environment   map[string]string

	origins map[string]string // the folder that defines each substitution
}

// A settingsTree reads the settings of each folder once.
type settingsTree struct {
	byFolder map[string]*settings
	ignored  string // the first Python configuration that no settings file stands in for
}

// of returns the settings of an absolute folder.
func (t *settingsTree) of(folder string) (s *settings, err error) {
	if s = t.byFolder[folder]; s != nil {
		return s, nil
	}
	if parent := filepath.Dir(folder); parent == folder {
		s = &settings{Suffixes: []string{".mlir", ".spvasm"}, Excludes: []string{"Inputs"}}
	} else if s, err = t.of(parent); err != nil {
		return nil, err
	}
	name := filepath.Join(folder, settingsName)
	if text, err := os.ReadFile(name); errors.Is(err, fs.ErrNotExist) {
		t.notePython(folder)
	} else if err != nil {
		return nil, err
	} else if s, err = s.extend(string(text), folder); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if t.byFolder == nil {
		t.byFolder = map[string]*settings{}
	}
	t.byFolder[folder] = s
	return s, nil
}

func (t *settingsTree) notePython(folder string) {
	for _, name := range pythonSettingsNames {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil && t.ignored == "" {
			t.ignored = filepath.Join(folder, name)
		}
	}
}

// extend returns s with the settings file of a folder below it applied.
func (s *settings) extend(text, folder string) (*settings, error) {
	var own settings
	meta, err := toml.Decode(text, &own)
	if err != nil {
		return nil, err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("unknown key '%s'; there are suffixes, excludes, features, unsupported, substitutions and environment", unknown[0])
	}
	if own.Suffixes == nil {
		own.Suffixes = s.Suffixes
	}
	own.origins = map[string]string{}
	for name := range own.Substitutions {
		if len(name) < 2 || name[0] != '%' {
			return nil, fmt.Errorf("substitution '%s' must be '%%' and a name", name)
		}
		own.origins[name] = folder
	}
	for name, value := range own.Environment {
		parts := strings.Split(value, suiteFolder)
		for i, part := range parts {
			parts[i] = os.Expand(part, s.getenv)
		}
		own.Environment[name] = strings.Join(parts, folder)
	}
	own.Excludes, own.Features = slices.Concat(s.Excludes, own.Excludes), slices.Concat(s.Features, own.Features)
	own.Unsupported = own.Unsupported || s.Unsupported
	own.Substitutions, own.origins = merged(s.Substitutions, own.Substitutions), merged(s.origins, own.origins)
	own.Environment = merged(s.Environment, own.Environment)
	return &own, nil
}

func (s *settings) getenv(name string) string {
	if value, ok := s.Environment[name]; ok {
		return value
	} else if name == "$" {
		return "$"
	}
	return os.Getenv(name)
}

func (s *settings) isTest(name string) bool {
	return slices.ContainsFunc(s.Suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func (s *settings) excludes(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(s.Excludes, name)
}

func merged(base, over map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, base)
	maps.Copy(all, over)
	return all
}
