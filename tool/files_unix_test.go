//go:build linux || darwin

package tool

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestNamedStreamsAreTheCommands(t *testing.T) {
	w := newWorkspace(t, nil)
	w.link("/dev/stdout", "link")
	for _, output := range []string{"/dev/stdout", "/dev/fd/1", "link"} {
		w.equal(w.run("spv-translate --roundtrip /dev/stdin -o "+output, moduleNamed("f"), 0, ""), moduleNamed("f"))
	}
	w.equal(w.run("spv-opt -o /dev/stderr", moduleNamed("aside"), 0, "@aside"), "")
}

func TestAPipeInAFolderBlocksNothing(t *testing.T) {
	w := newWorkspace(t, map[string]string{"in/a.mlir": moduleNamed("a"), "in/b.mlir": moduleNamed("b"), "out/other": ""})
	for _, name := range []string{"in/pipe.mlir", "out/b.spv"} {
		if err := syscall.Mkfifo(filepath.Join(w.dir, name), 0o666); err != nil {
			t.Skip(err)
		}
	}
	w.run("spv-translate --serialize in --out-dir out", "", 1,
		"in/b.mlir: error: out/b.spv: not a regular file\nin/pipe.mlir: error: not a regular file\n1 translated, 2 failed")
}
