package heap

import (
	"runtime"
	"testing"
)

// A compiler that lays out the frame otherwise would silently cost the commands their large pages.
func TestTheStackGrowsTheHeapByOneBlock(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	growByStack()
	runtime.ReadMemStats(&after)
	if grown := after.HeapSys + after.StackInuse - before.HeapSys - before.StackInuse; grown < 3*stackBlock/4 || grown > 3*stackBlock/2 {
		t.Errorf("the heap grew by %d MiB, not by about %d", grown>>20, stackBlock>>20)
	}
}
