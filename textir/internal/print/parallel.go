package print

import (
	"io"
	"sync"

	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

const (
	// parallelText is how much text is printed before goroutines seem worth starting.
	parallelText = 128 << 10
	// jobBuffer is how much a worker prints before it must wait for its turn to write.
	jobBuffer = 512 << 10
)

// linesInParallel prints the rest of a module, unless one goroutine would do.
func (p *printer) linesInParallel(first opdef.Step) bool {
	jobs := opdef.Divide(first)
	workers := parallel.Workers(len(jobs) - 1)
	if workers == 1 || !p.named && sharesIDs(first) {
		return false
	}
	p.flush()
	queue := &writeQueue{out: p.out, err: p.err}
	queue.changed.L = &queue.mu
	printers := make([]*printer, workers)
	parallel.Each(len(jobs)-1, workers, func(worker, job int) {
		if printers[worker] == nil {
			printers[worker] = p.newWorker()
		}
		t := turn{queue, job}
		defer t.pass()
		printers[worker].out = t
		printers[worker].lines(jobs[job], jobs[job+1])
		printers[worker].flush()
	})
	p.err = queue.err
	return true
}

// sharesIDs reports whether an op from first on holds values that count among the module's,
// which only one goroutine may name.
func sharesIDs(first opdef.Step) bool {
	for op := first.Op; op != nil; op = op.Next() {
		if op.Region() != nil && !op.Has(ir.Isolated) {
			return true
		}
	}
	return false
}

func (p *printer) newWorker() *printer {
	worker := p.newPrinter(nil, jobBuffer)
	worker.printContext, worker.isWorker = p.printContext, true
	if p.named {
		worker.names = p.names.Share()
	}
	return worker
}

// A writeQueue lets numbered jobs write one after another.
type writeQueue struct {
	mu      sync.Mutex
	changed sync.Cond
	current int

	out io.Writer // this and err belong to the current job
	err error
}

// A turn is one job's place in a queue.
type turn struct {
	queue *writeQueue
	job   int
}

func (t turn) await() {
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	for t.queue.current != t.job {
		t.queue.changed.Wait()
	}
}

func (t turn) Write(text []byte) (n int, err error) {
	t.await()
	if t.queue.err == nil {
		n, t.queue.err = t.queue.out.Write(text)
	}
	return n, t.queue.err
}

func (t turn) pass() {
	t.await()
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	t.queue.current++
	t.queue.changed.Broadcast()
}
