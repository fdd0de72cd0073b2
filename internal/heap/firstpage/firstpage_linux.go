package firstpage

import (
	"syscall"
	"unsafe"
)

// skipped fills the heap up to the large page. It is never touched, and so takes no memory.
var skipped [2][]byte

func init() {
	const largePage, ownSpan = 2 << 20, 128 << 10 // what is that large comes from the end of the heap
	skipped[0] = make([]byte, ownSpan)
	end := uintptr(unsafe.Pointer(&skipped[0][0])) + ownSpan
	gap := int(-end % largePage)
	skipped[1] = make([]byte, gap+ownSpan) // reaching into the page has the runtime map it
	page := uintptr(unsafe.Pointer(&skipped[1][gap]))
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, page, largePage, syscall.MADV_HUGEPAGE) // it is only advice
}
