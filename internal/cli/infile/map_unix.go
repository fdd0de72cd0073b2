//go:build unix

package infile

import (
	"os"
	"syscall"
)

// mapFile returns nil where the file system cannot map files.
func mapFile(file *os.File, size int) (data []byte, release func()) {
	data, _ = syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE)
	return data, func() { _ = syscall.Munmap(data) }
}
