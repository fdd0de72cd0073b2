package convert

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spvir/spvir/internal/cli/batch"
	"github.com/spvir/spvir/internal/cli/command"
)

// Find returns the inputs that are files, and those files under the others that c takes.
func (s *Session) Find(c Conversion, inputs []string) ([]batch.File, error) {
	var suffixes []string
	for _, format := range c.Takes {
		suffixes = append(suffixes, format.Suffix)
	}
	earlierResults := ""
	if c.KeepsFormat {
		earlierResults = s.OutDir
	}
	return batch.Find(s.Env, inputs, suffixes, earlierResults)
}

// Each is [batch.Run] with a copy of the session for each file.
func (s *Session) Each(files []batch.File, work func(s *Session, index int) error) (failed int, err error) {
	workers := len(files)
	if s.Read.Sequential {
		workers = 1
	}
	return batch.Run(s.Env, files, workers, func(env command.Env, index int) error {
		own := *s
		own.Env = env
		return work(&own, index)
	})
}

func (s *Session) convertFolders(c Conversion, inputs []string) error {
	if slices.Contains(inputs, command.Standard) {
		return errors.New("--out-dir names each result after its input, and standard input has no name")
	}
	files, err := s.Find(c, inputs)
	if err != nil {
		return err
	}
	if files, err = s.withoutClashes(c, files); err != nil {
		return err
	}
	failed, err := s.Each(files, func(s *Session, index int) error {
		output := s.outputFor(c, files[index])
		info, err := os.Stat(s.Path(output))
		if err != nil {
			folder, _ := filepath.Split(output)
			err = os.MkdirAll(s.Path(folder+"."), 0o777)
		} else if info.Mode().Type() == os.ModeNamedPipe {
			err = fmt.Errorf("%s: %w", output, batch.ErrIrregular)
		}
		if err != nil {
			return err
		}
		return s.Convert(c, files[index].Name, output)
	})
	if s.Context.Err() == nil {
		fmt.Fprintf(s.Stderr, "%d %s, %d failed\n", len(files)-failed, c.Done, failed)
	}
	return err
}

func (s *Session) outputFor(c Conversion, file batch.File) string {
	if c.KeepsFormat {
		return batch.Join(s.OutDir, file.Relative)
	}
	return batch.Join(s.OutDir, c.stem(file.Relative)+c.Gives[0].Suffix)
}

func (c Conversion) stem(name string) string {
	if format := bySuffix(c.Takes, name); format != nil {
		return name[:len(name)-len(format.Suffix)]
	}
	return name
}

// withoutClashes sees, before anything is written, that no two inputs share an output. Of one
// module in two formats, side by side, it keeps the format that the conversion prefers.
func (s *Session) withoutClashes(c Conversion, files []batch.File) ([]batch.File, error) {
	rank := func(file batch.File) int { return slices.Index(c.Takes, bySuffix(c.Takes, file.Name)) }
	kept, indexFor := files[:0], map[string]int{}
	for _, file := range files {
		output := s.outputFor(c, file)
		switch i, taken := indexFor[output]; {
		case file.Err != nil:
			kept = append(kept, file)
		case !taken:
			indexFor[output], kept = len(kept), append(kept, file)
		case c.stem(file.Name) != c.stem(kept[i].Name) || rank(file) == rank(kept[i]) || min(rank(file), rank(kept[i])) < 0:
			return nil, fmt.Errorf("%s and %s would both be written to %s", kept[i].Name, file.Name, output)
		case rank(file) < rank(kept[i]):
			kept[i] = file
		}
	}
	return kept, nil
}
