package passes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir"
)

const selecting = `spirv.module Logical GLSL450 {
  spirv.func @f(%c: i1, %x: i32) -> i32 "None" {
    %0 = spirv.SNegate %x : i32
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^merge
    ^then:
      spirv.ReturnValue %x : i32
    ^merge:
      spirv.mlir.merge
    }
    spirv.ReturnValue %0 : i32
  }
}`

func readSelecting() *ir.Module { return must(textir.Read("f.mlir", []byte(selecting))) }

func find(root *ir.Op, code spec.Opcode) *ir.Op {
	for op := range root.Walk() {
		if op.Opcode() == code {
			return op
		}
	}
	return nil
}

func TestWhatCannotRunIsAnError(t *testing.T) {
	endless := &passes.Pass{Name: "endless"}
	endless.Steps = []passes.Step{{Pass: endless}}
	for want, pass := range map[string]*passes.Pass{
		"pass 2 of 2 is nil":      passes.Lookup("no-such-pass"),
		`"idle" needs either Run`: {Name: "idle"},
		"is one of its own steps": endless,
	} {
		if err := passes.Run(readSelecting(), passes.Lookup("cse"), pass); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestErasingAUsedOpNamesThePass(t *testing.T) {
	err := passes.Run(readSelecting(), &passes.Pass{Name: "careless", Run: func(job *passes.Job) error {
		find(job.Op, spec.OpSNegate).Erase()
		return nil
	}})
	const want = "f.mlir:11:5: error: 'spirv.ReturnValue' op operand #0 is the result of a 'spirv.SNegate' op that was erased or never inserted (after --careless)"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestPipelineIsVerifiedAsAWhole(t *testing.T) {
	var taken, next *ir.Op
	var options []string
	take := &passes.Pass{Name: "take", Options: []string{"level"}, Run: func(job *passes.Job) error {
		taken = find(job.Op, spec.OpSNegate)
		next, options = taken.Next(), append(options, job.Option("level", "none"))
		taken.Detach()
		return nil
	}}
	restore := &passes.Pass{Name: "restore", Run: func(job *passes.Job) error {
		options = append(options, job.Option("level", "none"))
		next.Block().Insert(taken, next)
		return nil
	}}
	both := &passes.Pass{Name: "both", Options: []string{"level"}, Steps: []passes.Step{{Pass: take}, {Pass: restore}}}
	steps := []passes.Step{must(both.With("level=3"))}
	if err := (passes.Manager{}).Run(readSelecting(), steps); err != nil || !slices.Equal(options, []string{"3", "none"}) {
		t.Errorf("got %v, and the options %q", err, options)
	}
	var verifying passes.Manager
	private.Of(&verifying).VerifyInner = true
	if err := verifying.Run(readSelecting(), steps); err == nil || !strings.Contains(err.Error(), "(after --take)") {
		t.Errorf("verifying each step gave %v", err)
	}
}

func TestFlatPassesShareOneFlattening(t *testing.T) {
	var seen []string
	look := func(flat bool) *passes.Pass {
		return &passes.Pass{Name: "look", Flat: flat, Run: func(job *passes.Job) error {
			marker := find(job.Op, spec.OpSelectionMerge)
			switch {
			case marker == nil:
				seen = append(seen, "regions")
			case marker.Loc() == nil:
				seen = append(seen, "flattened")
				marker.SetLoc(job.Module.Context.Location(ir.LocationName, "seen"))
			default:
				seen = append(seen, "still flat")
			}
			return nil
		}}
	}
	m := readSelecting()
	pipeline := &passes.Pass{Name: "pipeline", Flat: true, Steps: []passes.Step{{Pass: look(false)}, {Pass: look(false)}}}
	if err := passes.Run(m, look(false), look(true), look(true), pipeline, look(false), look(true)); err != nil {
		t.Fatal(err)
	}
	if want := []string{"regions", "flattened", "still flat", "still flat", "still flat", "regions"}; !slices.Equal(seen[:6], want) || seen[6] == "regions" {
		t.Errorf("the passes saw %q", seen)
	}
	if got, want := printed(t, m), printed(t, readSelecting()); !strings.Contains(got, "spirv.mlir.selection") {
		t.Errorf("got\n%s\nfrom\n%s", got, want)
	}
	var keeping passes.Manager
	private.Of(&keeping).KeepFlat = true
	if err := keeping.Run(m, []passes.Step{{Pass: look(true)}}); err != nil || find(m.Root, dialect.OpSelection) != nil {
		t.Errorf("KeepFlat gave %v and\n%s", err, printed(t, m))
	}
}
