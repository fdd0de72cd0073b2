package lit

import (
	"errors"
	"os"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/spvir/spvir/lit/internal/process"
)

// A path enters a command only after the shell has parsed it, so that none of
// its characters can mean anything, within quotes or without. Until then a
// mark stands for it, from a plane that Unicode leaves to private use.
const firstMark = 0x100000

// paths holds the text of each mark.
type paths map[rune]string

// mark returns what stands for text in a command.
func (p paths) mark(text string) string {
	r := rune(firstMark + len(p))
	p[r] = text
	return string(r)
}

func (p paths) isMark(r rune) bool { return r >= firstMark && int(r-firstMark) < len(p) }

func (p paths) replace(s string, spell func(string) string) string {
	var out strings.Builder
	done := 0
	for i, r := range s {
		if p.isMark(r) {
			out.WriteString(s[done:i] + spell(p[r]))
			done = i + len(string(r))
		}
	}
	return out.String() + s[done:]
}

func (p paths) plain(s string) string { return p.replace(s, func(path string) string { return path }) }

var readFileForm = regexp.MustCompile(`%\{readfile:([^}]*)\}`)

// readFiles replaces each %{readfile:PATH} with a mark for the file's text.
func (p paths) readFiles(command, dir string) (_ string, err error) {
	command = readFileForm.ReplaceAllStringFunc(command, func(form string) string {
		text, failure := os.ReadFile(process.Resolve(dir, p.plain(readFileForm.FindStringSubmatch(form)[1])))
		err = errors.Join(err, failure)
		return p.mark(string(text))
	})
	return command, err
}

// show returns a command as a person would type it.
func (p paths) show(command string) string {
	return p.replace(command, func(path string) string {
		if quoted, err := syntax.Quote(path, syntax.LangBash); err == nil {
			return quoted
		}
		return path
	})
}

// parse parses a command and puts the paths in.
func (p paths) parse(command string) (*syntax.Block, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Word:
			node.Parts = p.splitLiterals(node.Parts)
		case *syntax.DblQuoted:
			node.Parts = p.splitLiterals(node.Parts)
		case *syntax.SglQuoted:
			node.Value = p.plain(node.Value)
		}
	}
	return &syntax.Block{Stmts: file.Stmts}, nil
}

// splitLiterals makes each mark in a literal a single-quoted part of its own.
func (p paths) splitLiterals(parts []syntax.WordPart) (split []syntax.WordPart) {
	for _, part := range parts {
		literal, ok := part.(*syntax.Lit)
		if !ok {
			split = append(split, part)
			continue
		}
		start := 0
		for i, r := range literal.Value {
			if p.isMark(r) {
				split = append(split, &syntax.Lit{Value: literal.Value[start:i]}, &syntax.SglQuoted{Value: p[r]})
				start = i + len(string(r))
			}
		}
		literal.Value = literal.Value[start:]
		split = append(split, literal)
	}
	return split
}
