package ruletest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A Case is one module with the verdict that it should get.
type Case struct {
	Name     string // the file and line
	Verdict  Verdict
	Message  string
	Flags    []string
	Assembly string
}

// A Verdict is what the validator, and spirv-val, should say.
type Verdict string

// The verdicts, as a file spells them.
const (
	Valid    Verdict = "valid"
	Invalid  Verdict = "error"
	Stricter Verdict = "stricter" // an error that spirv-val overlooks
	Laxer    Verdict = "laxer"    // valid, although spirv-val refuses it
)

// Parse returns the cases of a file.
func Parse(name, text string) (cases []Case, err error) {
	var base Case
	var baseLines []string
	line := 1
	for _, chunk := range splitChunks(text) {
		head, lines := chunk[0], chunk[1:]
		c := Case{Name: fmt.Sprintf("%s:%d", name, line), Verdict: Valid, Flags: base.Flags}
		line += len(chunk)
		if flags, isBase := strings.CutPrefix(head, "==="); isBase {
			c.Flags, baseLines = strings.Fields(flags), lines
			base = c
		} else if head, isCase := strings.CutPrefix(head, "--- "); isCase {
			verdict, message, _ := strings.Cut(head, ":")
			c.Verdict, c.Message = Verdict(strings.TrimSpace(verdict)), strings.TrimSpace(message)
			if !slices.Contains([]Verdict{Valid, Invalid, Stricter, Laxer}, c.Verdict) || c.Refused() && c.Message == "" {
				return nil, fmt.Errorf("%s: expected a verdict, and for an error part of its message", c.Name)
			}
			if lines, err = c.edit(baseLines, lines); err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
		} else {
			continue // the comment at the top
		}
		c.Assembly = strings.Join(lines, "\n") + "\n"
		cases = append(cases, c)
	}
	return cases, nil
}

// Refused reports whether the validator should refuse the case.
func (c *Case) Refused() bool { return c.Verdict == Invalid || c.Verdict == Stricter }

func splitChunks(text string) (chunks [][]string) {
	for line := range strings.SplitSeq(text, "\n") {
		if chunks == nil || strings.HasPrefix(line, "===") || strings.HasPrefix(line, "--- ") {
			chunks = append(chunks, nil)
		}
		chunks[len(chunks)-1] = append(chunks[len(chunks)-1], strings.TrimSpace(line))
	}
	return chunks
}

func (c *Case) edit(base, edits []string) ([]string, error) {
	lines, forced := slices.Clone(base), ""
	for _, edit := range edits {
		old, replacement, replaces := strings.Cut(edit, "=>")
		flags, setsFlags := strings.CutPrefix(edit, "flags:")
		switch {
		case edit == "" || strings.HasPrefix(edit, ";") && !replaces:
		case setsFlags:
			c.Flags = strings.Fields(flags)
		case replaces:
			old = strings.TrimSpace(old)
			i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, old) })
			if i < 0 {
				return nil, fmt.Errorf("no line holds %q", old)
			}
			lines[i] = strings.Replace(lines[i], old, strings.ReplaceAll(strings.TrimSpace(replacement), " // ", "\n"), 1)
		case strings.HasPrefix(edit, "@"):
			forced = edit[1:]
		default:
			at := place(lines, edit, forced)
			if at < 0 {
				return nil, fmt.Errorf("the module has no marker for %q", edit)
			}
			lines = slices.Insert(lines, at, edit)
		}
	}
	return lines, nil
}

// ranks orders what an added line can be by the section that it goes to.
var ranks = [][]string{
	{"OpCapability"}, {"OpExtension"}, {"OpExtInstImport"}, {"OpMemoryModel"}, {"OpEntryPoint"}, {"OpExecutionMode"},
	{"OpString", "OpSource"}, {"OpName", "OpMemberName"}, {"OpDecorat", "OpMemberDecorate", "OpGroupDecorate", "OpGroupMemberDecorate"},
}

const (
	declarationRank = 9
	localRank       = 10
	bodyRank        = 11
)

func rank(line string) int {
	words := strings.Fields(line)
	if len(words) > 2 && words[1] == "=" {
		words = words[2:]
	}
	if len(words) == 0 || !strings.HasPrefix(words[0], "Op") {
		return -1
	}
	for i, prefixes := range ranks {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(words[0], prefix) }) {
			return i
		}
	}
	switch grammar := spec.FindInstruction(words[0][2:]); {
	case grammar == nil:
	case grammar.Opcode == spec.OpVariable || grammar.Opcode == spec.OpUntypedVariableKHR:
		if slices.Contains(words, "Function") {
			return localRank
		}
		return declarationRank
	case stream.OnlyAtModuleScope(grammar):
		return declarationRank
	}
	return bodyRank
}

func place(lines []string, added, forced string) int {
	switch added := rank(added); {
	case forced == "end":
		return len(lines)
	case forced == "global":
		return slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "= OpFunction ") })
	case forced != "":
		return slices.Index(lines, "; "+forced)
	case added == bodyRank:
		return slices.Index(lines, "; body")
	case added == localRank:
		at := slices.Index(lines, "; body")
		for at > 0 && !strings.HasSuffix(lines[at-1], "OpLabel") && rank(lines[at-1]) != localRank {
			at--
		}
		return at
	case added == declarationRank:
		if at := place(lines, "", "global"); at >= 0 {
			return at
		}
		return len(lines)
	default:
		return slices.IndexFunc(lines, func(line string) bool { return rank(line) > added })
	}
}
