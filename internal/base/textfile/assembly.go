package textfile

import "strings"

// FindAssembly reports whether text looks like Khronos's SPIR-V assembly, and where its
// first line that is not blank begins.
func FindAssembly(text string) (offset int, found bool) {
	rest := strings.TrimLeft(text, " \t\r\n")
	line, _, _ := strings.Cut(rest[:min(len(rest), 200)], "\n")
	if _, instruction, assigns := strings.Cut(line, "="); assigns && strings.HasPrefix(line, "%") {
		line = strings.TrimSpace(instruction)
	}
	isInstruction := len(line) > 2 && line[:2] == "Op" && 'A' <= line[2] && line[2] <= 'Z'
	return len(text) - len(rest), isInstruction || strings.HasPrefix(line, ";")
}
