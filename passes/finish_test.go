package passes_test

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir"
	"github.com/spvir/spvir/validate"
)

// edited returns a compute shader of version 1.0 that writes to a BufferBlock, with what edit adds at its end.
func edited(t *testing.T, edit func(c *ir.Context, b *dialect.Builder)) *ir.Module {
	t.Helper()
	m, err := textir.Read("shader.mlir", []byte(`
!Data = !spirv.ptr<!spirv.struct<(i32 [0]), BufferBlock>, Uniform>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Float64], []> {
  spirv.GlobalVariable @data bind(0, 0) : !Data
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @data : !Data
    %1 = spirv.AccessChain %0[%zero] : !Data, i32 -> !spirv.ptr<i32, Uniform>
    spirv.Store "Uniform" %1, %zero : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}`))
	if err != nil {
		t.Fatal(err)
	}
	b := dialect.NewBuilder(m)
	b.At(m.Root.Symbols()["main"].Body().Last())
	edit(m.Context, b)
	return m
}

func TestFinishSuppliesWhatAnEditNeeds(t *testing.T) {
	for want, edit := range map[string]func(c *ir.Context, b *dialect.Builder){
		"<v1.0, [Shader, Float64], []>": func(*ir.Context, *dialect.Builder) {},
		"<v1.0, [Shader, Float64, Int64], []>": func(c *ir.Context, b *dialect.Builder) {
			b.Op(spec.OpStore, b.Variable(c.Int(64, ir.Signless)), b.Constant(c.NumberAttr(c.Int(64, ir.Signless), 7)))
		},
		"<v1.3, [Shader, Float64, GroupNonUniformArithmetic], []>": func(c *ir.Context, b *dialect.Builder) {
			b.Build(dialect.Info(spec.OpGroupNonUniformIAdd), c.I32(), nil,
				b.I32(int64(spec.ScopeSubgroup)), b.I32(int64(spec.GroupOperationReduce)), b.I32(5))
		},
		`"GLCompute" @main, @index`: func(c *ir.Context, b *dialect.Builder) {
			index := b.Global("index", c.I32(), spec.StorageClassInput)
			if err := dialect.Decorate(c, index, spec.DecorationBuiltIn, c.I32Attr(int64(spec.BuiltInLocalInvocationIndex))); err != nil {
				t.Error(err)
			}
			b.Op(spec.OpLoad, b.Use(index))
		},
		`spirv.Store "StorageBuffer"`: func(c *ir.Context, b *dialect.Builder) { // such a choice needs 1.4
			pair := b.Constant(c.DenseOf(c.Vector(c.I32(), 2), 3, 4))
			b.Op(spec.OpSelect, b.Constant(c.BoolAttr(true)), pair, pair)
		},
	} {
		m := edited(t, edit)
		if _, err := passes.Finish(m, validate.Options{Env: validate.Vulkan1_2}); err != nil {
			t.Errorf("%s: %v", want, err)
		}
		var text strings.Builder
		if err := textir.Print(&text, m); err != nil || !strings.Contains(text.String(), want) {
			t.Errorf("want %s, got %v and\n%s", want, err, &text)
		}
	}
}

func TestFinishReturnsNoInvalidBinary(t *testing.T) {
	for want, edit := range map[string]func(c *ir.Context, b *dialect.Builder){
		"shader.mlir:10:5: error: 'spirv.Store' op operand #1 is nil": func(c *ir.Context, b *dialect.Builder) {
			b.Op(spec.OpStore, b.Variable(c.I32()), nil)
		},
		"shader.mlir:10:5: error: a variable in StorageBuffer must hold a struct": func(c *ir.Context, b *dialect.Builder) {
			b.Op(spec.OpLoad, b.Use(b.Resource("stray", c.I32(), spec.StorageClassStorageBuffer, 0, 1)))
		},
	} {
		binary, err := passes.Finish(edited(t, edit), validate.Options{Env: validate.Vulkan1_2})
		if binary != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSetKeepsEveryOption(t *testing.T) {
	var got []passes.Option
	pass := &passes.Pass{Name: "free", FreeOptions: true, Run: func(job *passes.Job) error { got = job.Options; return nil }}
	m := edited(t, func(*ir.Context, *dialect.Builder) {})
	if err := passes.Run(m, pass.Set("a", "1").Set("b", "x y")); err != nil || len(got) != 2 || got[0].Value != "1" || got[1].Value != "x y" {
		t.Errorf("got %v, %v", got, err)
	}
	if err := passes.Run(m, passes.OptimizeSize().Set("speed", "11")); err == nil || !strings.Contains(err.Error(), "--Os: no such option speed") {
		t.Errorf("got %v", err)
	}
}
