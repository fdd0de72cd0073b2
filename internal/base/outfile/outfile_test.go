package outfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyACommitReplacesTheFile(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "target"), filepath.Join(folder, "link")
	if err := os.WriteFile(target, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	expect := func(when, want string) {
		t.Helper()
		if got, _ := os.ReadFile(target); string(got) != want {
			t.Errorf("%s the file holds %q, want %q", when, got, want)
		}
	}
	start := func(content string) *File {
		file, err := Create(link)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	start("dropped").Abandon()
	expect("after Abandon", "old")
	file := start("new")
	expect("before Commit", "old")
	if !file.Replaces(target) || file.Replaces(folder) {
		t.Error("Replaces does not tell the target from another file")
	}
	if err := file.Commit(); err != nil {
		t.Fatal(err)
	}
	expect("after Commit", "new")

	entries, _ := os.ReadDir(folder)
	if info, _ := os.Stat(target); len(entries) != 2 || entries[0].Type() != os.ModeSymlink || info.Mode().Perm() != 0o600 {
		t.Errorf("the folder holds %v, and the file has mode %v", entries, info.Mode())
	}
}
