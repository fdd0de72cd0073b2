// Package outfile writes a file so that it is either whole or as it was before.
package outfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spvir/spvir/internal/base/links"
)

// A File takes the place of its path once it is committed, with the owner and permissions of
// the file that was there. A link stays a link. A descriptor, a device or a pipe is written directly.
type File struct {
	file   *os.File // for a regular file, nil until there is something to write
	path   string
	target links.Target
	direct bool
}

var errReadOnly = errors.New("the file is read-only")

// Create starts to write path.
func Create(path string) (*File, error) {
	f := &File{path: path, target: links.Follow(path)}
	var err error
	switch old := f.target.Info; {
	case path == "":
		return nil, errors.New("the name of the output is empty")
	case f.target.Descriptor >= 0:
		f.direct = true
		f.file, err = duplicate(f.target.Descriptor, path)
	case old == nil:
	case !old.Mode().IsRegular():
		f.direct = true
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	case old.Mode()&0o222 == 0 || !mayWrite(path): // a rename would ask only the folder
		err = &fs.PathError{Op: "write", Path: path, Err: errReadOnly}
	}
	if err != nil {
		return nil, err
	}
	if !f.direct {
		prepare()
	}
	return f, nil
}

func (f *File) open() (err error) {
	if f.file != nil {
		return nil
	}
	old, permissions := f.target.Info, fs.FileMode(0o666)
	if old != nil {
		permissions = old.Mode().Perm()
	}
	folder, _ := filepath.Split(f.target.Path)
	if f.file, err = createTemporary(folder, permissions); err == nil && old != nil {
		keepOwner(f.file, old)
		_ = f.file.Chmod(permissions) // undoes the umask, where the file system has permissions
	}
	return f.about(err)
}

// about makes an error name the path that the user gave, not the temporary one.
func (f *File) about(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return &fs.PathError{Op: "write", Path: f.path, Err: cause}
	}
	return err
}

// Replaces reports whether the file is to take the place of the one at path.
func (f *File) Replaces(path string) bool {
	if f.direct || f.target.Info == nil {
		return false
	}
	other, err := os.Stat(path)
	return err == nil && os.SameFile(f.target.Info, other)
}

// Device returns the open file if it is written directly, and otherwise nil.
func (f *File) Device() *os.File {
	if !f.direct {
		return nil
	}
	return f.file
}

func (f *File) Write(data []byte) (int, error) {
	if err := f.open(); err != nil {
		return 0, err
	}
	n, err := f.file.Write(data)
	return n, f.about(err)
}

// Sync waits until what was written is on the disk.
func (f *File) Sync() error {
	if err := f.open(); err != nil {
		return err
	}
	return f.about(f.file.Sync())
}

// Commit puts what was written in place.
func (f *File) Commit() error {
	if err := f.open(); err != nil {
		return err
	}
	err := f.file.Close()
	if err == nil && !f.direct {
		err = renameTemporary(f.file.Name(), f.target.Path)
	}
	f.Abandon()
	return f.about(err)
}

// Abandon leaves the path as it was. After Commit it does nothing.
func (f *File) Abandon() {
	if f.file != nil {
		_ = f.file.Close()
		removeTemporary(f.file.Name())
	}
}
