package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/opdef"
)

func TestCommittedPageIsFresh(t *testing.T) {
	committed, err := os.ReadFile("../../../docs/ops.md")
	if err != nil {
		t.Fatal(err)
	}
	if string(committed) != page() {
		t.Error("docs/ops.md is stale: run go generate ./internal/gen/opsdoc")
	}
}

func TestCustomSyntaxIsGivenForExactlyTheCustomRows(t *testing.T) {
	for row := range opdef.Rows() {
		if _, given := customSyntax[row.Name]; given != (row.Syntax == opdef.SyntaxCustom) {
			t.Errorf("%s: in customSyntax is %v, but its syntax is %d", row.Name, given, row.Syntax)
		}
	}
}

func TestPageHasSyntaxAndNeeds(t *testing.T) {
	text := page()
	for _, line := range []string{
		"| `spirv.GroupNonUniformElect <execution_scope> {attrs} : type(result)` | v1.3; GroupNonUniform |",
		"| `spirv.KHR.SubgroupBallot %predicate {attrs} : type(result)` | SubgroupBallotKHR; SPV_KHR_shader_ballot |",
		"| `spirv.LessOrGreater %operand1, %operand2 : type(operand1) {attrs}` | v1.0 to v1.5; Kernel |",
		"| `spirv.Source <source_language>, version, %file?, \"source\"? : types` |  |",
	} {
		if !strings.Contains(text, line+"\n") {
			t.Errorf("no line %s", line)
		}
	}
}
