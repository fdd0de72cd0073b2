//go:build unix

package outfile

import (
	"io/fs"
	"os"
	"syscall"
)

// duplicate shares a descriptor's offset and mode, as opening its link again would not.
func duplicate(descriptor int, path string) (*os.File, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	second, err := syscall.Dup(descriptor)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	syscall.CloseOnExec(second)
	return os.NewFile(uintptr(second), path), nil
}

func mayWrite(path string) bool {
	const writing = 2
	return !os.IsPermission(syscall.Access(path, writing))
}

// keepOwner does what the user may: only root can give a file away.
func keepOwner(file *os.File, old fs.FileInfo) {
	if owner, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = file.Chown(-1, int(owner.Gid))
	}
}
