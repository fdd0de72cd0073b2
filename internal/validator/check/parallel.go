package check

import (
	"sync/atomic"

	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// passesSideBySide applies the rules of long bodies and those of the module on several goroutines, and reports
// whether none found anything. It leaves c alone: only one goroutine can tell which findings follow from others.
func (c *Context) passesSideBySide(bodies []stream.Inst) bool {
	const part, mostWorkers = 1 << 10, 3 // each worker computes its memos anew
	parts := (len(bodies) + part - 1) / part
	workers := make([]Context, parallel.Workers(min(parts/2, mostWorkers)))
	if len(workers) == 1 || c.Failed() || bodies[len(bodies)-1].Opcode != spec.OpFunctionEnd { // graphs come last, and are checked in order
		return false
	}
	for i := range workers {
		workers[i] = *c
		workers[i].findings, workers[i].errors, workers[i].memos = nil, 0, nil
	}
	var doubt atomic.Bool
	parallel.Each(1+parts, len(workers), func(worker, job int) {
		w := &workers[worker]
		defer func() {
			// A rule of the module may rely on a fault that another worker has found.
			if recover() != nil || len(w.findings) > 0 {
				doubt.Store(true)
			}
		}()
		if job == 0 {
			w.applyToModule()
		} else if !doubt.Load() {
			w.applyToEach(bodies[(job-1)*part : min(job*part, len(bodies))])
		}
	})
	return !doubt.Load()
}
