package lit

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

type testFile struct {
	path     string // absolute
	name     string // as the user would type it
	relative string // to the folder searched, with slashes
}

// findTests returns the files among roots and the tests in the folders among
// them, each once. Finding none is an error.
func findTests(roots []string) ([]testFile, error) {
	var files []testFile
	seen := map[string]bool{}
	add := func(name, relative string) error {
		path, err := filepath.Abs(name)
		if !seen[path] {
			seen[path] = true
			files = append(files, testFile{path, name, filepath.ToSlash(relative)})
		}
		return err
	}
	for _, root := range roots {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		if info.IsDir() {
			err = walkTests(root, add)
		} else {
			err = add(root, filepath.Base(root))
		}
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("no .mlir or .spvasm file in %s", strings.Join(roots, ", "))
	}
	return files, nil
}

func walkTests(folder string, add func(name, relative string) error) error {
	root := folder + string(filepath.Separator) // so that a link to a folder is followed
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == root {
			return err
		}
		hidden, suffix := strings.HasPrefix(entry.Name(), "."), filepath.Ext(name)
		if entry.IsDir() && (hidden || entry.Name() == "Inputs") {
			return filepath.SkipDir
		}
		if entry.IsDir() || hidden || suffix != ".mlir" && suffix != ".spvasm" {
			return nil
		}
		relative, err := filepath.Rel(folder, name)
		return cmp.Or(err, add(name, relative))
	})
}
