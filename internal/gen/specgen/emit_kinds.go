package main

import (
	"maps"
	"slices"
)

// typedEnums lists the kinds that get a Go type and constants.
var typedEnums = []string{
	"AccessQualifier", "AddressingModel", "BuiltIn", "Capability", "CooperativeMatrixLayout",
	"CooperativeMatrixUse", "Decoration", "Dim", "ExecutionMode", "ExecutionModel", "FPEncoding",
	"FunctionControl", "GroupOperation", "ImageFormat", "ImageOperands", "LinkageType", "LoopControl",
	"MemoryAccess", "MemoryModel", "MemorySemantics", "Scope", "SelectionControl", "SourceLanguage",
	"StorageClass",
}

var categories = map[string]string{
	"Id":        "CategoryID",
	"Literal":   "CategoryLiteral",
	"Composite": "CategoryPair",
	"ValueEnum": "CategoryValueEnum",
	"BitEnum":   "CategoryBitEnum",
}

func (w *emitter) enums() {
	for _, name := range typedEnums {
		w.printf("// %[1]s is a value of Kind%[1]s.\ntype %[1]s uint32\n\n", name)
		w.printf("// String returns the value's text, as Kind.Append writes it.\n")
		w.printf("func (v %[1]s) String() string { return Kind%[1]s.format(uint32(v)) }\n\n", name)
		w.printf("// The values of %s, by the grammar's names.\nconst (\n", name)
		for _, e := range w.kind(name).Enumerants {
			w.printf("%[1]s%[2]s %[1]s = %[3]d\n", name, e.Name, e.Value)
		}
		w.printf(")\n\n")
	}
}

func (w *emitter) kindTables() {
	w.printf("// The operand kinds of the core grammar and of the extended sets.\nconst (\nKindNone Kind = iota\n")
	for _, k := range w.kinds {
		w.printf("Kind%s\n", k.Name)
	}
	w.printf(")\n\nvar kinds = [...]kindInfo{\nKindNone: {name: \"None\"},\n")
	for _, k := range w.kinds {
		w.printf("Kind%[1]s: {\nname: %[1]q,\ncategory: %[2]s,\n", k.Name, categories[k.Category])
		if len(k.Enumerants) > 0 {
			w.enumerantFields(k)
		}
		if k.Category == "BitEnum" {
			w.bitFields(k)
		}
		w.printf("},\n")
	}
	w.printf("}\n")
}

func (w *emitter) enumerantFields(k *kind) {
	mlir := w.mlir.Kinds[k.Name]
	var rows [][]string
	w.printf("enumerants: []Enumerant{\n")
	for _, e := range k.Enumerants {
		names := mlir.spellings(e)
		rows = append(rows, names)
		w.printf("{Name: %q, Value: %d, ", names[0], e.Value)
		w.stringsField("Aliases", names[1:])
		if names[0] != e.Name {
			w.printf("renamed: true, ")
		}
		w.operandsField("Parameters", e.Parameters)
		w.printf("Availability: ")
		w.availability(e.availability)
		if mlir.knows(e.Value) {
			w.printf(", InMLIR: true")
		}
		if a, differs := mlir.Availability[uint32(e.Value)]; differs {
			w.printf(", MLIR: &")
			w.availability(a)
		}
		w.printf("},\n")
	}
	w.printf("},\nvalues: []uint32{")
	for _, e := range k.Enumerants {
		w.printf("%d, ", e.Value)
	}
	w.printf("},\nnames: ")
	w.nameIndex(rows)
	w.printf(",\n")
}

// bitFields writes a bit enum's bits: in MLIR's order as far as it has one, then ascending.
func (w *emitter) bitFields(k *kind) {
	order := slices.Clone(w.mlir.Kinds[k.Name].PrintOrder)
	for _, e := range k.Enumerants {
		for bit := number(1); bit != 0; bit <<= 1 {
			if e.Value == bit && !slices.Contains(order, bit) {
				order = append(order, bit)
			}
		}
	}
	var mask number
	w.printf("bits: []uint32{")
	for _, bit := range order {
		mask |= bit
		w.printf("%#x, ", bit)
	}
	w.printf("},\nmask: %#x,\n", mask)
}

func (w *emitter) decorationAttrs() {
	var rows [][]string
	w.printf("// decorationAttrs is parallel to the enumerants of KindDecoration.\nvar decorationAttrs = [...]string{\n")
	for _, e := range w.kind("Decoration").Enumerants {
		names := w.mlir.Kinds["Decoration"].spellings(e)
		for i, name := range names {
			names[i] = snakeCase(name)
		}
		rows = append(rows, names)
		w.printf("%q,\n", names[0])
	}
	w.printf("}\n\nvar decorationAttrNames = ")
	w.nameIndex(rows)
}

func (w *emitter) extensions() {
	inMLIR := map[string]bool{}
	add := func(names []string, known bool) {
		for _, name := range names {
			inMLIR[name] = known
		}
	}
	for _, inst := range w.core.Instructions {
		add(inst.Extensions, false)
	}
	for _, set := range w.sets {
		for _, inst := range set.Instructions {
			add(inst.Extensions, false)
		}
	}
	for _, k := range w.kinds {
		for _, e := range k.Enumerants {
			add(e.Extensions, false)
		}
	}
	add(w.mlir.Extensions, true)
	w.printf("var extensions = []Extension{\n")
	for _, name := range slices.Sorted(maps.Keys(inMLIR)) {
		w.printf("{%q, %t},\n", name, inMLIR[name])
	}
	w.printf("}\n")
}
