package main

import "strings"

func (w *emitter) opcodes() {
	w.printf("// Magic is the first word of a module.\nconst Magic = %s\n\n", w.core.Magic)
	w.printf("// GrammarRevision names the grammar that the tables come from.\nconst GrammarRevision = %q\n\n", w.revision())
	w.printf("// The instruction classes.\nconst (\nClassNone Class = iota\n")
	for _, class := range w.core.Classes {
		w.printf("%s\n", className(class.Tag))
	}
	w.printf(")\n\n// The core opcodes.\nconst (\n")
	for _, inst := range w.core.Instructions {
		w.printf("Op%s Opcode = %d\n", inst.Name, inst.Opcode)
	}
	w.printf(")\n")
}

func (w *emitter) coreInstructions() {
	w.printf("var instructions = ")
	w.instructionTable(w.core.Instructions, 0)
	w.printf("\n\n// opcodeRows holds positions in instructions, plus one.\nvar opcodeRows = [...]uint16{\n")
	for i, inst := range w.core.Instructions {
		w.printf("%d: %d,\n", inst.Opcode, i+1)
	}
	w.printf("}\n\nvar instructionNames = ")
	w.instructionNames(w.core.Instructions)
}

func (w *emitter) extSets() {
	w.printf("var extSets = []ExtSet{\n")
	for i, set := range w.sets {
		w.printf("{\nName: %q,\n", set.importName)
		if set.versioned {
			w.printf("stem: %q,\n", strings.TrimRight(set.importName, "0123456789"))
		}
		w.printf("Instructions: ")
		w.instructionTable(set.Instructions, i+1)
		w.printf(",\nnames: ")
		w.instructionNames(set.Instructions)
		w.printf(",\n},\n")
	}
	w.printf("}\n")
}

// instructionTable writes the instructions of an extended set, counted from 1, or of the core for 0.
func (w *emitter) instructionTable(list []instruction, set int) {
	w.printf("[]Instruction{\n")
	for _, inst := range list {
		w.printf("{Name: %q, Opcode: %d, ", inst.Name, inst.Opcode)
		w.stringsField("Aliases", inst.Aliases)
		if set == 0 {
			w.printf("Class: %s, ", className(inst.Class))
		} else {
			w.printf("set: %d, ", set)
		}
		w.operandsField("Operands", inst.Operands)
		if inst.Capability != "" {
			inst.Capabilities = []string{inst.Capability}
		}
		w.printf("Availability: ")
		w.availability(inst.availability)
		w.printf("},\n")
	}
	w.printf("}")
}

func (w *emitter) instructionNames(list []instruction) {
	var rows [][]string
	for _, inst := range list {
		rows = append(rows, append([]string{inst.Name}, inst.Aliases...))
	}
	w.nameIndex(rows)
}
