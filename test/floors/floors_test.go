// Package floors holds the rules of docs/architecture.md on where a package may stand.
package floors

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module       = "github.com/spvir/spvir/"
	maximumFiles = 25 // hand-written, not counting tests
)

// floors lists the house from the top. Each string is a wing: the folders in it, with all below
// them, of which the longest decides. A package imports from its own wing and from lower floors.
var floors = []struct {
	name  string
	wings []string
}{
	{"Programs", []string{"cmd", "examples", "test internal/testkit", "internal/gen"}},
	{"Commands", []string{"tool internal/cli"}},
	{"Transform", []string{"passes"}},
	{"Translate", []string{"textir", "spvbin"}},
	{"Face", []string{"dialect"}},
	{"Analyses", []string{"internal/analysis"}},
	{"Ops", []string{"internal/opdef internal/ops internal/verify"}},
	{"Forms", []string{"ir", "internal/stream internal/assembly internal/validator spvasm validate reflection", "lit"}},
	{"Ground", []string{"diag", "spec lexer internal/spelling",
		"internal/cli/command internal/cli/llvmflag internal/cli/progress internal/cli/version"}},
	{"Base", []string{"internal/base"}},
}

// testHelpers are imported by tests alone, and stand beside what they test.
var testHelpers = []string{"internal/validator/ruletest"}

type place struct {
	floor  int
	wing   string
	folder string // the one in the table
}

func placeOf(folder string) (found place) {
	if slices.Contains(testHelpers, folder) {
		return placeOf("test")
	}
	for i, floor := range floors {
		for _, wing := range floor.wings {
			for prefix := range strings.FieldsSeq(wing) {
				if strings.HasPrefix(folder+"/", prefix+"/") && len(prefix) > len(found.folder) {
					found = place{i, wing, prefix}
				}
			}
		}
	}
	return found
}

func mayImport(from, to string) bool {
	a, b := placeOf(from), placeOf(to)
	return a.wing == b.wing || a.floor < b.floor
}

// sources returns the heads of the project's Go files by their path, whatever system they are built for.
func sources(t *testing.T) map[string]*ast.File {
	root, files := os.DirFS("../.."), map[string]*ast.File{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go":
			return nil
		}
		files[name], err = parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly|parser.ParseComments)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func TestImportsPointDown(t *testing.T) {
	inhabited := map[string]bool{}
	for name, file := range sources(t) {
		from := placeOf(path.Dir(name))
		if inhabited[from.folder] = true; from.folder == "" {
			t.Errorf("%s is on no floor", name)
		}
		if from.folder == "" || isTest(name) {
			continue
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if to, isOurs := strings.CutPrefix(imported, module); isOurs && !mayImport(path.Dir(name), to) {
				t.Errorf("%s (%s) imports %s (%s)", name, floors[from.floor].name, to, floors[placeOf(to).floor].name)
			}
		}
	}
	for _, floor := range floors {
		for folder := range strings.FieldsSeq(strings.Join(floor.wings, " ")) {
			if !inhabited[folder] {
				t.Errorf("the floor %s lists %s, where there is no package", floor.name, folder)
			}
		}
	}
}

func TestTheTableForbidsWhatTheManualDoes(t *testing.T) {
	for from, to := range map[string]string{
		"textir/internal/read":          "spvbin",
		"spvbin/internal/encode":        "textir",
		"internal/analysis/cfg":         "dialect",
		"internal/validator/rules/flow": "ir",
		"lit/filecheck":                 "ir",
		"internal/cli/command":          "internal/cli/convert",
		"internal/base/graph":           "spec",
	} {
		if mayImport(from, to) {
			t.Errorf("%s may import %s", from, to)
		}
	}
}

func TestNoPackageIsADrawer(t *testing.T) {
	counts := map[string]int{}
	for name, file := range sources(t) {
		if !isTest(name) && !ast.IsGenerated(file) {
			counts[path.Dir(name)]++
		}
	}
	for folder, count := range counts {
		if count > maximumFiles {
			t.Errorf("%s has %d hand-written files, and may have %d: find the package in it", folder, count, maximumFiles)
		}
	}
}
