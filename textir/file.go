package textir

import (
	"os"

	"github.com/spvir/spvir/ir"
)

// ReadFile is [Read] for the content of a file.
func ReadFile(path string) (*ir.Module, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(path, data)
}
