//go:build !linux

package heap

func askForLargePages(bytes, ready int) {}
