// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines are worth starting for a number of jobs.
func Workers(jobs int) int {
	return max(1, min(jobs, runtime.GOMAXPROCS(0)))
}

// Each calls run once for every job in [0, jobs) and waits. Jobs start in order, and
// one worker, numbered in [0, workers), runs one job at a time. A panic in a job is
// raised again in the caller.
func Each(jobs, workers int, run func(worker, job int)) {
	var (
		next    atomic.Int64
		wait    sync.WaitGroup
		failure atomic.Pointer[any]
	)
	work := func(worker int) {
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			run(worker, job)
		}
	}
	for worker := 1; worker < workers; worker++ {
		wait.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&cause)
				}
			}()
			work(worker)
		})
	}
	work(0)
	wait.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}
