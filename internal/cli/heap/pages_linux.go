package heap

import "syscall"

// askForLargePages grows the heap by some bytes without touching them, and advises on them.
func askForLargePages(bytes int) bool {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // it is only advice
	return true
}
