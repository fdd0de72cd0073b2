package heap

import "unsafe"

// stackBlock is the stack that [largeFrame] gets: the power of two above its frame, which holds two fillers.
const stackBlock = 64 << 20

type filler [stackBlock / 4]byte

// atEnd is large enough to come from the end of the heap.
var atEnd *[128 << 10]byte

// growByStack grows the heap by a block that is free again at once, and returns about where that is.
// A goroutine's stack is freed when it ends, whereas an object would need a collection, which takes a sixth of a small run.
func growByStack() (start uintptr, bytes int) {
	atEnd = new([128 << 10]byte)
	start = uintptr(unsafe.Pointer(atEnd))
	top := make(chan uintptr)
	go func() { top <- largeFrame(nil) }()
	return start, int(<-top - start)
}

// largeFrame touches only the top of its stack, and returns an address there.
//
//go:noinline
func largeFrame(never *filler) uintptr {
	if never != nil {
		take(*never)
	}
	return uintptr(unsafe.Pointer(&never))
}

//go:noinline
func take(filler) {}
