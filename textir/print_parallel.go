package textir

import (
	"io"
	"sync"

	"github.com/spvir/spvir/internal/parallel"
	"github.com/spvir/spvir/ir"
)

const (
	// parallelText is how much text is read or printed before goroutines seem worth starting.
	parallelText = 128 << 10
	// jobBuffer is how much a worker prints before it must wait for its turn to write.
	jobBuffer = 512 << 10
)

// opsInParallel prints an op of a module and all that follow it, unless one goroutine would do.
func (p *printer) opsInParallel(first *ir.Op) bool {
	if p.Sequential {
		return false
	}
	// The rest is sequential either way, so that no op is counted twice.
	shared := *p.document
	shared.Sequential = true
	p.document = &shared
	jobs := printJobs(first)
	workers := parallel.Workers(len(jobs) - 1)
	if workers == 1 {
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
		printers[worker].printInTurn(turn{queue, job}, jobs[job], jobs[job+1])
	})
	p.err = queue.err
	return true
}

// printJobs returns the first op of each run of a few functions, and then nil.
func printJobs(first *ir.Op) []*ir.Op {
	var functions, jobs []*ir.Op
	for op := first; op != nil; op = op.Next() {
		if op.Region() != nil {
			functions = append(functions, op)
		}
	}
	for i, step := 0, min(len(functions)/64+1, 8); i < len(functions); i += step {
		jobs = append(jobs, functions[i])
	}
	return append(jobs, nil)
}

func (p *printer) newWorker() *printer {
	worker := p.newPrinter(nil, jobBuffer)
	worker.printContext = p.printContext
	if p.named {
		worker.names = p.names
	}
	return worker
}

func (p *printer) printInTurn(t turn, first, end *ir.Op) {
	defer t.pass()
	p.out = t
	for op := first; op != end && p.err == nil; op = op.Next() {
		p.op(op)
	}
	p.flush()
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
