// Package littest gives tests the project's lit files as inputs.
package littest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Chunks returns the chunks of the lit files that match a pattern, without their comments.
func Chunks(t testing.TB, pattern string) (chunks []string) {
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no files: %v", err)
	}
	comment := regexp.MustCompile(`(?m)^\s*//.*\n`)
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for chunk := range strings.SplitSeq(string(content), "// -----") {
			chunks = append(chunks, comment.ReplaceAllString(chunk, ""))
		}
	}
	return chunks
}
