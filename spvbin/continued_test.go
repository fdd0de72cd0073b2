package spvbin_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A longComposite is an instruction that may be continued. Its element i holds the number i+1.
type longComposite struct {
	parent, continuation spec.Opcode
	header               int // how many operands come before the elements
	// build adds it to a module, sparing the test megabytes of text.
	build func(b *ir.Builder, ctx *ir.Context, numbers []*ir.Attr)
}

func arrayOfNumbers(ctx *ir.Context, count int) *ir.Type {
	return ctx.Array(ctx.I32(), int64(count), 0)
}

func addSymbol(b *ir.Builder, ctx *ir.Context, code spec.Opcode, name string, t *ir.Type, more ir.NamedAttr) {
	entries := []ir.NamedAttr{{Name: "sym_name", Value: ctx.StringAttr(name)}, more}
	if t != nil {
		entries = append(entries, ir.NamedAttr{Name: "type", Value: ctx.TypeAttr(t)})
	}
	b.Simple(dialect.Info(code), nil, ctx.DictAttr(entries...))
}

func buildLongStruct(b *ir.Builder, ctx *ir.Context, numbers []*ir.Attr) {
	members := make([]ir.Member, len(numbers))
	for i := range members {
		members[i].Type = arrayOfNumbers(ctx, i+1)
	}
	t := ctx.Pointer(ctx.Type(ir.TypeSpec{Kind: ir.TypeStruct, Members: members}), spec.StorageClassPrivate)
	addSymbol(b, ctx, dialect.OpGlobalVariable, "all", t, ir.NamedAttr{})
}

func buildLongConstant(b *ir.Builder, ctx *ir.Context, numbers []*ir.Attr) {
	addSymbol(b, ctx, dialect.OpGlobalConstant, "all", arrayOfNumbers(ctx, len(numbers)),
		ir.NamedAttr{Name: "value", Value: ctx.ArrayAttr(numbers...)})
}

func buildLongSpecConstant(b *ir.Builder, ctx *ir.Context, numbers []*ir.Attr) {
	symbols := make([]*ir.Attr, len(numbers))
	for i, number := range numbers {
		symbols[i] = ctx.SymbolAttr(fmt.Sprint("spirv_spec_const_", i))
		addSymbol(b, ctx, spec.OpSpecConstant, symbols[i].Text(), nil, ir.NamedAttr{Name: "default_value", Value: number})
	}
	addSymbol(b, ctx, spec.OpSpecConstantComposite, "all", arrayOfNumbers(ctx, len(numbers)),
		ir.NamedAttr{Name: "constituents", Value: ctx.ArrayAttr(symbols...)})
}

func buildLongConstruct(b *ir.Builder, ctx *ir.Context, numbers []*ir.Attr) {
	b.At(b.Block.First().Body().First())
	values := make([]*ir.Value, len(numbers))
	for i, number := range numbers {
		values[i] = b.Simple(dialect.Info(spec.OpConstant), ctx.I32(), ctx.With(nil, "value", number)).Result()
	}
	b.Simple(dialect.Info(spec.OpCompositeConstruct), arrayOfNumbers(ctx, len(numbers)), nil, values...)
}

func (c longComposite) module(t *testing.T, count int) *ir.Module {
	m := readLibrary(t, `spirv.func @f() "None" { spirv.Return }`)
	numbers := make([]*ir.Attr, count)
	for i := range numbers {
		numbers[i] = m.Context.I32Attr(int64(i + 1))
	}
	c.build(&ir.Builder{Block: m.Root.Body()}, m.Context, numbers)
	return m
}

var longComposites = []longComposite{
	{spec.OpTypeStruct, spec.OpTypeStructContinuedINTEL, 1, buildLongStruct},
	{spec.OpConstantComposite, spec.OpConstantCompositeContinuedINTEL, 2, buildLongConstant},
	{spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeContinuedINTEL, 2, buildLongSpecConstant},
	{spec.OpCompositeConstruct, spec.OpCompositeConstructContinuedINTEL, 2, buildLongConstruct},
}

func TestLongCompositesAreSplitAndJoined(t *testing.T) {
	const mostOperands = 65534
	for _, c := range longComposites {
		fits := mostOperands - c.header
		for continuations, count := range []int{fits, fits + 1, fits + mostOperands + 1} {
			t.Run(fmt.Sprint(c.parent, "/", count), func(t *testing.T) {
				t.Parallel()
				data := mustEncode(t, c.module(t, count))
				c.check(t, data, count, continuations)
				c.check(t, encodeAgain(t, data), count, continuations)
			})
		}
	}
}

func (c longComposite) check(t *testing.T, data []byte, count, continuations int) {
	t.Helper()
	numbers := map[uint32]uint32{}
	for _, constant := range encodedOperands(data, spec.OpConstant, spec.OpSpecConstant) {
		numbers[constant[1]] = constant[2]
	}
	for _, array := range encodedOperands(data, spec.OpTypeArray) {
		numbers[array[0]] = numbers[array[2]]
	}
	pieces := encodedOperands(data, c.parent, c.continuation)
	elements := slices.Concat(pieces...)[c.header:]
	if len(pieces) != 1+continuations || len(elements) != count {
		t.Fatalf("%d instructions hold %d elements", len(pieces), len(elements))
	}
	for i, id := range elements {
		if numbers[id] != uint32(i+1) {
			t.Fatalf("element %d holds %d", i, numbers[id])
		}
	}

	want := []string{"Shader", "Linkage"}
	if continuations > 0 {
		want = append(want, spec.CapabilityLongCompositesINTEL.String(), "SPV_INTEL_long_composites")
	}
	var required []string
	for _, capability := range encodedOperands(data, spec.OpCapability) {
		required = append(required, spec.Capability(capability[0]).String())
	}
	for _, extension := range encodedOperands(data, spec.OpExtension) {
		required = append(required, encodedText(extension))
	}
	if !slices.Equal(required, want) {
		t.Errorf("requires %v, want %v", required, want)
	}
}
