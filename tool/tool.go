// Package tool is spv-opt and spv-translate as functions, to run in process or to extend.
//
// Begin with [Opt]. A copy of spv-opt with a pass of one's own is
//
//	func main() { os.Exit(tool.Run(tool.Opt(myPass))) }
//
// and the same value runs lit files, as one of lit.Config.Tools.
package tool

import (
	"context"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spvir/spvir/internal/base/outfile"
	"github.com/spvir/spvir/internal/cli/heap"
)

// A Command runs with args, which lack the program's name, resolves relative paths from
// dir, and returns its exit status. It may be called from several goroutines.
type Command = func(ctx context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int

// Standard returns the two commands by their own names and by MLIR's, for lit.Config.Tools.
func Standard() map[string]Command {
	opt, translate := Opt(), Translate()
	return map[string]Command{"spv-opt": opt, "mlir-opt": opt, "spv-translate": translate, "mlir-translate": translate}
}

// Run makes command the whole job of the process, and returns the status to exit with at
// once. It takes the process's arguments and streams, removes unfinished output before a
// signal ends the process, and tunes the garbage collector for a short life.
func Run(command Command) int {
	// Catching signals takes two more threads, which a run that is over by then can spare.
	const catchAfter = 15 * time.Millisecond
	heap.Expect(expectedHeap(os.Args[1:]))
	time.AfterFunc(catchAfter, cleanUpOnSignal)
	return command(context.Background(), "", os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

func cleanUpOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, ending := range [...]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(signals, ending)
		}
	}
	caught := <-signals
	outfile.AbandonAll()
	signal.Stop(signals)
	self, _ := os.FindProcess(os.Getpid())
	if self.Signal(caught) == nil {
		time.Sleep(time.Second) // only a program that catches it too gets past this
	}
	_ = self.Kill()
}

// expectedHeap guesses how much memory a run needs, from the sizes of the files that it reads.
func expectedHeap(args []string) (bytes int64) {
	const perTextByte, perBinaryByte = 5, 26
	// Short lines and many types take more. What is not used costs only address space.
	const sparePerByte, mostSpare = 40, 128 << 20
	var spare int64
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") || i > 0 && args[i-1] == "-o" {
			continue
		}
		info, err := os.Stat(arg)
		if err != nil {
			continue
		}
		if spare += sparePerByte * info.Size(); strings.HasSuffix(arg, ".spv") {
			bytes += perBinaryByte * info.Size()
		} else {
			bytes += perTextByte * info.Size()
		}
	}
	return bytes + min(spare, mostSpare)
}
