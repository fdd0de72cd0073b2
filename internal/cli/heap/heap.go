// Package heap tunes the garbage collector for a process that reads one input and ends.
// Nearly all that such a run allocates is its module, so collecting costs time and frees little.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	leastGoal = 4 << 20 // the runtime's heap goal at GOGC=100
	idleUntil = 128 << 20
	// worthPages is the size from which large pages save more than it costs to ask for them.
	worthPages  = 1 << 20
	mostAdvised = 1 << 30
	// betweenFiles is how much garbage a run over many files may hold beyond what it uses.
	betweenFiles = 24 << 20
)

// expect tells the runtime that the process is about to need some bytes of heap.
// The first collection waits until they are used, and large pages back them where the system has such,
// since faulting in small ones is slow.
func expect(bytes int64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	bytes = min(bytes, mostAdvised)
	usual := debug.SetGCPercent(100 * int(max(2*bytes, idleUntil)/leastGoal))
	if bytes >= worthPages {
		askForLargePages(int(bytes))
	}
	runtime.AddCleanup(new([32]byte), func(usual int) { debug.SetGCPercent(usual) }, usual)
}

// ballast is never touched, and so takes no memory; the collector counts it as in use.
var ballast []byte

// expectMany tells the runtime that the process will read one input after another, so that
// collections are to be rare and the heap level.
func expectMany() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, betweenFiles)
	}
}
