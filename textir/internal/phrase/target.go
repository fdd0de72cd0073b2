package phrase

import (
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// unknownWord is in each enumeration that describes a device, and is not printed.
const unknownWord = "Unknown"

// wordsOf returns the values of an enumeration that MLIR has and Khronos's grammar has not, or nil.
func wordsOf(mnemonic string) (words []string) {
	switch mnemonic {
	case "version":
		for version := spec.V1_0; version <= spec.V1_6; version += spec.V1_1 - spec.V1_0 {
			words = append(words, version.String())
		}
	case "ext":
		for _, extension := range spec.Extensions() {
			words = append(words, extension.Name)
		}
	case "opcode":
		for _, inst := range spec.Instructions() {
			words = append(words, inst.Opcode.String())
		}
	default:
		for _, enum := range conventions.LaterEnums {
			if enum.Mnemonic == mnemonic {
				return enum.Words
			}
		}
		return otherWords[mnemonic]
	}
	return words
}

var otherWords = map[string][]string{
	"client_api":             {"Metal", "OpenCL", "Vulkan", "WebGPU", unknownWord},
	"vendor":                 {"AMD", "Apple", "ARM", "Broadcom", "Imagination", "Intel", "NVIDIA", "Qualcomm", "SwiftShader", unknownWord},
	"device_type":            {"CPU", "DiscreteGPU", "IntegratedGPU", "Other", unknownWord},
	"matrixLayout":           {"ColumnMajor", "RowMajor", "PackedA", "PackedB"},
	"image_depth_info":       spelling.ImageDepths,
	"image_arrayed_info":     spelling.ImageArrayed,
	"image_sampling_info":    spelling.ImageSampling,
	"image_sampler_use_info": spelling.ImageUses,
}

func (a *parameters) nestedRecord(mnemonic string) *ir.Attr {
	n := a.unassigned(a.take())
	attr := a.lowerAttr(n)
	if !attr.IsRecord(mnemonic) {
		a.FailAt(n.Term.Pos.Offset, wrongKind)
	}
	return attr
}

func (a *parameters) targetEnv() *ir.Attr {
	entries := []ir.NamedAttr{{Name: "triple", Value: a.nestedRecord("vce")}}
	if a.peek() == "api" {
		entries = append(entries, a.deviceWord(a.alone(a.assigned(a.take())), "client_api", "client API")...)
	}
	if lexer.IsWord(a.peek()) {
		entries = append(entries, a.device(a.unassigned(a.take()))...)
	}
	return a.Ctx.RecordAttr("target_env", append(entries, ir.NamedAttr{Name: "limits", Value: a.nestedRecord("resource_limits")})...)
}

// deviceWord returns the entry for a word, or none if it is [unknownWord].
func (p *Reader) deviceWord(n *grammar.Term, name, noun string) []ir.NamedAttr {
	if p.wordAmong(n, wordsOf(name), "unknown "+noun+": %s"); n.Atom.Value == unknownWord {
		return nil
	}
	return []ir.NamedAttr{{Name: name, Value: p.Ctx.StringAttr(n.Atom.Value)}}
}

// device lowers vendor:type:id. Each counts only if those before it are known.
func (p *Reader) device(n *grammar.Attr) []ir.NamedAttr {
	const anyDevice = 0x7FFFFFFF
	entries := p.deviceWord(&n.Term, "vendor", "vendor")
	if len(n.Suffixes) > 0 {
		if kind := p.deviceWord(n.Suffixes[0], "device_type", "device type"); len(entries) == 1 {
			entries = append(entries, kind...)
		}
	}
	if len(n.Suffixes) > 1 {
		if id := p.int32Of(n.Suffixes[1]); len(entries) == 2 && id != anyDevice {
			entries = append(entries, ir.NamedAttr{Name: "device_id", Value: p.Ctx.I32Attr(int64(id))})
		}
		p.refuseSuffixes(n.Suffixes[2:])
	}
	return entries
}

func (a *parameters) interfaceVarABI() *ir.Attr {
	pair := a.term()
	members, end := a.parenthesized(pair), a.OffsetOf(pair.Function.Inputs.Close)
	var entries []ir.NamedAttr
	for i, field := range [...]struct{ name, noun string }{{"descriptor_set", "descriptor set"}, {"binding", "binding"}} {
		n := grammar.MissingTerm(end)
		if i < len(members) {
			n = a.alone(&members[i].Value)
			a.refuseNotes(members[i], inTuple)
		} else if i > 0 {
			a.FailBefore(end, "expected ','")
		}
		if !scan.IsInteger(n.Atom.Value) {
			a.FailAt(n.Pos.Offset, "missing %s", field.noun)
		}
		entries = append(entries, ir.NamedAttr{Name: field.name, Value: a.Ctx.I32Attr(int64(a.int32Of(n)))})
	}
	if len(members) > len(entries) {
		a.FailBefore(a.markBefore(members[len(entries)].Value.Term.Pos.Offset, ','), "expected ')'")
	}
	a.Require(pair.Function.Inputs.Close.Type != 0, "expected ')'")
	if a.more() {
		class := a.enumWord(a.term(), spec.KindStorageClass, "unknown storage class: %s")
		entries = append(entries, ir.NamedAttr{Name: "storage_class", Value: a.Ctx.EnumAttr(spec.KindStorageClass, class)})
	}
	return a.Ctx.RecordAttr("interface_var_abi", entries...)
}
