// Package outfile writes a file so that it is either whole or as it was before.
package outfile

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
)

// A File takes the place of its path once it is committed. What is no regular file, such
// as /dev/null or a pipe, is written directly.
type File struct {
	// Derived says that the file can be made again, and so need not outlast a power cut.
	Derived bool

	file   *os.File // for a regular file, nil until there is something to write
	path   string
	target string // what the temporary file replaces; "" if there is none
	old    fs.FileInfo
}

// unfinished holds the names of the temporary files, for AbandonAll.
var unfinished struct {
	sync.Mutex
	names map[string]bool
}

// Create starts to write path.
func Create(path string) (f *File, err error) {
	f = &File{path: path, target: path}
	if f.old, _ = os.Lstat(path); f.old != nil && f.old.Mode().Type() == fs.ModeSymlink {
		f.old, _ = os.Stat(path)
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			f.target = resolved // a link stays a link
		}
	}
	if f.old != nil && !f.old.Mode().IsRegular() {
		f.target = ""
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	}
	return f, err
}

func (f *File) open() (err error) {
	if f.file != nil {
		return nil
	}
	name := filepath.Join(filepath.Dir(f.target), ".spv-"+strconv.FormatUint(rand.Uint64(), 36)+".tmp")
	unfinished.Lock()
	defer unfinished.Unlock()
	if f.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return f.about(err)
	}
	if unfinished.names == nil {
		unfinished.names = map[string]bool{}
	}
	unfinished.names[name] = true
	if f.old != nil {
		_ = f.file.Chmod(f.old.Mode().Perm()) // not every file system has permissions
	}
	return nil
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
	other, err := os.Stat(path)
	return err == nil && f.old != nil && os.SameFile(f.old, other)
}

// Device returns the open file if it is no regular one, and otherwise nil.
func (f *File) Device() *os.File {
	if f.target != "" {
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

// Commit puts what was written in place.
func (f *File) Commit() error {
	if err := f.open(); err != nil {
		return err
	}
	err := f.file.Close()
	if err == nil && f.target != "" {
		unfinished.Lock()
		if f.old == nil || !f.Derived || !swapIn(f.file.Name(), f.target) {
			err = os.Rename(f.file.Name(), f.target)
		}
		if err == nil {
			delete(unfinished.names, f.file.Name())
		}
		unfinished.Unlock()
	}
	f.Abandon()
	return f.about(err)
}

// Abandon leaves the path as it was. After Commit it does nothing.
func (f *File) Abandon() {
	if f.file == nil {
		return
	}
	_ = f.file.Close()
	unfinished.Lock()
	defer unfinished.Unlock()
	if name := f.file.Name(); unfinished.names[name] {
		delete(unfinished.names, name)
		_ = os.Remove(name)
	}
}

// AbandonAll is for a process that is about to end. No file can be created or committed after it.
func AbandonAll() {
	unfinished.Lock()
	for name := range unfinished.names {
		_ = os.Remove(name)
	}
}
