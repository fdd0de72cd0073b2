package heap

import (
	"runtime"
	"syscall"
	"unsafe"
)

// askForLargePages has large pages back the next bytes of the heap. The runtime maps the heap as it grows,
// so it must first grow and come free again.
// All of this is only advice, which changes no byte: a runtime that works otherwise makes it useless, not wrong.
func askForLargePages(bytes int) {
	var start uintptr
	if bytes <= 3*stackBlock/2 { // the guess is generous
		start, bytes = growByStack()
	} else {
		start = uintptr(unsafe.Pointer(&make([]byte, bytes)[0]))
		runtime.GC()
	}
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, uintptr(bytes), syscall.MADV_HUGEPAGE)
}
