// Command pipelinelayout prints the Vulkan pipeline layout that some shaders need together:
//
//	pipelinelayout shader.vert.spv shader.frag.spv
package main

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/spvir/spvir/reflection"
)

type binding struct {
	set, number uint32
	kind        reflection.DescriptorType
	count       uint64
}

func main() {
	if err := printLayout(os.Stdout, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func printLayout(out io.Writer, paths []string) error {
	stages := map[binding][]reflection.Stage{}
	for _, path := range paths {
		binary, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		module, err := reflection.Reflect(path, binary)
		if err != nil {
			return err
		}
		for _, entry := range module.EntryPoints {
			for _, i := range entry.Descriptors {
				d := module.Descriptors[i]
				key := binding{d.Set, d.Binding, d.Type, d.Count}
				stages[key] = append(stages[key], entry.Stage)
			}
		}
		for _, block := range module.PushConstants {
			fmt.Fprintf(out, "push constants: %d bytes at %d for %v\n", block.Size, block.Offset, block.Stages)
		}
	}
	byPlace := func(a, b binding) int { return cmp.Or(cmp.Compare(a.set, b.set), cmp.Compare(a.number, b.number)) }
	for _, b := range slices.SortedFunc(maps.Keys(stages), byPlace) {
		fmt.Fprintf(out, "set %d binding %d: %d %s for %v\n", b.set, b.number, b.count, b.kind, stages[b])
	}
	return nil
}
