// Command countstores makes a shader count its stores, in binding 0 of a new descriptor set:
//
//	countstores shader.spv > counting.spv
package main

import (
	"log"
	"os"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/validate"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: countstores shader.spv > counting.spv")
	}
	binary, err := countStores(os.Args[1], validate.Vulkan1_4)
	if err == nil {
		_, err = os.Stdout.Write(binary)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func countStores(path string, env validate.Env) ([]byte, error) {
	m, err := spvbin.ReadFile(path)
	if err != nil {
		return nil, err
	}
	set := uint32(0)
	for r := range dialect.Resources(m) {
		set = max(set, r.Set+1)
	}
	c, b := m.Context, dialect.NewBuilder(m)
	block := c.Type(ir.TypeSpec{Kind: ir.TypeStruct, Members: []ir.Member{{Name: "count", Type: c.I32(), HasOffset: true}},
		Decorations: []ir.Decoration{{Kind: spec.DecorationBlock}}})
	counter := b.Resource("store_counter", block, spec.StorageClassStorageBuffer, set, 0)
	for op := range m.Root.Walk() {
		if dialect.Instruction(op) == spec.OpStore.Instruction() {
			b.At(op)
			count := b.Op(spec.OpAccessChain, b.Use(counter), b.I32(0))
			b.Op(spec.OpAtomicIAdd, count, b.I32(int64(spec.ScopeDevice)), b.I32(int64(spec.MemorySemanticsRelaxed)), b.I32(1))
		}
	}
	return passes.Finish(m, validate.Options{Env: env})
}
