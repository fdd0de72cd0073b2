package heap

import (
	"runtime"
	"runtime/metrics"
	"syscall"
	"time"
	"unsafe"
)

const largePage = 2 << 20

// askForLargePages has large pages back the next bytes of the heap, and another core fault in the
// likely ones. The runtime maps the heap as it grows, so it must first grow and come free again.
// All of this is only advice, which changes no byte: a runtime that works otherwise makes it useless, not wrong.
func askForLargePages(bytes, likely int) {
	var start uintptr
	if bytes <= 3*stackBlock/2 { // the guess is generous
		start, bytes = growByStack()
	} else {
		start = uintptr(unsafe.Pointer(&make([]byte, bytes)[0]))
		runtime.GC()
	}
	advise(start, bytes, syscall.MADV_HUGEPAGE)
	if runtime.GOMAXPROCS(0) > 1 && likely > largePage {
		go populate((start+largePage-1)&^(largePage-1), min(likely, bytes))
	}
}

// populate keeps a little ahead of what is allocated, so that it wastes little, and ends when allocation rests.
func populate(start uintptr, bytes int) {
	const forWriting = 23 // MADV_POPULATE_WRITE
	const lead, mostWaits = 2 * largePage, 100
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	allocated := func() uint64 {
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	for at, waits, before := 0, 0, allocated(); at < bytes && waits < mostWaits; {
		if uint64(at+largePage) > allocated()-before+lead {
			time.Sleep(time.Millisecond)
			waits++
			continue
		}
		advise(start+uintptr(at), largePage, forWriting)
		at, waits = at+largePage, 0
	}
}

func advise(start uintptr, bytes, advice int) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, uintptr(bytes), uintptr(advice))
}
