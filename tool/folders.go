package tool

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/progress"
)

type filePair struct{ input, output string }

func suffixOf(binary bool) string {
	if binary {
		return ".spv"
	}
	return ".mlir"
}

// convertFolders translates the files under several folders side by side.
func (t *translator) convertFolders(c conversion, roots []string) error {
	if t.output != standardIO {
		return errors.New("-o and --out-dir cannot be used together")
	}
	pairs, err := t.findFiles(roots, suffixOf(c.takesBinary(nil)), suffixOf(c.givesBinary))
	if err != nil {
		return err
	}
	var failed atomic.Int64
	bar := progress.New(t.stderr, len(pairs))
	parallel.Each(len(pairs), parallel.Workers(len(pairs)), func(_, job int) {
		var messages bytes.Buffer
		pair := pairs[job]
		err := os.MkdirAll(t.path(filepath.Dir(pair.output)), 0o777)
		if err == nil {
			err = t.convert(c, pair.input, pair.output, &messages)
		}
		if err != nil {
			failed.Add(1)
		}
		if err != nil && err != errReported {
			fmt.Fprintf(&messages, "%s: error: %s\n", textfile.Printable(pair.input), textfile.Printable(err.Error()))
		}
		if messages.Len() > 0 {
			_, _ = bar.Write(messages.Bytes())
		}
		bar.Step()
	})
	bar.Finish()
	fmt.Fprintf(t.stderr, "%d translated, %d failed\n", int64(len(pairs))-failed.Load(), failed.Load())
	if failed.Load() > 0 {
		return errReported
	}
	return nil
}

// findFiles pairs each input with its output, before anything is written.
func (t *translator) findFiles(roots []string, from, to string) ([]filePair, error) {
	var pairs []filePair
	inputFor := map[string]string{}
	add := func(input, relative string) error {
		output := filepath.Join(t.outDir, strings.TrimSuffix(relative, from)+to)
		if other, taken := inputFor[output]; taken {
			return fmt.Errorf("%s and %s would both be written to %s", other, input, output)
		}
		inputFor[output] = input
		pairs = append(pairs, filePair{input, output})
		return nil
	}
	for _, root := range roots {
		info, err := os.Stat(t.path(root))
		switch {
		case err != nil:
		case !info.IsDir():
			err = add(root, filepath.Base(root))
		default:
			folder := t.path(root) + string(filepath.Separator) // the separator follows a link
			err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() || !strings.HasSuffix(path, from) {
					return err
				}
				relative, err := filepath.Rel(folder, path)
				return errors.Join(err, add(filepath.Join(root, relative), relative))
			})
		}
		if err != nil {
			return nil, err
		}
	}
	if len(pairs) == 0 {
		return nil, fmt.Errorf("found no %s file; name the folders to translate", from)
	}
	return pairs, nil
}
