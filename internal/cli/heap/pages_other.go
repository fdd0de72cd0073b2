//go:build !linux

package heap

func askForLargePages(bytes int) {}
