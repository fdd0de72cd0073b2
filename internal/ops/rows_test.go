package ops

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
)

func TestEveryRowIsFoundByItsName(t *testing.T) {
	for row := range opdef.Rows() {
		if found := opdef.Lookup(row.Name); found != row {
			t.Errorf("%s finds another row", row.Name)
		}
		if row.Syntax == opdef.SyntaxFormat && len(row.Elements()) == 0 {
			t.Errorf("%s has no format", row.Name)
		}
	}
}

// A misspelled case, or a family that makeRow does not ask, would leave its op to the grammar.
func TestEveryCaseOfAFamilyIsARow(t *testing.T) {
	var names []string
	for _, row := range opdef.HandWritten() {
		names = append(names, "."+row.Name)
	}
	paths, _ := filepath.Glob("*/*.go")
	var cases []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && strings.HasSuffix(function.Name.Name, "Row") {
				cases = append(cases, stringCases(function)...)
			}
		}
	}
	if !slices.Contains(cases, "FAdd") {
		t.Fatalf("the families were not found: %q", cases)
	}
	for _, short := range cases {
		if !slices.ContainsFunc(names, func(name string) bool {
			return strings.HasSuffix(name, "."+short) || name == ".spirv.Image"+short
		}) {
			t.Errorf("no row is named %s", short)
		}
	}
}

func stringCases(function *ast.FuncDecl) (cases []string) {
	for node := range ast.Preorder(function) {
		if clause, ok := node.(*ast.CaseClause); ok {
			for _, value := range clause.List {
				if text, ok := value.(*ast.BasicLit); ok && text.Kind == token.STRING {
					cases = append(cases, strings.Trim(text.Value, `"`))
				}
			}
		}
	}
	return cases
}

func TestWhichInstructionsAreBare(t *testing.T) {
	for name, want := range map[string][]int{
		"spirv.FAdd": {2}, "spirv.Load": {1}, "spirv.Store": {2}, "spirv.GL.Fma": {3}, "spirv.Return": {0},
		"spirv.AccessChain": {1, 2, 3, 4, 5}, "spirv.EXT.EmitMeshTasks": {3, 4}, "spirv.ImageSampleImplicitLod": {2},
		"spirv.ImageSampleExplicitLod": nil, "spirv.CompositeExtract": nil, "spirv.FunctionCall": nil, "spirv.Variable": nil,
		"spirv.GenericCastToPtrExplicit": nil, "spirv.Branch": nil, "spirv.OpLoad": nil, "spirv.mlir.merge": nil,
	} {
		var got []int
		for operands := range 6 {
			if opdef.Lookup(name).Shape().IsBare(operands) {
				got = append(got, operands)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s is bare with %v operands, want %v", name, got, want)
		}
	}
}
