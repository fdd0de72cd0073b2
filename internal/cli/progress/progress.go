// Package progress draws a one-line progress bar on a terminal.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

const (
	width     = 30
	eraseLine = "\r\x1b[K"
)

// A Bar counts finished steps. It may be used from several goroutines.
type Bar struct {
	mu          sync.Mutex
	out         io.Writer
	done, total int
	visible     bool
}

// New starts a bar of total steps on out. Unless out is a terminal, the bar
// draws nothing and only passes on what is written to it.
func New(out io.Writer, total int) *Bar {
	file, ok := out.(*os.File)
	b := &Bar{out: out, total: total, visible: ok && total > 0 && term.IsTerminal(int(file.Fd()))}
	b.draw()
	return b
}

// Step counts one more step as finished.
func (b *Bar) Step() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done = min(b.done+1, b.total)
	b.draw()
}

// Write prints whole lines above the bar.
func (b *Bar) Write(lines []byte) (n int, err error) {
	b.Aside(func() { n, err = b.out.Write(lines) })
	return n, err
}

// Aside hides the bar while write prints whole lines to the terminal by another way.
func (b *Bar) Aside(write func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	write()
	b.draw()
}

// Finish removes the bar.
func (b *Bar) Finish() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
	b.visible = false
}

func (b *Bar) erase() {
	if b.visible {
		fmt.Fprint(b.out, eraseLine)
	}
}

func (b *Bar) draw() {
	if b.visible {
		filled := strings.Repeat("=", width*b.done/b.total)
		fmt.Fprintf(b.out, "\r[%-*s] %d/%d", width, filled, b.done, b.total)
	}
}
