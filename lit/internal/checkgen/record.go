// Package checkgen writes the CHECK lines of a test from the output that they are to describe.
package checkgen

import "context"

// A Run is one call of FileCheck.
type Run struct {
	CheckFile                   string
	Prefixes                    []string
	Input                       string
	FullLines, StrictWhitespace bool
}

type recorderKey struct{}

// WithRecorder returns a context in which FileCheck offers each run to take,
// and passes without checking if it is taken.
func WithRecorder(ctx context.Context, take func(Run) bool) context.Context {
	return context.WithValue(ctx, recorderKey{}, take)
}

// Record reports whether a recorder has taken the run.
func Record(ctx context.Context, run Run) bool {
	take, ok := ctx.Value(recorderKey{}).(func(Run) bool)
	return ok && take(run)
}
