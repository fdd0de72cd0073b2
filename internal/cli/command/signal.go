package command

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spvir/spvir/internal/base/outfile"
)

// CleanUpOnSignal has the process remove its unfinished outputs before a signal ends it.
func CleanUpOnSignal() {
	signals := make(chan os.Signal, 1)
	for _, ending := range [...]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(signals, ending)
		}
	}
	signal.Ignore(syscall.SIGPIPE) // the write fails, and the run ends in order
	go func() {
		caught := <-signals
		outfile.AbandonAll()
		signal.Stop(signals)
		self, _ := os.FindProcess(os.Getpid())
		if self.Signal(caught) == nil {
			time.Sleep(time.Second) // only a program that catches it too gets past this
		}
		_ = self.Kill()
	}()
}
