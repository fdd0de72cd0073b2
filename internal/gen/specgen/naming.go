package main

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	acronymEnd     = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	wordEnd        = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	separators     = regexp.MustCompile(`[^A-Za-z0-9]+`)
	crossReference = regexp.MustCompile(`<<\w+,|~`)
	listPosition   = regexp.MustCompile(` \d+\b`)
)

// snakeCase turns "FPFastMathMode" into "fp_fast_math_mode", as MLIR does for decorations.
func snakeCase(name string) string {
	name = acronymEnd.ReplaceAllString(name, "${1}_$2")
	return strings.ToLower(wordEnd.ReplaceAllString(name, "${1}_$2"))
}

// className turns "Relational_and_Logical" into "ClassRelationalAndLogical".
func className(tag string) string {
	name := "Class"
	for _, word := range separators.Split(tag, -1) {
		if word != "" {
			name += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return name
}

// operandName makes an identifier of the grammar's label, which is AsciiDoc prose.
func operandName(o operand) string {
	label := crossReference.ReplaceAllString(o.Name, "")
	if first, _, isList := strings.Cut(label, ","); isList {
		label = listPosition.ReplaceAllString(first, "")
	}
	if label == "" {
		label = strings.TrimPrefix(o.Kind, "Id")
	}
	return snakeCase(strings.Trim(separators.ReplaceAllString(label, "_"), "_"))
}

// operandNames names each operand, numbering repeats from 2.
func operandNames(operands []operand) []string {
	names := make([]string, len(operands))
	taken := map[string]bool{}
	for i, o := range operands {
		base := operandName(o)
		name := base
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		names[i], taken[name] = name, true
	}
	return names
}
