// Package links finds where a path leads: to a file, which need not exist yet, or to an open descriptor.
package links

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A Target is the end of a chain of symbolic links.
type Target struct {
	Path       string
	Info       fs.FileInfo // nil if nothing is there; a link's if it is a descriptor's or part of a cycle
	Descriptor int         // of this process, or -1
}

// Follow is like filepath.EvalSymlinks, but follows a link to nothing, and stops at a
// descriptor, whose link is no path to write to.
func Follow(path string) Target {
	const longestChain = 40 // as in Linux
	for length := 0; ; length++ {
		info, _ := os.Lstat(path)
		target := Target{Path: path, Info: info, Descriptor: -1}
		isLink := info != nil && info.Mode().Type() == fs.ModeSymlink
		folder, name := filepath.Split(path)
		if number, err := strconv.ParseUint(name, 10, 31); err == nil {
			if listed, own := listsDescriptors(folder); listed {
				if own {
					target.Descriptor = int(number)
				}
				return target
			}
		}
		if !isLink || length == longestChain {
			return target
		}
		next, err := os.Readlink(path)
		if err != nil {
			return target
		}
		if path = next; !filepath.IsAbs(next) {
			path = folder + next // Join would cancel a ".." against a link
		}
	}
}

// listsDescriptors reports whether a folder holds the descriptors of a process, and of this one.
func listsDescriptors(folder string) (listed, own bool) {
	folder, _ = filepath.EvalSymlinks(folder + ".")
	folder, _ = filepath.Abs(folder)
	if folder == "/dev/fd" {
		return true, true
	}
	listed = strings.HasPrefix(folder, "/proc/") && strings.HasSuffix(folder, "/fd")
	self, _ := os.Readlink("/proc/self")
	return listed, listed && strings.HasPrefix(folder, "/proc/"+self+"/")
}
