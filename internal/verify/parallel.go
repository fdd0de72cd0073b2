package verify

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
)

// each checks isolated ops, on several goroutines once the work has proved to be large.
func (v *verifier) each(ops []*ir.Op) {
	const worthGoroutines = 4096
	for len(ops) > 0 && !v.full() && (v.options.Sequential || v.opsSeen < worthGoroutines || len(ops) == 1) {
		v.isolated(ops[0])
		ops = ops[1:]
	}
	if len(ops) > 0 && !v.full() {
		v.sideBySide(ops)
	}
}

// sideBySide checks ops on verifiers of their own, and takes their findings in order.
func (v *verifier) sideBySide(ops []*ir.Op) {
	jobs := len(ops)
	workers := make([]*verifier, parallel.Workers(jobs))
	for i := range workers {
		workers[i] = &verifier{module: v.module, options: Options{Translated: v.options.Translated, Sequential: true}, scope: v.scope}
	}
	faults, refused := make([]diag.List, jobs), make([][]*ir.Op, jobs)
	parallel.Each(jobs, len(workers), func(worker, job int) {
		w, job := workers[worker], jobs-1-job // the last may be the longest, and its ops are still in the cache
		w.isolated(ops[job])
		faults[job], refused[job], w.faults, w.refused = w.faults, w.refused, nil, nil
	})
	for job := range jobs {
		v.faults, v.refused = append(v.faults, faults[job]...), append(v.refused, refused[job]...)
	}
}
