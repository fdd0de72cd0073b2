package dialect_test

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

func newLibrary() (*ir.Module, *dialect.Builder) {
	m := dialect.NewModule(spec.AddressingModelLogical, spec.MemoryModelGLSL450,
		ir.VCE{Version: spec.V1_3, Capabilities: []spec.Capability{spec.CapabilityShader, spec.CapabilityLinkage}})
	return m, dialect.NewBuilder(m)
}

func requireValid(t *testing.T, m *ir.Module) {
	t.Helper()
	binary, err := spvbin.EncodeOptions{Strict: true}.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := exec.LookPath("spirv-val"); err != nil {
		t.Skip("spirv-val is not installed")
	}
	validate := exec.Command("spirv-val")
	validate.Stdin = bytes.NewReader(binary)
	if complaint, err := validate.CombinedOutput(); err != nil {
		t.Errorf("spirv-val: %s", complaint)
	}
}

func TestTheBuilderExampleIsValid(t *testing.T) {
	source, err := os.ReadFile("example_test.go")
	if err != nil {
		t.Fatal(err)
	}
	output := string(source[bytes.Index(source, []byte("\t// spirv.module")):])
	output, _, _ = strings.Cut(output, "\n}")
	m, err := textir.Read("output", []byte(strings.ReplaceAll(output, "\t// ", "")))
	if err != nil {
		t.Fatal(err)
	}
	requireValid(t, m)
}

func TestBuilderInfersTypes(t *testing.T) {
	m, b := newLibrary()
	c := m.Context
	f32 := c.Float(32)
	vec3 := c.Vector(f32, 3)
	expect := func(v *ir.Value, want string) *ir.Value {
		t.Helper()
		if got := v.Type().String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		return v
	}
	length := b.Func("length", []*ir.Type{vec3}, []*ir.Type{f32}, func(args []*ir.Value) {
		square := expect(b.Op(spec.OpDot, args[0], args[0]), "f32")
		b.If(expect(b.Op(spec.OpFOrdEqual, square, b.F32(0)), "i1"), func() { b.Op(spec.OpReturnValue, square) }, nil)
		b.Op(spec.OpReturnValue, expect(b.Build(dialect.Lookup("spirv.GL.Sqrt"), nil, nil, square), "f32"))
	})
	global := b.Global("direction", vec3, spec.StorageClassPrivate)
	b.Func("use", nil, nil, func([]*ir.Value) {
		local := b.Variable(f32)
		v := expect(b.Op(spec.OpLoad, b.Use(global)), "vector<3xf32>")
		expect(b.Op(spec.OpFOrdLessThan, v, v), "vector<3xi1>")
		expect(b.Op(spec.OpAccessChain, b.Use(global), b.I32(1)), "!spirv.ptr<f32, Private>")
		expect(b.Op(spec.OpVectorTimesScalar, v, b.F32(2)), "vector<3xf32>")
		b.Op(spec.OpStore, local, expect(b.Call(length, v), "f32"))
	})
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	requireValid(t, m)
}

func TestBuilderKeepsItsFirstMistake(t *testing.T) {
	for want, build := range map[string]func(b *dialect.Builder){
		"operand #0 must be a pointer": func(b *dialect.Builder) { b.Op(spec.OpFNegate, b.Op(spec.OpLoad, b.I32(1))) },
		"expected 2 operands":          func(b *dialect.Builder) { b.Op(spec.OpIAdd, b.I32(1)) },
		"give it to Build":             func(b *dialect.Builder) { b.Op(spec.OpConvertSToF, b.I32(1)) },
		"operand #0 is nil":            func(b *dialect.Builder) { b.Op(spec.OpFNegate, nil) },
		"no such op":                   func(b *dialect.Builder) { b.Op(spec.OpPhi) },
		"operand #1 must be":           func(b *dialect.Builder) { b.Op(spec.OpIAdd, b.I32(1), b.F32(2)) },
	} {
		_, b := newLibrary()
		b.Func("f", nil, nil, func([]*ir.Value) { build(b) })
		if err := b.Finish(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOperandsInTheSpecificationsOrder(t *testing.T) {
	m, b := newLibrary()
	c := m.Context
	b.Func("f", []*ir.Type{c.I32()}, nil, func(args []*ir.Value) {
		cell := b.Use(b.Global("cell", c.I32(), spec.StorageClassWorkgroup))
		workgroup, relaxed := b.I32(int64(spec.ScopeWorkgroup)), b.I32(0)
		b.Op(spec.OpAtomicCompareExchange, cell, workgroup, b.I32(int64(spec.MemorySemanticsAcquire)), relaxed, b.I32(7), args[0])
		b.Op(spec.OpAtomicIIncrement, cell, args[0], relaxed)
		b.Op(spec.OpControlBarrier, workgroup, b.I32(int64(spec.ScopeDevice)), relaxed)
		b.Op(spec.OpLoad, cell, b.I32(int64(spec.MemoryAccessAligned)), b.I32(16))
		b.Op(spec.OpCompositeExtract, b.Constant(c.DenseOf(c.Vector(c.I32(), 3), 4, 5, 6)), b.I32(2))
		// The generic form's operands do too, with the attributes set afterwards.
		op := b.Op(spec.OpAtomicXor, cell, args[0]).Op()
		op.SetAttr(c, "memory_scope", c.EnumAttr(spec.KindScope, uint32(spec.ScopeSubgroup)))
		op.SetAttr(c, "semantics", c.EnumAttr(spec.KindMemorySemantics, 0))
	})
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := textir.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"{\n  spirv.GlobalVariable @cell",
		"spirv.AtomicCompareExchange <Workgroup> <Acquire> <None> %cell_addr, %cst7_i32, %arg0",
		"spirv.OpAtomicIIncrement %cell_addr, %arg0, %cst0_i32",
		"spirv.ControlBarrier <Workgroup>, <Device>, <None>",
		`%cell_addr ["Aligned", 16] : i32`,
		"[2 : i32] : vector<3xi32>",
		"spirv.AtomicXor <Subgroup> <None>",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}

func TestBuilderInfersWhatRowsLeaveOpen(t *testing.T) {
	m, b := newLibrary()
	c := m.Context
	f32 := c.Float(32)
	vec2, vec3 := c.Vector(f32, 2), c.Vector(f32, 3)
	image := c.Type(ir.TypeSpec{Kind: ir.TypeImage, Elem: f32, Image: ir.Image{Dim: spec.Dim2D, Sampled: 1}})
	inputs := []*ir.Type{vec2, vec3, c.Int(64, ir.Signless), c.Bool(), c.Type(ir.TypeSpec{Kind: ir.TypeSampledImage, Elem: image})}
	b.Func("f", inputs, nil, func(args []*ir.Value) {
		uv, position, wide, truth, texture := args[0], args[1], args[2], args[3], args[4]
		subgroup, reduce := b.I32(int64(spec.ScopeSubgroup)), b.I32(int64(spec.GroupOperationReduce))
		ballot, matrix := b.Op(spec.OpGroupNonUniformBallot, subgroup, truth), b.Op(spec.OpOuterProduct, position, uv)
		for v, want := range map[*ir.Value]string{
			ballot: "vector<4xi32>",
			matrix: "!spirv.matrix<2 x vector<3xf32>>",
			b.Op(spec.OpGroupNonUniformIAdd, subgroup, reduce, wide):             "i64",
			b.Op(spec.OpGroupNonUniformFMax, subgroup, reduce, uv):               "vector<2xf32>",
			b.Op(spec.OpGroupNonUniformLogicalOr, subgroup, reduce, truth):       "i1",
			b.Op(spec.OpGroupNonUniformRotateKHR, subgroup, position, b.I32(1)):  "vector<3xf32>",
			b.Op(spec.OpGroupNonUniformElect, subgroup):                          "i1",
			b.Op(spec.OpGroupNonUniformAllEqual, subgroup, position):             "i1",
			b.Op(spec.OpGroupNonUniformInverseBallot, subgroup, ballot):          "i1",
			b.Op(spec.OpGroupNonUniformBallotBitCount, subgroup, reduce, ballot): "i32",
			b.Op(spec.OpSubgroupBallotKHR, truth):                                "vector<4xi32>",
			b.Op(spec.OpMatrixTimesVector, matrix, uv):                           "vector<3xf32>",
			b.Op(spec.OpVectorTimesMatrix, position, matrix):                     "vector<2xf32>",
			b.Op(spec.OpTranspose, matrix):                                       "!spirv.matrix<3 x vector<2xf32>>",
			b.Op(spec.OpVectorShuffle, position, uv, b.I32(4), b.I32(0)):         "vector<2xf32>",
			b.Op(spec.OpImageSampleImplicitLod, texture, uv):                     "vector<4xf32>",
			b.Op(spec.OpImageSampleDrefImplicitLod, texture, uv, b.F32(0.5)):     "f32",
			b.Op(spec.OpImageQueryLod, texture, uv):                              "vector<2xf32>",
		} {
			if got := v.Type().String(); got != want {
				t.Errorf("%s: got %s, want %s", v.Op().Name(), got, want)
			}
		}
	})
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
}

func TestBuilderTakesAnyOperandsWithoutPanic(t *testing.T) {
	for code := range spec.Opcode(1 << 13) {
		if dialect.Info(code) == nil {
			continue
		}
		m, b := newLibrary()
		c := m.Context
		b.Func("f", []*ir.Type{c.Vector(c.Float(32), 2), c.Pointer(c.I32(), spec.StorageClassFunction)}, nil, func(args []*ir.Value) {
			for _, v := range append([]*ir.Value{b.I32(3)}, args...) {
				for count := range 5 {
					b.Op(code, slices.Repeat([]*ir.Value{v}, count)...)
				}
			}
		})
		if dialect.Verify(m) == nil && b.Finish() != nil {
			t.Errorf("%v: the module does not show the mistake: %v", code, b.Finish())
		}
	}
}

func TestAGlobalGivesWayToASymbolOfItsName(t *testing.T) {
	m, first := newLibrary()
	global := func(b *dialect.Builder, name, want string) *ir.Op {
		t.Helper()
		op := b.Global(name, m.Context.I32(), spec.StorageClassPrivate)
		if op.SymbolName() != want {
			t.Errorf("got @%s, want @%s", op.SymbolName(), want)
		}
		return op
	}
	global(first, "log", "log")
	b := dialect.NewBuilder(m)
	global(b, "log", "log_1")
	b.Func("f", nil, nil, func([]*ir.Value) { b.Use(global(b, "f", "f_1")) })
	global(b, "log", "log_2").Erase()
	global(b, "log", "log_2")
	if err := b.Finish(); err != nil {
		t.Error(err)
	}
}
