// Package batch finds the files under folders, and works on them side by side.
package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/cli/command"
)

// A File is one input of a batch.
type File struct {
	Name     string // as the user would write it
	Relative string // to the folder that was named; the base name of a file that was named
	Err      error  // why it cannot be read, if that is known already
}

// HasSuffix is strings.HasSuffix in either case.
func HasSuffix(name, suffix string) bool {
	return len(name) >= len(suffix) && strings.EqualFold(name[len(name)-len(suffix):], suffix)
}

// Find returns each root that is no folder, and by name the files under the others that have one
// of the suffixes. It follows links, and leaves out the folder skip, which may be "".
func Find(env command.Env, roots, suffixes []string, skip string) ([]File, error) {
	f := finder{env: env, suffixes: suffixes}
	if info, err := os.Stat(env.Path(skip)); err == nil {
		f.closed = append(f.closed, info)
	}
	for _, root := range roots {
		if info, err := os.Stat(env.Path(root)); err == nil && info.IsDir() && root != command.Standard {
			f.walk(root, "", info)
		} else if err == nil || root == command.Standard {
			f.files = append(f.files, File{Name: root, Relative: filepath.Base(root)})
		} else {
			return nil, err
		}
	}
	if len(f.files) == 0 {
		return nil, fmt.Errorf("found no %s file; name files or folders", strings.Join(suffixes, " or "))
	}
	return f.files, nil
}

type finder struct {
	env      command.Env
	suffixes []string
	closed   []fs.FileInfo // the folder to skip, and those being walked, to which a link may lead back
	files    []File
}

// ErrIrregular is about a pipe or a device in a folder, which might never answer.
var ErrIrregular = errors.New("not a regular file")

func (f *finder) walk(folder, relative string, info fs.FileInfo) {
	f.closed = append(f.closed, info)
	defer func() { f.closed = f.closed[:len(f.closed)-1] }()
	entries, err := os.ReadDir(f.env.Path(folder))
	if err != nil {
		f.files = append(f.files, File{folder, relative, err})
	}
	for _, entry := range entries {
		file := File{Name: Join(folder, entry.Name()), Relative: filepath.Join(relative, entry.Name())}
		if !entry.Type().IsRegular() {
			switch info, err := os.Stat(f.env.Path(file.Name)); {
			case err != nil:
				file.Err = err
			case info.IsDir():
				if !slices.ContainsFunc(f.closed, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
					f.walk(file.Name, file.Relative, info)
				}
				continue
			case !info.Mode().IsRegular():
				file.Err = ErrIrregular
			}
		}
		if slices.ContainsFunc(f.suffixes, func(suffix string) bool { return HasSuffix(file.Name, suffix) }) {
			f.files = append(f.files, file)
		}
	}
}

// Join is filepath.Join, but does not cancel a ".." of folder against what may be a link.
func Join(folder, name string) string {
	if !strings.Contains(folder, "..") {
		return filepath.Join(folder, name)
	}
	return strings.TrimRightFunc(folder, func(r rune) bool { return r == '/' || r == filepath.Separator }) + string(filepath.Separator) + name
}
