//go:build !linux

package outfile

func swapIn(_, _ string) bool { return false }
