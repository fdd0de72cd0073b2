// Command specgen writes package spec's tables from Khronos's SPIR-V grammar.
// Run it with "go generate ./spec".
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

func main() {
	grammarDir := flag.String("grammar", "", "directory of Khronos's *.grammar.json files")
	outDir := flag.String("out", ".", "directory of package spec")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("specgen: ")

	files, err := generate(*grammarDir)
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(*outDir, name), text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the text of each generated file by its name.
func generate(grammarDir string) (map[string][]byte, error) {
	m, err := load(grammarDir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, emit := range map[string]func(*emitter){
		"opcodes_gen.go":      (*emitter).opcodes,
		"instructions_gen.go": (*emitter).coreInstructions,
		"extsets_gen.go":      (*emitter).extSets,
		"kinds_gen.go":        (*emitter).kindTables,
		"enums_gen.go":        (*emitter).enums,
		"decorations_gen.go":  (*emitter).decorationAttrs,
		"extensions_gen.go":   (*emitter).extensions,
	} {
		if files[name], err = render(m, emit); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}
