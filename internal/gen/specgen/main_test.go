package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const sharedGrammar = "../../../../shared/grammar"

func TestCommittedTablesAreFresh(t *testing.T) {
	if _, err := os.Stat(sharedGrammar); err != nil {
		t.Skipf("no grammar: %v", err)
	}
	files, err := generate(sharedGrammar)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("../../../spec", name))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("spec/%s is stale: run go generate ./spec", name)
		}
	}
}

func TestOperandNames(t *testing.T) {
	got := operandNames([]operand{
		{Kind: "IdResultType"}, {Kind: "MemoryAccess"}, {Kind: "MemoryAccess"},
		{Name: "Operand 1"}, {Name: "D~ref~"}, {Name: "Member 0 type, member 1 type, ..."},
		{Name: "Number of <<Invocation,invocations>>"}, {Name: "Fast-Math Mode"},
	})
	want := []string{
		"result_type", "memory_access", "memory_access_2",
		"operand_1", "dref", "member_type",
		"number_of_invocations", "fast_math_mode",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
