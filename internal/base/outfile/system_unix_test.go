//go:build unix

package outfile

import (
	"fmt"
	"os"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func write(path, content string) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	fmt.Fprint(file, content)
	return file.Commit()
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestLinksAreFollowedToNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("a/b", 0o777), os.Symlink("a/b", "folder"), os.Symlink("../new", "a/b/second"), os.Symlink("folder/second", "first"))
	must(t, write("first", "through"))
	expectContent(t, "a/new", "through")

	must(t, os.Symlink("loop", "loop"))
	if err := write("loop", "lost"); err == nil {
		t.Error("a cycle of links was written")
	}
}

func TestADescriptorIsWrittenAtItsOffset(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err, os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), "link"))
	defer log.Close()
	fmt.Fprint(log, "one ")
	must(t, write("link", "two "))
	fmt.Fprint(log, "three")
	expectContent(t, "log", "one two three")
}

func TestAReadOnlyFileStays(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("locked", []byte("old"), 0o444))
	if err := write("locked", "new"); err == nil {
		t.Error("no error")
	}
	expectContent(t, "locked", "old")
}

func TestTheOwnerStays(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("theirs", []byte("old"), 0o644))
	if err := os.Chown("theirs", 1234, 5678); err != nil {
		t.Skip(err)
	}
	must(t, write("theirs", "new"))
	expectContent(t, "theirs", "new")
	info, _ := os.Stat("theirs")
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the file belongs to %d:%d", owner.Uid, owner.Gid)
	}
}
