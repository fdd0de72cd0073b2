package filecheck

import (
	"context"
	"fmt"
	"slices"

	"github.com/spvir/spvir/lit/internal/ere"
)

type span = ere.Span

// A matcher runs the steps of a check file over the input.
type matcher struct {
	opts    *options
	input   *source
	text    *ere.Text
	vars    *variables
	matches []match // kept only if they will be shown
}

type match struct {
	directive *directive
	span      span
	outcome   outcome
}

type outcome uint8

const (
	matched   outcome = iota
	absent            // a -NOT pattern is not in the span
	discarded         // another -DAG directive has taken the span
)

// A failure is a directive that does not hold.
type failure struct {
	directive *directive
	message   string
	searched  span
	found     *span  // a match that should not be, or not there
	wanted    string // if there is no match, the pattern's fixed text
	values    []string
}

func newMatcher(opts *options, input *source, defined *variables) *matcher {
	return &matcher{opts: opts, input: input, text: ere.NewText(input.text, opts.ignoreCase), vars: defined}
}

// matchAll finds each label, and then matches the steps up to it in the input
// up to it. It returns the first failure of each such section.
func (m *matcher) matchAll(ctx context.Context, steps []step) (failures []*failure) {
	rest := span{End: len(m.input.text)}
	for first := true; len(steps) > 0 && ctx.Err() == nil; first = false {
		section, count := rest, len(steps)
		if i := slices.IndexFunc(steps, func(s step) bool { return s.check != nil && s.check.kind == labelCheck }); i >= 0 {
			label, failed := m.require(steps[i].check, rest)
			if failed != nil {
				return append(failures, failed)
			}
			section.End, rest.Start, count = label.End, label.End, i+1
		}
		if m.opts.enableVarScope && !first {
			m.vars.forgetLocal()
		}
		for _, s := range steps[:count] {
			var failed *failure
			if section.Start, failed = m.matchStep(ctx, s, section); failed != nil {
				failures = append(failures, failed)
				break
			}
		}
		steps = steps[count:]
	}
	return failures
}

// matchStep returns the offset at which the next step starts.
func (m *matcher) matchStep(ctx context.Context, s step, within span) (int, *failure) {
	var nots []*directive
	for pending := s.before; len(pending) > 0; {
		n := slices.IndexFunc(pending, func(d *directive) bool { return d.kind == notCheck })
		if n == 0 {
			nots, pending = append(nots, pending[0]), pending[1:]
			continue
		} else if n < 0 {
			n = len(pending)
		}
		group, failed := m.matchDAG(pending[:n], within)
		if failed == nil {
			failed = m.exclude(nots, span{Start: within.Start, End: group.Start})
		}
		if failed != nil {
			return 0, failed
		}
		nots, pending, within.Start = nil, pending[n:], group.End
	}
	if s.check == nil {
		return within.End, m.exclude(nots, within)
	}
	found, failed := m.matchRepeated(ctx, s.check, within)
	if failed == nil {
		failed = m.checkPlace(s.check, within, found)
	}
	if failed == nil {
		failed = m.exclude(nots, span{Start: within.Start, End: found.Start})
	}
	return found.End, failed
}

// matchRepeated returns the span from the first to the last of d.count matches.
func (m *matcher) matchRepeated(ctx context.Context, d *directive, within span) (all span, _ *failure) {
	for i := 0; i < d.count && (i == 0 || ctx.Err() == nil); i++ {
		found, failed := m.require(d, within)
		if failed != nil {
			if d.count > 1 {
				failed.message += fmt.Sprintf(" (%d out of %d)", i+1, d.count)
			}
			return all, failed
		}
		if i == 0 {
			all.Start = found.Start
		}
		m.record(d, found, matched)
		if all.End = found.End; found.End == within.Start && len(d.pattern.holes) == 0 {
			break // The remaining matches would be this empty one again.
		}
		within.Start = found.End
	}
	return all, nil
}

// checkPlace checks that a -NEXT, -SAME or -EMPTY match is on the right line.
func (m *matcher) checkPlace(d *directive, within, found span) *failure {
	if d.kind != nextCheck && d.kind != sameCheck && d.kind != emptyCheck {
		return nil
	}
	var message string
	switch breaks := lineBreaks(m.input.text[within.Start:found.Start]); {
	case d.kind == sameCheck && breaks > 0:
		message = "is not on the same line as the previous match"
	case d.kind != sameCheck && breaks == 0:
		message = "is on the same line as the previous match"
	case d.kind != sameCheck && breaks > 1:
		message = "is not on the line after the previous match"
	default:
		return nil
	}
	failed := m.fail(d, within, message)
	failed.found = &found
	return failed
}

// lineBreaks counts each CR, LF, CRLF and LFCR as one.
func lineBreaks(s string) (count int) {
	for i := 0; i < len(s); i++ {
		if c := s[i]; c == '\n' || c == '\r' {
			if count++; i+1 < len(s) && s[i+1] == '\n'+'\r'-c {
				i++
			}
		}
	}
	return count
}

func (m *matcher) exclude(nots []*directive, within span) (first *failure) {
	// All are tried, as one that matches may define a variable for a later section.
	for _, d := range nots {
		found, ok, failed := m.search(d, within)
		if ok && first == nil {
			failed = m.fail(d, within, "excluded string found in input")
			failed.found = &found
		} else if !ok && failed == nil {
			m.record(d, within, absent)
		}
		if first == nil {
			first = failed
		}
	}
	return first
}

func (m *matcher) require(d *directive, within span) (span, *failure) {
	found, ok, failed := m.search(d, within)
	if !ok && failed == nil {
		failed = m.fail(d, within, "expected string not found in input")
		pieces, _ := d.pattern.expand(m.vars) // as search just did
		failed.wanted = pieces.Literals()
	}
	return found, failed
}

// search looks for d's pattern, and sets the variables that a match defines.
// It fails only if the pattern's holes cannot be filled.
func (m *matcher) search(d *directive, within span) (found span, ok bool, _ *failure) {
	pieces, err := d.pattern.expand(m.vars)
	if err != nil {
		return found, false, m.fail(d, within, clip(err.Error()))
	}
	if len(d.pattern.holes) > 0 && len(d.pattern.holes) == len(pieces) && pieces.Literals() == "" {
		return found, false, nil // In LLVM, nothing but empty variables matches nowhere.
	}
	found, groups, ok := m.text.Find(pieces, within)
	for i, group := range groups {
		c := d.pattern.captures[i]
		if c.name == "" {
			continue
		}
		v := value{text: m.input.text[group.Start:group.End]}
		if c.format.verb != 0 {
			v.number = c.format.read(v.text)
		}
		m.vars.set(c.name, v)
	}
	if ok && d.kind == emptyCheck {
		found.Start++ // past the line break before the empty line
	}
	return found, ok, nil
}

func (m *matcher) fail(d *directive, within span, message string) *failure {
	failed := &failure{directive: d, message: message, searched: within}
	for _, h := range d.pattern.holes {
		if text, err := h.fill(m.vars); err == nil {
			failed.values = append(failed.values, fmt.Sprintf("with %q equal to %q", clip(h.spelling), clip(text)))
		}
	}
	return failed
}

func (m *matcher) record(d *directive, found span, outcome outcome) {
	if m.opts.veryVerbose || outcome == matched && (m.opts.verbose || m.opts.dump == dumpAlways) {
		m.matches = append(m.matches, match{d, found, outcome})
	}
}
