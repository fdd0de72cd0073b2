package lit

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A path enters a command only after the shell has parsed it, so that none of
// its characters can mean anything, within quotes or without. Until then one
// of these marks stands for it. Unicode reserves them for such internal use.
const (
	sourceMark = '\uFDD0'
	folderMark = '\uFDD1'
	tempMark   = '\uFDD2'
)

// paths holds the path of each mark.
type paths map[rune]string

func (p paths) isMark(r rune) bool { return p[r] != "" }

func (p paths) replace(s string, spell func(string) string) string {
	for mark, path := range p {
		s = strings.ReplaceAll(s, string(mark), spell(path))
	}
	return s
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
			node.Value = p.replace(node.Value, func(path string) string { return path })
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
