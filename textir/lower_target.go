package textir

import (
	"slices"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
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

func (a *parameters) vce() *ir.Attr {
	minor := a.wordAmong(a.term(), wordsOf("version"), "unknown version: %s")
	vce := ir.VCE{Version: spec.V1_0 + spec.Version(minor)*(spec.V1_1-spec.V1_0)}
	a.elementsOf(a.term(), func(n *termNode) {
		vce.Capabilities = append(vce.Capabilities, spec.Capability(a.enumWord(n, spec.KindCapability, "unknown capability: %s")))
	})
	a.elementsOf(a.term(), func(n *termNode) { vce.Extensions = append(vce.Extensions, a.extension(n)) })
	return a.ctx.VCEAttr(vce)
}

// extension takes any name in quotes, and otherwise only a known one.
func (p *phrases) extension(n *termNode) string {
	if isString(n.Atom.Value) {
		return lexer.Unquote(n.Atom.Value)
	}
	name := p.keyword(n)
	if spec.FindExtension(name) == nil {
		p.failAt(n.Pos.Offset, "unknown extension: %s%s", name, suggest.Hint(name, slices.Values(wordsOf("ext"))))
	}
	return name
}

func (a *parameters) nestedRecord(mnemonic string) *ir.Attr {
	n := a.unassigned(a.take())
	attr := a.lowerAttr(n)
	if !attr.IsRecord(mnemonic) {
		a.failAt(n.Term.Pos.Offset, wrongKind)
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
	return a.ctx.RecordAttr("target_env", append(entries, ir.NamedAttr{Name: "limits", Value: a.nestedRecord("resource_limits")})...)
}

// deviceWord returns the entry for a word, or none if it is [unknownWord].
func (p *phrases) deviceWord(n *termNode, name, noun string) []ir.NamedAttr {
	if p.wordAmong(n, wordsOf(name), "unknown "+noun+": %s"); n.Atom.Value == unknownWord {
		return nil
	}
	return []ir.NamedAttr{{Name: name, Value: p.ctx.StringAttr(n.Atom.Value)}}
}

// device lowers vendor:type:id. Each counts only if those before it are known.
func (p *phrases) device(n *attrNode) []ir.NamedAttr {
	const anyDevice = 0x7FFFFFFF
	entries := p.deviceWord(&n.Term, "vendor", "vendor")
	if len(n.Suffixes) > 0 {
		if kind := p.deviceWord(n.Suffixes[0], "device_type", "device type"); len(entries) == 1 {
			entries = append(entries, kind...)
		}
	}
	if len(n.Suffixes) > 1 {
		if id := p.int32Of(n.Suffixes[1]); len(entries) == 2 && id != anyDevice {
			entries = append(entries, ir.NamedAttr{Name: "device_id", Value: p.ctx.I32Attr(int64(id))})
		}
		p.refuseSuffixes(n.Suffixes[2:])
	}
	return entries
}

func (a *parameters) interfaceVarABI() *ir.Attr {
	pair := a.term()
	members, end := a.parenthesized(pair), a.offsetOf(pair.Function.Inputs.Close)
	var entries []ir.NamedAttr
	for i, field := range [...]struct{ name, noun string }{{"descriptor_set", "descriptor set"}, {"binding", "binding"}} {
		n := missingTerm(end)
		if i < len(members) {
			n = a.alone(&members[i].Value)
			a.refuseNotes(members[i], inTuple)
		} else if i > 0 {
			a.failBefore(end, "expected ','")
		}
		if !isInteger(n.Atom.Value) {
			a.failAt(n.Pos.Offset, "missing %s", field.noun)
		}
		entries = append(entries, ir.NamedAttr{Name: field.name, Value: a.ctx.I32Attr(int64(a.int32Of(n)))})
	}
	if len(members) > len(entries) {
		a.failBefore(a.markBefore(members[len(entries)].Value.Term.Pos.Offset, ','), "expected ')'")
	}
	a.require(pair.Function.Inputs.Close.Type != 0, "expected ')'")
	if a.more() {
		class := a.enumWord(a.term(), spec.KindStorageClass, "unknown storage class: %s")
		entries = append(entries, ir.NamedAttr{Name: "storage_class", Value: a.ctx.EnumAttr(spec.KindStorageClass, class)})
	}
	return a.ctx.RecordAttr("interface_var_abi", entries...)
}
