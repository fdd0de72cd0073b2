package lit

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type testFile struct {
	path     string // absolute
	name     string // as the user would type it
	relative string // to the folder searched, with slashes
	settings *settings
}

// isAmong reports whether one of names is the end of the file's path.
func (f testFile) isAmong(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(filepath.ToSlash(f.path), "/"+name) })
}

// findTests returns the files among roots and the tests in the folders among
// them, each once. Finding none is an error.
func findTests(roots []string, tree *settingsTree) ([]testFile, error) {
	var files []testFile
	seen := map[string]bool{}
	add := func(name, relative string) error {
		path, err := filepath.Abs(name)
		if err != nil || seen[path] {
			return err
		}
		suite, err := tree.of(filepath.Dir(path))
		seen[path], files = true, append(files, testFile{path, name, filepath.ToSlash(relative), suite})
		return err
	}
	for _, root := range roots {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			err = walkTests(root, tree, add)
		} else {
			err = add(root, filepath.Base(root))
		}
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		folder, _ := filepath.Abs(roots[0]) // as above
		suite, err := tree.of(folder)
		if err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("no %s file in %s", strings.Join(suite.Suffixes, " or "), strings.Join(roots, ", "))
	}
	return files, nil
}

func walkTests(folder string, tree *settingsTree, add func(name, relative string) error) error {
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == root {
			return err
		}
		parent, err := filepath.Abs(filepath.Dir(name))
		if err != nil {
			return err
		}
		suite, err := tree.of(parent)
		if err != nil {
			return err
		}
		if excluded := suite.excludes(entry.Name()); entry.IsDir() && excluded {
			return filepath.SkipDir
		} else if entry.IsDir() || excluded || !suite.isTest(entry.Name()) {
			return nil
		}
		relative, err := filepath.Rel(folder, name)
		return cmp.Or(err, add(name, relative))
	})
}
