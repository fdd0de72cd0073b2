package filecheck

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A pair is one run of FileCheck.
type pair struct {
	checks, input string
	flags         []string
}

func (p pair) String() string {
	return fmt.Sprintf("flags: %q\nchecks:\n%s\ninput:\n%s", p.flags, p.checks, p.input)
}

// A generator writes an input from few words, so that there are many near
// misses, and then describes it with directives, now and then wrongly.
type generator struct {
	*rand.Rand
	prefixes []string
	strings  map[string]string
	numbers  map[string]int
	lines    []string
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }
func (g *generator) oneIn(n int) bool              { return g.IntN(n) == 0 }

func generatePair(seed uint64) pair {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), prefixes: []string{"CHECK"}, strings: map[string]string{}, numbers: map[string]int{}}
	flags := g.flags()
	rows := make([][]string, 1+g.IntN(8))
	var input strings.Builder
	for i := range rows {
		if i > 0 && g.oneIn(5) {
			rows[i] = rows[g.IntN(i)]
		} else if !g.oneIn(8) {
			for range 1 + g.IntN(4) {
				rows[i] = append(rows[i], g.word())
			}
		}
		if g.oneIn(6) {
			input.WriteString(g.pick(" ", "\t ", "  "))
		}
		input.WriteString(strings.Join(rows[i], g.pick(" ", " ", " ", " ", "  ", "\t")))
		if i < len(rows)-1 || !g.oneIn(5) {
			input.WriteString(g.pick("\n", "\n", "\n", "\n", "\n", "\n", "\r\n", " \n"))
		}
	}
	g.describe(rows)
	checks := strings.Join(g.lines, g.pick("\n", "\n", "\r\n"))
	// LLVM misreads a directive whose colon is the last byte of the file.
	if strings.HasSuffix(checks, ":") || g.oneIn(2) {
		checks += "\n"
	}
	return pair{checks, input.String(), flags}
}

func (g *generator) flags() (flags []string) {
	for _, flag := range []string{"match-full-lines", "strict-whitespace", "ignore-case", "enable-var-scope", "allow-empty", "allow-unused-prefixes", "allow-deprecated-dag-overlap", "v", "vv"} {
		if g.oneIn(9) {
			flags = append(flags, g.pick("-", "--")+flag)
		}
	}
	if g.oneIn(8) {
		flags = append(flags, "--implicit-check-not", g.pick("zzz", "ab", "{{^}}b", "[[#]]7", "[[X]]q", "{{[A-Z]+}}"))
	}
	if g.oneIn(8) {
		g.prefixes = []string{"CHECK", g.pick("B", "CHECK-B", "CHECK2", "CH")}
		flags = append(flags, "-check-prefixes="+strings.Join(g.prefixes, ","))
	}
	if g.oneIn(20) {
		flags = append(flags, "--comment-prefixes="+g.pick("NOTE", "COM,NOTE", "CHECK"))
	}
	if g.oneIn(5) {
		name := g.pick("X", "$G")
		g.strings[name] = g.word()
		flags = append(flags, "-D"+name+"="+g.strings[name])
	}
	if g.oneIn(5) {
		g.numbers["N"] = 7
		flags = append(flags, "-D#"+g.pick("N=7", "%u,N=3+4", "N=mul(7,1)", "N = 0x7"))
	}
	if g.oneIn(60) {
		flags = append(flags, g.pick("-DY", "-D=1", "-D1=1", "-D#M=Q", "-D#%x,M=9", "-DN=a", "--check-prefix=A.B", "--check-prefix=RUN"))
	}
	return flags
}

func (g *generator) word() string {
	if g.oneIn(3) {
		return fmt.Sprint(g.IntN(13))
	}
	return g.pick("a", "ab", "abab", "b", "Ab", "%0", "%x", "a.b", "(a)", "[1]", "[[2]]", "=", "-3", "0x1f", "FF", "007", "é", "a,a")
}

func (g *generator) add(suffix string, words []string) {
	text := g.pattern(words, suffix == "-LABEL")
	if g.oneIn(20) {
		suffix, text = suffix+g.pick("{LITERAL}", "{ LITERAL,LITERAL }"), strings.Join(words, " ")
	}
	g.lines = append(g.lines, g.pick("// ", "; ", "", "x // ")+g.pick(g.prefixes...)+suffix+g.pick(": ", ": ", ":", ":  ")+text)
}

func (g *generator) describe(rows [][]string) {
	adjacent := false
	for i := 0; i < len(rows); i++ {
		row := rows[i]
		if g.oneIn(8) {
			g.add("-NOT", []string{g.pick("zzz", g.word(), g.word())})
		}
		if g.oneIn(20) {
			g.lines = append(g.lines, g.oddLine())
		}
		switch choice := g.IntN(12); {
		case len(row) == 0:
			if adjacent || g.oneIn(30) {
				g.lines = append(g.lines, "CHECK-EMPTY:")
			}
			continue
		case choice == 0:
			adjacent = false
			continue
		case choice == 1:
			g.add("-LABEL", row)
		case choice == 2:
			g.add("-COUNT-"+g.pick("1", "1", "2"), row[:1])
		case choice <= 4:
			last := min(i+g.IntN(4), len(rows)-1)
			group := slices.Clone(rows[i : last+1])
			if g.oneIn(2) {
				group = slices.Collect(slices.Chunk(slices.Concat(group...), 1))
			}
			g.Shuffle(len(group), func(a, b int) { group[a], group[b] = group[b], group[a] })
			for _, words := range group {
				if len(words) > 0 {
					g.add("-DAG", words)
				}
			}
			i, adjacent = last, adjacent && g.oneIn(2)
			continue
		case choice == 5 && len(row) > 1:
			g.add("", row[:1])
			g.add("-SAME", row[1:])
		case choice <= 8 && adjacent:
			g.add("-NEXT", row)
		default:
			g.add("", row)
		}
		adjacent = len(g.lines) > 0
	}
	if g.oneIn(7) {
		g.add("-NOT", []string{g.word()})
	}
}

func (g *generator) oddLine() string {
	return g.pick("COM: CHECK: zzz", "RUN: x CHECK: zzz", "NOTE: CHECK: zzz", "COM-NEXT: CHECK: a", "XCHECK: zzz", "-CHECK: zzz",
		"CHECK-NEXT zzz", "CHEKC: zzz", "CHECK-FOO: zzz", "CHECK{FOO}: zzz", "CHECK : zzz", "CHECKCHECK: zzz", "CHECK-COUNT: zzz",
		"CHECK_NEXT: a", "CHECK-DAG-NOT: a", "CHECK-COUNT-0: a", "CHECK-COUNT-2 a", "CHECK:", "CHECK-EMPTY: a", "CHECK-EMPTY:",
		"CHECK-SAME: {{$}}", "CHECK-NEXT: {{^}}", "CHECK-NOT: {{.}}", "CHECK-DAG: {{a*}}", "CHECK-COUNT-3: {{b?}}",
		"CHECK: {{[[:space:]]+}}[[Y:.*]]", "CHECK-DAG: {{.[[:space:]].}}", "CHECK-DAG: [[X]]{{ ?}}[[X:.]]", "CHECK-LABEL: [[#Z:]]",
		`CHECK: {{(ab)\1}}`, `CHECK-NOT: {{(.) \1}}`, `CHECK-DAG: [[Y:.]]{{(.)\1}}`, `CHECK: {{(a|b)\1}}`, `CHECK: {{(a)\2}}`)
}

func (g *generator) pattern(words []string, plain bool) string {
	var parts []string
	for _, word := range words {
		if g.oneIn(100) {
			word = g.word()
		}
		var n int
		_, err := fmt.Sscanf(word, "%d", &n)
		switch choice := g.IntN(10); {
		case g.oneIn(100):
			word = g.faultyBlock()
		case choice < 2:
			word = "{{" + g.regexpFor(word) + "}}"
		case choice < 5 && (!plain || g.oneIn(20)):
			word = g.stringBlock(word)
		case choice < 9 && err == nil && (!plain || g.oneIn(20)):
			word = g.numericBlock(word, n)
		case word == "[[2]]":
			word = g.pick(`{{\[\[}}2]]`, "[[[[#]]]]")
		case g.oneIn(80):
			word = strings.ToUpper(word)
		}
		parts = append(parts, word)
	}
	return strings.Join(parts, g.pick(" ", " ", " ", "  ", "{{ +}}", "{{[[:blank:]]+}}", "{{.*}}"))
}

func (g *generator) regexpFor(word string) string {
	if g.oneIn(8) {
		return g.pick("a|ab|abab", "(ab)+", "a?(ab)?b?", "[a-b]{1,2} ?", "[[:alpha:]]+", "[[:digit:][:punct:]]+", `\%.`, "^[^ ]*", "[^ ]*$",
			"[[:<:]].+[[:>:]]", `[^\d]+`, "(a|b)*(ab)?", "()[^]]+", "[0-9A-F-]+", "(^| )[^ ]+")
	}
	var escaped strings.Builder
	for i := range len(word) {
		if !isNameByte(word[i]) {
			escaped.WriteByte('\\')
		}
		escaped.WriteByte(word[i])
	}
	return g.pick(".*", ".+", "[^ ]+", "[^ ]*", "[^[:space:]]+", "zzz|"+escaped.String(), "("+escaped.String()+")+", ".|"+escaped.String())
}

func (g *generator) stringBlock(word string) string {
	names := []string{"X", "Y", "_z1", "$G"}
	for _, name := range names {
		if g.strings[name] == word || g.oneIn(300) {
			return "[[" + name + "]]"
		}
	}
	name := g.pick(names...)
	switch {
	case word == "abab" || word == "a,a":
		return "[[" + name + ":" + g.pick(".+", "a|ab", "[ab]*") + "]]{{,?}}[[" + name + "]]"
	case g.oneIn(6):
		return "[[" + name + ":" + g.regexpFor(word) + "]][[W:" + g.pick("b?", ".*", "") + "]]"
	}
	g.strings[name] = word
	return "[[" + name + ":" + g.regexpFor(word) + "]]"
}

func (g *generator) numericBlock(word string, n int) string {
	switch word {
	case "-3":
		return g.pick("[[#%d,S:]]", "[[#%d,-3]]", "[[#%d,div(7,-2)]]", "[[#%d,]]", "[[#0-3]]", "[[#S]]")
	case "0x1f":
		return g.pick("[[#%#x,H:]]", "0x[[#%x,31]]", "[[#%#x,0b11111]]", "[[#%#X,31]]", "[[#%#.2x,]]", "[[#H]]", "[[#H+N]]")
	case "007":
		return g.pick("[[#%.3u,P:]]", "[[#%.3,7]]", "[[#%.2d,]]", "[[#%.3X,07]]", "[[#P]]")
	}
	name := g.pick("N", "M", "$K")
	old, known := g.numbers[name]
	switch line := len(g.lines) + 1; {
	case g.oneIn(8):
		return g.pick(fmt.Sprintf("[[@LINE%+d]]", n-line), fmt.Sprintf("[[#@LINE + %d]]", n-line), "[[#]]",
			fmt.Sprintf("[[#sub(0x10000000000000000+%d,18446744073709551616)]]", n))
	case known && !g.oneIn(4):
		return "[[#" + g.pick("", "", "==", "%d, ", "%u,R:") + g.pick(
			fmt.Sprintf("%s%+d", name, n-old), fmt.Sprintf("add(%s, %d)", name, n-old), fmt.Sprintf("%d - (%s - %d)", n, name, old),
			fmt.Sprintf("max(min(%s,%d),%[2]d)", name, n), fmt.Sprintf("div(mul(%s+1,%d),%d)", name, n, old+1)) + "]]"
	}
	g.numbers[name] = n
	return "[[#" + g.pick("", "", "%u,", " ") + name + g.pick(":", ":", " : ") + "]]"
}

func (g *generator) faultyBlock() string {
	return g.pick("{{", "{{}}", "{{a{2}}}", "{{(a}}", "{{a**}}", "{{[b-a]}}", "{{a|}}", "{{+}}", "{{[[:foo:]]}}", "[[", "[[]]", "[[X Y]]", "[[1]]",
		"[[X:a]b]]", "[[X-1]]", "[[@FOO]]", "[[@LINE:a]]", "[[@LINE + 1]]", "[[@LINE+1+1]]", "[[@LINE+01]]", "[[@LINE+-1]]", "[[N:a]]", "[[#X:]]", "[[N]]", "[[#X]]",
		"[[#==]]", "[[#N*2]]", "[[#(N]]", "[[#add(1)]]", "[[#add(1,2,3)]]", "[[#foo(1,2)]]", "[[#%q,]]", "[[#%#d,]]", "[[#%.,]]", "[[#%x,N:]]",
		"[[#div(1,0)]]", "[[#UNSET]]", "[[UNSET]]", "[[#1 2]]", "[[#08]]", "[[#-N]]", "[[#@LINE:]]", "[[#:]]", "[[#%,]]", "[[#0O7]]", "[[#()]]")
}
