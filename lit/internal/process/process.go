// Package process gives a tool that runs inside a test's shell what a process
// of its own would have: an environment and a working folder.
package process

import (
	"context"
	"os"
	"path/filepath"
)

type environmentKey struct{}

// WithEnvironment returns the context for a tool that a shell runs in process.
func WithEnvironment(ctx context.Context, getenv func(name string) string) context.Context {
	return context.WithValue(ctx, environmentKey{}, getenv)
}

// IsShared reports whether the tool shares its process with a shell.
func IsShared(ctx context.Context) bool { return ctx.Value(environmentKey{}) != nil }

// Getenv reads the shell's environment, or without a shell, the process's.
func Getenv(ctx context.Context, name string) string {
	if getenv, ok := ctx.Value(environmentKey{}).(func(string) string); ok {
		return getenv(name)
	}
	return os.Getenv(name)
}

// Resolve returns path as seen from dir.
func Resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
