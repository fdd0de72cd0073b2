package test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spvir/spvir/lit"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/tool"
)

func readDoc(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// fenced returns the code blocks of one language in a piece of Markdown.
func fenced(text, language string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func runOpt(t *testing.T, text string, args ...string) string {
	var output strings.Builder
	tool.Opt()(t.Context(), "", append(args, "--no-implicit-module"), strings.NewReader(text), &output, &output)
	return strings.TrimSuffix(output.String(), "\n")
}

// A console block is a transcript from a checkout. What it shows of a command's output must be
// there, in order; "..." stands for the rest.
func TestCommandsInTheDocs(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	workspace := t.TempDir()
	for _, page := range append(pages, "../README.md") {
		blocks := fenced(readDoc(t, page), "console")
		if len(blocks) == 0 {
			continue
		}
		folder := filepath.Join(workspace, filepath.Base(page))
		if err := os.CopyFS(filepath.Join(folder+".checkout", "examples"), os.DirFS("../examples")); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(folder+".mlir", []byte(asLit(strings.Join(blocks, ""), filepath.Base(page)+".checkout")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	scripts, _ := filepath.Glob(filepath.Join(workspace, "*.mlir"))
	var report strings.Builder
	if lit.Main(t.Context(), lit.Config{Tools: tool.Standard()}, append(scripts, "-v"), &report, &report) != 0 {
		t.Error(&report)
	}
}

func asLit(transcript, checkout string) string {
	var script strings.Builder
	for i, entry := range strings.Split("\n"+transcript, "\n$ ")[1:] {
		command, output, _ := strings.Cut(entry, "\n")
		command = strings.NewReplacer("go run ./cmd/", "", "%", "%%").Replace(command)
		if strings.Contains(output, "error:") {
			command = "! " + command
		}
		fmt.Fprintf(&script, "// RUN: cd %%S/%s && { %s; } > %%t 2>&1\n", checkout, command)
		if strings.TrimSpace(output) == "" {
			continue
		}
		fmt.Fprintf(&script, "// RUN: FileCheck %%s --check-prefix=STEP%d < %%t\n", i)
		for line := range strings.Lines(output) {
			if line = strings.TrimSuffix(strings.TrimSpace(line), "..."); line != "" {
				fmt.Fprintf(&script, "// STEP%d{LITERAL}: %s\n", i, line)
			}
		}
	}
	return script.String()
}

func TestEachPassDoesWhatItsPageShows(t *testing.T) {
	shown := map[string]bool{}
	for _, section := range strings.Split(readDoc(t, "../docs/passes.md"), "\n## --")[1:] {
		flag, _, _ := strings.Cut(section, "\n")
		name, _, _ := strings.Cut(flag, "=")
		shown[name] = true
		blocks := fenced(section, "mlir")
		if len(blocks) != 2 || blocks[0] == blocks[1] {
			t.Errorf("--%s: want a before and an after", name)
		} else if got := runOpt(t, blocks[0], "--"+strings.ReplaceAll(flag, `"`, "")); got != blocks[1] {
			t.Errorf("--%s gives\n%s", name, got)
		}
	}
	for _, pass := range passes.All() {
		if !pass.Hidden && pass.Steps == nil && !shown[pass.Name] {
			t.Errorf("--%s has no section", pass.Name)
		}
	}
}

func TestTheSyntaxExamplesPrintAsWritten(t *testing.T) {
	for _, example := range fenced(readDoc(t, "../docs/syntax.md"), "mlir") {
		if got := runOpt(t, example); got != example {
			t.Errorf("got\n%s\nwant\n%s", got, example)
		}
	}
}
