package spvbin

import (
	"os"

	"github.com/spvir/spvir/internal/base/outfile"
	"github.com/spvir/spvir/ir"
)

// ReadFile is [Decode] for the content of a file.
func ReadFile(path string) (*ir.Module, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, data)
}

// WriteFile is [Encode] into a file. If it fails, the file is as it was.
func WriteFile(path string, m *ir.Module) error {
	data, err := Encode(m)
	if err != nil {
		return err
	}
	file, err := outfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Abandon()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Commit()
}
