package lit

import (
	"strings"
	"testing"
)

func TestSettings(t *testing.T) {
	enterFolder(t, map[string]string{
		"it's/spv-lit.toml": `
			suffixes = [".test"]
			excludes = ["old"]
			features = ["outer"]
			substitutions = { "%data" = "%{suite}/data", "%shout" = "upper", "%{word}" = "default" }
			environment = { A = "top", B = "$$1" }`,
		"it's/lit.cfg.py":       "",
		"it's/data":             "payload",
		"it's/a.mlir":           "RUN: false",
		"it's/old/b.test":       "RUN: false",
		"it's/off/spv-lit.toml": "unsupported = true",
		"it's/off/c.test":       "RUN: false",
		"it's/in/spv-lit.toml":  "features = ['inner']\nenvironment.A = '$A:below'",
		"it's/in/d.test": `REQUIRES: outer, inner, word=given
			RUN: (%shout %data; show A B; echo %{word}) | FileCheck %s
			CHECK: PAYLOADA=top:below B=$1;
			CHECK-NEXT: given`,
		"python/lit.cfg.py":        "",
		"python/sub/lit.local.cfg": "",
		"python/sub/a.mlir":        "RUN: true",
		"bad/spv-lit.toml":         "sufixes = []",
		"bad/a.mlir":               "RUN: true",
	})
	if out := runMain(t, testConfig(t), "-v -Dword=given it's", 0, "Total Tests: 2\n  Unsupported: 1\n  Passed: 1\n"); strings.Contains(out, "warning") {
		t.Error(out)
	}
	if out := runMain(t, Config{}, "python", 0, "lit.cfg.py is Python"); strings.Count(out, "warning") != 1 {
		t.Error(out)
	}
	runMain(t, Config{}, "bad", 2, "spv-lit.toml: unknown key 'sufixes'")
}

func TestFlagsOfLit(t *testing.T) {
	enterFolder(t, map[string]string{
		"a.mlir": "RUN: echo shown", "b.mlir": "RUN: false", "c.mlir": "RUN: false",
		"d.mlir": "RUN: test -e %t || { echo > %t; false; }\nALLOW_RETRIES: 1",
	})
	var none Config
	runMain(t, none, "-a --filter-out [bc].mlir --time-tests .", 0, "\n  shown\n", "FLAKYPASS: d.mlir (2 of 2)", "Slowest Tests:", "s: a.mlir\n")
	runMain(t, none, "--threads 1 --max-failures 1 --show-skipped .", 1, "Skipped Tests (2):\n  c.mlir\n  d.mlir\n", "Failed: 1\n")
	runMain(t, none, "--xfail b.mlir;c.mlir --xfail-not c.mlir .", 1, "XFAIL: b.mlir", "\nFAIL: c.mlir")
	runMain(t, none, "-vv --ignore-fail --max-tests 2 .", 0, "FAIL: b.mlir (2 of 2)\n# RUN")
	runMain(t, none, "--no-execute .", 0, "Passed: 4")
	runMain(t, none, "--filter zzz --allow-empty-runs .", 0, "Total Tests: 0")
	t.Setenv("LIT_OPTS", "--filter 'a.mlir'")
	runMain(t, none, ".", 0, "Total Tests: 1")
}
