package filecheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/lit/internal/ere"
)

// A step is a directive that must match in order, with those that lead up to it.
type step struct {
	before []*directive // -DAG and -NOT
	check  *directive   // nil for the end of the input
}

// A parser reads the flags' patterns and definitions, then a check file.
type parser struct {
	opts         *options
	prefixes     *prefixes
	regexps      ere.Compiler
	implicitNots []*directive
	defined      *variables // by -D

	stringNames map[string]bool
	numbers     map[string]numberDeclaration
}

// A numberDeclaration is what the first mention of a numeric variable settles.
type numberDeclaration struct {
	format format
	line   int // of the definition; 0 if there is none in the check file
}

func newParser(opts *options) (*parser, error) {
	prefixes, err := newPrefixes(opts)
	if err != nil {
		return nil, err
	}
	p := &parser{
		opts:        opts,
		prefixes:    prefixes,
		regexps:     ere.Compiler{IgnoreCase: opts.ignoreCase},
		defined:     newVariables(),
		stringNames: map[string]bool{},
		numbers:     map[string]numberDeclaration{},
	}
	for _, definition := range opts.defines {
		if err := p.define(definition); err != nil {
			return nil, position{source: &source{name: "-D", text: definition}}.errorf("%v", err)
		}
	}
	for _, text := range opts.implicitNots {
		d := &directive{name: "IMPLICIT-CHECK-NOT", kind: notCheck, text: text}
		d.at.source = &source{name: "--implicit-check-not", text: text}
		if err := p.parsePattern(d); err != nil {
			return nil, err
		}
		p.implicitNots = append(p.implicitNots, d)
	}
	return p, nil
}

// define reads NAME=TEXT or #FORMAT,NAME=EXPRESSION.
func (p *parser) define(definition string) error {
	name, text, ok := strings.Cut(definition, "=")
	if !ok {
		return errors.New("missing equal sign in definition")
	}
	if name, isNumber := strings.CutPrefix(name, "#"); isNumber {
		block, err := p.parseNumeric(name+":"+text, 0)
		if err != nil {
			return err
		}
		if block.value == nil {
			return errors.New("missing expression in definition")
		}
		n, err := block.value.eval(p.defined)
		p.defined.set(block.name, value{number: n})
		return err
	}
	known := p.stringNames[name]
	if err := p.declareString(name); err != nil || known {
		return err // Of two values, the first holds.
	}
	p.defined.set(name, value{text: text})
	return nil
}

func (p *parser) declareString(name string) error {
	if !isName(name) {
		return fmt.Errorf("invalid name '%s' in string variable definition", name)
	}
	if _, taken := p.numbers[name]; taken {
		return fmt.Errorf("numeric variable with name '%s' already exists", name)
	}
	p.stringNames[name] = true
	return nil
}

func (p *parser) parseFile(file *source) ([]step, error) {
	var steps []step
	before := slices.Clip(p.implicitNots)
	unused := slices.Clone(p.prefixes.checks)
	for d, err := range p.prefixes.directives(file) {
		if err != nil {
			return nil, err
		}
		unused = slices.DeleteFunc(unused, func(prefix string) bool { return prefix == d.prefix })
		if !p.keepsBlanks() {
			trimmed := strings.TrimLeft(d.text, blanks)
			d.at.offset, d.text = d.at.offset+len(d.text)-len(trimmed), trimmed
		}
		if err := p.parsePattern(d); err != nil {
			return nil, err
		}
		switch d.kind {
		case dagCheck, notCheck:
			before = append(before, d)
			continue
		case labelCheck:
			if len(d.pattern.holes) > 0 || len(d.pattern.stringGroups) > 0 {
				return nil, d.at.errorf("found '%s:' with variable definition or use", d.name)
			}
		case nextCheck, sameCheck, emptyCheck:
			if len(steps) == 0 {
				return nil, d.at.errorf("found '%s' without previous '%s:' line", d.name, d.prefix)
			}
		}
		steps, before = append(steps, step{before, d}), slices.Clip(p.implicitNots)
	}
	lacking := len(unused) == len(p.prefixes.checks) || len(unused) > 0 && !p.opts.allowUnusedPrefixes
	if lacking && (len(p.implicitNots) == 0 || p.opts.checkPrefixes != nil) {
		return nil, fmt.Errorf("no check strings found with prefix '%s:'", strings.Join(unused, ":', '"))
	}
	if len(before) > 0 {
		steps = append(steps, step{before: before})
	}
	return steps, nil
}

// keepsBlanks reports whether blanks around a pattern are part of it.
func (p *parser) keepsBlanks() bool { return p.opts.strictWhitespace && p.opts.matchFullLines }
