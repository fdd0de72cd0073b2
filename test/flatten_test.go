package test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func convert(t fataler, m *ir.Module, to func(*ir.Builder, *ir.Context, *ir.Op)) {
	t.Helper()
	for op := range m.Root.Walk() {
		if op.Opcode() == spec.OpFunction {
			to(new(ir.Builder), m.Context, op)
		}
	}
	if err := dialect.Verify(m); err != nil {
		t.Fatalf("%v", err)
	}
}

// mustFlatten checks that no region is left, and that the binary is the same as before.
func mustFlatten(t fataler, m *ir.Module) {
	t.Helper()
	before, binary := mustPrint(t, m), mustEncode(t, m)
	convert(t, m, structure.Flatten)
	after := mustPrint(t, m)
	if strings.Contains(after, "spirv.mlir.selection") || strings.Contains(after, "spirv.mlir.loop") || !bytes.Equal(mustEncode(t, m), binary) {
		t.Fatalf("flattening changes\n%s\nto\n%s", before, after)
	}
}

// graphOf describes flat functions, whatever the order of their blocks and the plain branches that cut them.
func graphOf(m *ir.Module) string {
	var text strings.Builder
	numbers, passed := map[any]int{}, map[*ir.Value]*ir.Value{}
	var pending []*ir.Block
	number := func(v *ir.Value) int {
		for passed[v] != nil {
			v = passed[v]
		}
		if numbers[v] == 0 {
			numbers[v] = len(numbers) + 1
		}
		return numbers[v]
	}
	for op := range m.Root.Walk() {
		if op.Opcode() == spec.OpFunction {
			pending = append(pending, op.Body())
		}
	}
	for i := 0; i < len(pending); i++ {
		for _, arg := range pending[i].Args() {
			fmt.Fprintln(&text, "argument", number(arg))
		}
		for op := pending[i].First(); op != nil; op = op.Next() {
			for op.Opcode() == spec.OpBranch && op.Block().Marker() == nil && op.Edges()[0].Block().OnlyReference() != nil {
				edge := &op.Edges()[0]
				for i, v := range edge.Args() {
					passed[edge.Block().Args()[i]] = v
				}
				op = edge.Block().First()
			}
			fmt.Fprint(&text, op.Name(), op.Attrs())
			for _, v := range op.Operands() {
				fmt.Fprint(&text, " %", number(v))
			}
			for _, edge := range op.Edges() {
				if numbers[edge.Block()] == 0 {
					numbers[edge.Block()], pending = len(numbers)+1, append(pending, edge.Block())
				}
				fmt.Fprint(&text, " ^", numbers[edge.Block()])
			}
			for _, v := range op.Results() {
				fmt.Fprint(&text, " -> %", number(v))
			}
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func TestFoldingAndFlatteningUndoEachOther(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := mustRead(t, drawProgram(t))
		graph := graphOf(m)
		convert(t, m, structure.Fold)
		mustFlatten(t, m)
		if again := graphOf(m); again != graph {
			t.Fatalf("folding and flattening change\n%s\nto\n%s", graph, again)
		}
		convert(t, m, structure.Fold)
		folded := mustPrint(t, m)
		mustFlatten(t, m)
		convert(t, m, structure.Fold)
		if again := mustPrint(t, m); again != folded {
			t.Fatalf("flattening and folding change\n%s\nto\n%s", folded, again)
		}
	})
}

func TestFlatteningTakesHandWrittenRegions(t *testing.T) {
	t.Parallel()
	mustFlatten(t, mustRead(t, library(buffer+function("f", roundOfWork+`
%c = spirv.IEqual %n, %n : i32
spirv.mlir.selection {
}
spirv.Branch ^cut(%n : i32)
^cut(%joined: i32):
%last = spirv.mlir.loop control(Unroll) -> i32 {
  spirv.Branch ^header(%joined : i32)
^header(%i: i32):
  %picked = spirv.mlir.selection control(Flatten) -> i32 {
    %twice = spirv.IAdd %i, %i : i32
    spirv.BranchConditional %c, ^then, ^merge(%i : i32)
  ^then:
    spirv.Branch ^merge(%twice : i32)
  ^merge(%either: i32):
    spirv.mlir.merge %either : i32
  }
  spirv.BranchConditional %c, ^next, ^done
^next:
  spirv.Branch ^header(%picked : i32)
^done:
  spirv.mlir.merge %picked : i32
}
%used = spirv.ISub %last, %joined : i32`))))
}
