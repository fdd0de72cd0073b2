package tool

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (w workspace) link(target, name string) {
	if err := os.Symlink(target, filepath.Join(w.dir, name)); err != nil {
		w.Skip(err)
	}
}

func TestRunsThatWouldFakeAResult(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"two.mlir": moduleNamed("a") + "// -----\n" + moduleNamed("b"), "empty.spv": "", "BLANK.SPV": "\n", "damaged.spv": "\x04\x02\x23\x07\x00\x00\x01\x00",
		"a.mlirbc": "ML\xefR\x0d", "lfs.spv": "version https://git-lfs.github.com/spec/v1\n", "completion": moduleNamed("file")})
	for line, message := range map[string]string{
		"spv-opt two.mlir --output=":                                   "name after -o is empty",
		"spv-translate --serialize two.mlir --output=":                 "name after -o is empty",
		"spv-opt two.mlir --out-dir=":                                  "name after --out-dir is empty",
		"spv-opt - --out-dir out":                                      "standard input has no name",
		"spv-opt empty.spv":                                            "empty",
		"spv-opt BLANK.SPV":                                            "not a SPIR-V binary",
		"spv-opt damaged.spv":                                          "magic number",
		"spv-opt a.mlirbc":                                             "a.mlirbc: error: this is MLIR bytecode",
		"spv-translate --deserialize lfs.spv":                          "Git LFS pointer",
		"spv-opt --split-input-file two.mlir -o out.spv":               "only one module",
		"spv-opt --split-input-file two.mlir -o out.h":                 "only one module",
		"spv-opt --split-input-file two.mlir -o out.hpp":               "only one module",
		"spv-translate --serialize --split-input-file two.mlir -o out": "only one module",
		"spv-opt -v two.mlir":                                          "unknown flag",
	} {
		w.run(line, "", 1, message)
	}
	w.equal(w.read("out")+w.read("out.spv")+w.read("out.h"), "")
	w.equal(w.run("spv-opt completion --no-implicit-module", "", 0, ""), moduleNamed("file")+"\n")
}

func TestFoldersKeepEachFormat(t *testing.T) {
	w := newWorkspace(t, map[string]string{"in/a.mlir": moduleNamed("a"), "far/c.mlir": moduleNamed("c")})
	w.run("spv-opt -o in/B.SPV", moduleNamed("b"), 0, "")
	w.link("../far", "in/linked")
	w.link("../in", "far/back")
	for range 2 { // the second run must not take the first one's results
		w.run("spv-opt --cse --no-implicit-module in --out-dir in/out", "", 0, "3 written, 0 failed")
	}
	w.equal(w.read("in/out/a.mlir")+w.read("in/out/linked/c.mlir"), moduleNamed("a")+"\n"+moduleNamed("c")+"\n")
	w.run("spv-translate --deserialize in/out --out-dir text", "", 0, "1 translated")
	w.equal(w.read("text/B.mlir"), moduleNamed("b"))
}

func TestFoldersReportInOrder(t *testing.T) {
	files, want := map[string]string{}, ""
	for i := range 40 {
		name := filepath.Join("in", fmt.Sprintf("%02d.mlir", i))
		files[name] = strings.Repeat("module {}\n", 1000*(1-i%2)) + "?" // every other file is slow
		want += name
	}
	var messages strings.Builder
	status := Opt()(t.Context(), newWorkspace(t, files).dir, []string{"in", "--out-dir", "out"}, nil, nil, &messages)
	got := ""
	for line := range strings.Lines(messages.String()) {
		if name, _, isError := strings.Cut(line, ":"); isError {
			got += name
		}
	}
	if status != 1 || got != want || !strings.HasSuffix(messages.String(), "0 written, 40 failed\n") {
		t.Errorf("status %d and\n%s", status, &messages)
	}
}
