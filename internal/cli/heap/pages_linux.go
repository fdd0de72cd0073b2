package heap

import (
	"runtime"
	"syscall"
	"unsafe"
)

const largePage = 2 << 20

// askForLargePages has large pages back the next bytes of the heap, and another core fault in the first
// ready of them. The runtime maps the heap as it grows, so it must first grow and come free again.
// All of this is only advice, which changes no byte: a runtime that works otherwise makes it useless, not wrong.
func askForLargePages(bytes, ready int) {
	var start uintptr
	if bytes <= 3*stackBlock/2 { // the guess is generous
		start, bytes = growByStack()
	} else {
		start = uintptr(unsafe.Pointer(&make([]byte, bytes)[0]))
		runtime.GC()
	}
	advise(start, bytes, syscall.MADV_HUGEPAGE)
	if runtime.GOMAXPROCS(0) > 1 {
		go populate((start+largePage-1)&^(largePage-1), ready)
	}
}

func populate(start uintptr, bytes int) {
	const forWriting = 23 // MADV_POPULATE_WRITE
	for at := 0; at < bytes; at += largePage {
		advise(start+uintptr(at), largePage, forWriting)
	}
}

func advise(start uintptr, bytes, advice int) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, uintptr(bytes), uintptr(advice))
}
