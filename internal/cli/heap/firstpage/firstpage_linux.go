package firstpage

import (
	"syscall"
	"unsafe"
)

// skipped fills the heap up to the large page. It is never touched, and so takes no memory.
var skipped [16][]byte

func init() {
	const (
		largePage = 2 << 20
		ownSpan   = 128 << 10 // what is that large comes from the end of the heap
		inReserve = 40 << 10  // and this from the pages that the processor has reserved
	)
	skipped[0] = make([]byte, ownSpan)
	end := uintptr(unsafe.Pointer(&skipped[0][0])) + ownSpan
	gap := int(-end % largePage)
	skipped[1] = make([]byte, gap+ownSpan) // reaching into the page has the runtime map it
	page := uintptr(unsafe.Pointer(&skipped[1][gap]))
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, page, largePage, syscall.MADV_HUGEPAGE) // it is only advice
	for i := 2; i < len(skipped); i++ {
		if skipped[i] = make([]byte, inReserve); uintptr(unsafe.Pointer(&skipped[i][0])) >= page {
			break
		}
	}
	growStack(-1)
}

// growStack gives the main goroutine the stack that a run needs, by the check on entry to a
// large frame. Growing it later means walking deep calls, several times over.
//
//go:noinline
func growStack(index int) byte {
	if index < 0 {
		return 0
	}
	var frame [48 << 10]byte
	frame[index] = 1
	return frame[index/2]
}
