package batch

import (
	"bytes"
	"sync"

	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/progress"
)

// mostHeld bounds the bytes of messages that wait for those of a slower, earlier file.
const mostHeld = 4 << 20

// Run calls work for each file, in parallel, with a progress bar on a terminal. What work writes
// to the streams of its env, and the error that it returns, come out in the order of the files.
// The error of Run is nil or a [command.Exit], unless the run was cancelled.
func Run(env command.Env, files []File, workers int, work func(env command.Env, index int) error) (failed int, err error) {
	q := queue{env: env, bar: progress.New(env.Stderr, len(files)), waiting: map[int]*outcome{}}
	q.turn.L = &q.mu
	parallel.Each(len(files), min(workers, parallel.Workers(len(files))), func(_, index int) {
		o, own := new(outcome), env
		own.Stdout, own.Stderr = &o.stdout, &o.stderr
		if env.Context.Err() == nil {
			o.status = own.Try(files[index].Name, func() error {
				if err := files[index].Err; err != nil {
					return err
				}
				return work(own, index)
			})
		}
		q.finish(index, o)
	})
	q.bar.Finish()
	switch {
	case env.Context.Err() != nil:
		return q.failed, env.Context.Err()
	case q.worst != 0:
		return q.failed, q.worst
	}
	return 0, nil
}

type outcome struct {
	stdout, stderr bytes.Buffer
	status         command.Exit
}

func (o *outcome) size() int { return o.stdout.Len() + o.stderr.Len() }

// A queue shows outcomes in order.
type queue struct {
	env command.Env
	bar *progress.Bar

	mu         sync.Mutex
	turn       sync.Cond
	waiting    map[int]*outcome
	next, held int
	failed     int
	worst      command.Exit
}

func (q *queue) finish(index int, o *outcome) {
	q.bar.Step()
	q.mu.Lock()
	defer q.mu.Unlock()
	for index != q.next && q.held > mostHeld {
		q.turn.Wait()
	}
	q.waiting[index] = o
	for q.held += o.size(); q.waiting[q.next] != nil; q.next++ {
		q.show(q.waiting[q.next])
		delete(q.waiting, q.next)
	}
	q.turn.Broadcast()
}

func (q *queue) show(o *outcome) {
	q.held -= o.size()
	if o.stderr.Len() > 0 {
		_, _ = o.stderr.WriteTo(q.bar) // there is nowhere to report this failing
	}
	if o.stdout.Len() > 0 {
		q.bar.Aside(func() {
			o.status = max(o.status, q.env.Try("<stdout>", func() error {
				_, err := o.stdout.WriteTo(q.env.Stdout)
				return err
			}))
		})
	}
	if o.status != 0 {
		q.failed++
		q.worst = max(q.worst, o.status)
	}
}
