package validator

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/spec"
)

// InOwnWords puts what the serializer says of an op, which names the op and the mend, in place of the
// validator's finding there. Vulkan's rules are not the serializer's, so those stay.
func InOwnWords(findings, own diag.List) diag.List {
	if findings.Err() == nil {
		return findings
	}
	findings = slices.DeleteFunc(findings, func(found *diag.Diagnostic) bool {
		return !strings.Contains(found.Message, "[VUID-") && slices.ContainsFunc(own, func(d *diag.Diagnostic) bool { return d.Pos == found.Pos })
	})
	for _, d := range own {
		d.Severity = diag.Error
	}
	all := onceForEachCapability(append(own, findings...))
	slices.SortStableFunc(all, func(a, b *diag.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	return all
}

// onceForEachCapability drops the findings that are mended by adding the capability that an earlier one asks for first.
func onceForEachCapability(findings diag.List) diag.List {
	var added []spec.Capability
	return slices.DeleteFunc(findings, func(found *diag.Diagnostic) bool {
		choices := askedFor(found.Message)
		if slices.ContainsFunc(choices, func(choice spec.Capability) bool { return slices.Contains(added, choice) }) {
			return true
		}
		for pending := choices[:min(len(choices), 1)]; len(pending) > 0; pending = append(pending[1:], pending[0].Implies()...) {
			added = append(added, pending[0])
		}
		return false
	})
}

// askedFor reads the capabilities of which a message wants one. It may be the serializer's, so only its words can tell.
func askedFor(message string) (choices []spec.Capability) {
	_, list, _ := strings.Cut(message, "needs the capability ")
	if list == "" {
		_, list, _ = strings.Cut(message, "add the capability ")
	}
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if known := spec.KindCapability.Find(word); known != nil {
			choices = append(choices, spec.Capability(known.Value))
		} else if word != "or" {
			break
		}
	}
	return choices
}
