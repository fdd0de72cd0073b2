//go:build !unix

package outfile

import (
	"io/fs"
	"os"
)

func duplicate(_ int, path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

func mayWrite(string) bool { return true }

func keepOwner(*os.File, fs.FileInfo) {}
