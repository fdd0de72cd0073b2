package outfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// swapIn is a rename that does not make the file system write the new file to the disk first,
// as ext4 does when a name is taken. It reports whether that was possible.
func swapIn(temporary, target string) bool {
	if unix.Renameat2(unix.AT_FDCWD, temporary, unix.AT_FDCWD, target, unix.RENAME_EXCHANGE) != nil {
		return false
	}
	_ = os.Remove(temporary) // now the old content
	return true
}
